//! Reading places, roads and settlements.

use hexfall_worldgen::Definition;

use crate::{flat_with, refusal, thing};

const PLACES: &str =
    "[[places]]\nname = 'Avon'\nat = [0, 0]\n[[places]]\nname = 'Bree'\nat = [1, 1]\n";

fn default_with(changes: &str) -> Definition {
    Definition::from_toml(&format!("extends = 'default'\n{changes}")).unwrap()
}

#[test]
fn a_road_brings_the_parts_of_its_bridges_once() {
    let road = |keys| format!("[[roads]]\nfrom = 'Avon'\nto = 'Bree'\n{keys}\n");
    let definition = flat_with(
        &[
            PLACES,
            &road(""),
            &road("width = 5"),
            &road("bridge = 'bricks'"),
        ]
        .concat(),
    );
    let parts = definition
        .resources()
        .iter()
        .map(|kind| (kind.id, kind.name.as_str()));
    assert_eq!(
        Vec::from_iter(parts),
        [
            (65_532, "bricks bridge parapet"),
            (65_533, "bricks bridge deck"),
            (65_534, "planks bridge parapet"),
            (65_535, "planks bridge deck")
        ]
    );
    assert_eq!(
        Definition::from_toml(&definition.to_toml()).unwrap(),
        definition
    );
}

#[test]
fn a_presets_villages_follow_what_is_discarded() {
    assert_eq!(
        default_with("discard = ['resources.hut', 'resources.cottage']").settlements()[0]
            .structures,
        [55]
    );
    assert_eq!(default_with("discard = ['resources']").settlements(), []);
    let roadless = default_with("[[settlements]]\nname = 'village'\nroads = false");
    assert_eq!(
        Definition::from_toml(&roadless.to_toml())
            .unwrap()
            .settlements()[0]
            .roads,
        None
    );
}

#[test]
fn each_fault_has_its_cause() {
    let cases = [
        (
            "[[roads]]\nfrom = 'Avon'\nto = 'Brie'",
            "`roads[0].to`: no place is named \"Brie\"; did you mean `Bree`?",
        ),
        (
            "[[roads]]\nfrom = 'Avon'\nto = 'Avon'",
            "a road must end at another place",
        ),
        (
            "[[roads]]\nfrom = 'Avon'\nto = 'Bree'\nbridge = 'water'",
            "a bridge must be solid",
        ),
        (
            "[[roads]]\nfrom = 'Avon'\nto = 'Bree'\n[[resources]]\nid = 2\nname = 'planks bridge deck'\ntype = 'structure'\nfootprint = 1",
            "so it must be a structure of one cell",
        ),
        (
            "[[roads]]\nfrom = 'Avon'\nto = 'Bree'\nblock = 'glass'",
            "ground must be opaque and solid",
        ),
        (
            "[[places]]\nname = 'Avon'\nat = [0, 0]",
            "there is already a place named \"Avon\"",
        ),
        (
            "[[places]]\nname = 'Cair'",
            "`places.Cair.at`: this key is required",
        ),
        (
            "structure = 'thing'",
            "\"thing\" needs `type = \"structure\"` to be placed",
        ),
        ("facing = 'west'", "`facing` turns this"),
        ("[zones]\nstart_at = 'Cair'", "no place is named \"Cair\""),
        (
            "[zones]\nstart_at = [0, 0]\nstart_near = [1, 1]",
            "give this or `start_at`, and not both",
        ),
        (
            "[[settlements]]\nname = 'a'\nstructures = []",
            "needs at least one structure",
        ),
    ];
    for (text, cause) in cases {
        let error = refusal(&format!("{}{PLACES}{text}", thing("")));
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_world_from_before_the_presets_grew_is_told_what_to_discard() {
    let discard = r#"discard = ["caves", "veins", "settlements", "land.growth"]"#;
    let error = default_with(discard)
        .check_update(&default_with(""))
        .unwrap_err();
    assert!(error.to_string().contains(discard), "{error}");
}
