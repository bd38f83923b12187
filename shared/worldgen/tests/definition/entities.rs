//! `[[entities]]`, and the keys that only a game's code gives a meaning.

use hexfall_worldgen::Definition;

use crate::{flat_with, refusal};

#[test]
fn entities_tools_and_properties_read_back_equal_and_can_change_in_a_live_world() {
    let definition = flat_with(
        "rules.properties = { mode = 'hard', waves = [1, 2] }
        blocks = [{ name = 'stone', tool = 'pick', seconds = 0.5, use = 'kick' }]
        entities = [{ id = 3, name = 'hen', use = 'pet', shape = [{ size = [1, 0.5, 1] }] }]",
    );
    assert_eq!(
        Definition::from_toml(&definition.to_toml()).unwrap(),
        definition
    );
    let stone = &definition.block_named("stone").unwrap().interaction;
    assert_eq!(
        (&stone.tools[..], stone.seconds),
        (&["pick".to_owned()][..], 0.5)
    );
    assert_eq!(definition.entity(3).unwrap().shape[0].size, [1.0, 0.5, 1.0]);
    assert_eq!(
        definition.rules().properties.get("waves").unwrap(),
        "[1, 2]"
    );
    flat_with("").check_update(&definition).unwrap();
}

#[test]
fn a_mistake_in_an_entity_names_its_key() {
    for (keys, cause) in [
        ("", "it needs a part"),
        ("shape = [{ size = [1, 1] }]", "must be [right, up, ahead]"),
        ("shape = [{ size = [1, 0, 1] }]", "0.01"),
        (
            "shape = [{ colour = '#fff', size = [1, 1, 1] }]",
            "did you mean `color`",
        ),
        ("radius = 3", "radius"),
    ] {
        let said = refusal(&format!("[[entities]]\nid = 0\nname = 'hen'\n{keys}"));
        assert!(said.contains(cause), "{said}");
    }
}
