//! Starting from a preset, and the values that pass through to a game.

use hexfall_worldgen::Definition;
use hexfall_worldgen::definition::{Color, Interval};

use crate::{flat_with, refusal, thing};

fn default_with(changes: &str) -> Definition {
    Definition::from_toml(&format!("extends = 'default'\n{changes}")).unwrap()
}

#[test]
fn one_changed_key_leaves_the_rest_of_the_preset() {
    let preset = Definition::preset("default").unwrap();
    let changed = default_with("[[resources]]\nname = 'oak'\namount = 99");
    let mut expected = preset.resources().to_vec();
    expected[0].amount = Interval::new(99, 99);
    assert_eq!(changed.resources(), expected);
    assert_eq!(
        (changed.biomes(), changed.blocks()),
        (preset.biomes(), preset.blocks())
    );
}

#[test]
fn an_entry_with_no_name_is_found_by_its_id() {
    let definition = flat_with("[[blocks]]\nid = 1\ncolor = '#010203'");
    assert_eq!(
        definition.block_named("stone").unwrap().color,
        Color([1, 2, 3])
    );
}

#[test]
fn spawns_merge_by_biome_and_an_empty_list_clears_them() {
    let spawns = |text: &str| {
        let definition = default_with(&format!("[[resources]]\nname = 'oak'\n{text}"));
        definition.resources()[0].spawns.len()
    };
    assert_eq!(spawns("spawns = [{ biome = 'desert' }]"), spawns("") + 1);
    assert_eq!(
        spawns("spawns = [{ biome = 'forest', spawn_chance = 0.001 }]"),
        spawns("")
    );
    assert_eq!(spawns("spawns = []"), 0);
}

#[test]
fn a_cost_is_replaced_whole() {
    let definition = flat_with("[[blocks]]\nname = 'lamp'\ncost = { gold = 3 }");
    let cost = &definition.block_named("lamp").unwrap().cost;
    assert_eq!(
        cost.iter()
            .map(|stack| (&*stack.item, stack.amount))
            .collect::<Vec<_>>(),
        [("gold", 3)]
    );
}

#[test]
fn discarding_a_biome_takes_its_spawns_along() {
    let definition = default_with("discard = ['biomes.desert', 'resources.oak']");
    assert!(
        definition
            .biomes()
            .iter()
            .all(|biome| biome.name != "desert")
    );
    assert!(
        definition
            .resources()
            .iter()
            .all(|resource| resource.name != "oak")
    );
    let cactus = definition
        .resources()
        .iter()
        .find(|resource| resource.name == "cactus");
    assert_eq!(cactus.unwrap().spawns, []);
    assert_eq!(default_with("discard = ['resources']").resources(), []);
}

#[test]
fn discarding_what_is_not_there_is_refused() {
    assert_eq!(
        refusal("discard = ['biomes.plane']"),
        "line 2: `discard[0]`: the preset has no \"plane\" there; did you mean `plain`? Allowed: plain"
    );
    let error = Definition::from_toml("extends = 'highlands'\ndiscard = ['x']").unwrap_err();
    assert!(
        error
            .to_string()
            .ends_with("allowed: rules, blocks, resources, caves, veins, land, biome_map, biomes"),
        "{error}"
    );
}

#[test]
fn a_file_from_scratch_gets_the_standard_blocks() {
    let definition = Definition::from_toml("[[biomes]]\nid = 3\nname = 'moor'").unwrap();
    assert_eq!(definition.blocks(), flat_with("").blocks());
    assert_eq!(definition.biome(3).unwrap().name, "moor");
}

#[test]
fn properties_pass_through_and_read_back() {
    let definition = flat_with(&thing(
        "properties = { tool = 'axe', tier = 2, 'ü b' = 0.5, loot = [{ gem = true }, 1], a.b = 'c' }",
    ));
    let pairs: Vec<_> = definition.resources()[0]
        .properties
        .iter()
        .map(|(k, v)| format!("{k}: {v}"))
        .collect();
    assert_eq!(
        pairs,
        [
            "a: { b = \"c\" }",
            "loot: [{ gem = true }, 1]",
            "tier: 2",
            "tool: axe",
            "ü b: 0.5"
        ]
    );
    assert_eq!(
        Definition::from_toml(&definition.to_toml()).unwrap(),
        definition
    );
}

#[test]
fn a_resource_gives_its_own_name_and_never_returns_unless_told() {
    let plain = &flat_with(&thing("")).resources()[0].clone();
    assert_eq!((&*plain.item, plain.respawn_seconds), ("thing", None));
    let oak = &default_with("[[resources]]\nname = 'oak'\nrespawn_seconds = 'Never'").resources()
        [0]
    .clone();
    assert_eq!((&*oak.item, oak.respawn_seconds), ("wood", None));
}

#[test]
fn a_curve_is_straight_between_points_and_flat_past_them() {
    let definition =
        flat_with("[[biomes]]\nname = 'plain'\ndistance_to_sea_curve = [[2, 10], [4, 20], [8, 0]]");
    let curve = &definition.biomes()[0].distance_to_sea_curve;
    let heights = [-5.0, 2.0, 3.0, 4.0, 7.0, 8.0, 99.0].map(|x| curve.evaluate(x));
    assert_eq!(heights, [10.0, 10.0, 15.0, 20.0, 5.0, 0.0, 0.0]);
}

#[test]
fn a_complete_file_is_of_the_latest_edition_unless_a_database_stored_it_with_none() {
    let own = "biomes = [{ id = 0, name = 'b', rivers = true }]\nblocks = [\n\
               { id = 0, name = 'air', opacity = 'clear', solid = false },\n\
               { id = 1, name = 'stone' },\n\
               { id = 2, name = 'water', opacity = 'translucent', solid = false }]";
    let new = Definition::from_toml(own).unwrap();
    let stored = new
        .to_toml()
        .replace("edition = 3", "")
        .replace("open_edges = true", "");
    let found = [new, Definition::from_toml(&stored).unwrap()];
    assert_eq!(
        found.map(|it| (it.edition(), it.land().open_edges)),
        [(3, true), (2, false)]
    );
}
