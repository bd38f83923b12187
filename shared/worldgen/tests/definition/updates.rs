//! What a live world can and cannot change.

use hexfall_worldgen::Definition;

fn update(changes: &str) -> Result<(), String> {
    let new = Definition::from_toml(&format!("extends = 'default'\n{changes}")).unwrap();
    let old = Definition::preset("default").unwrap();
    assert!(old != new, "this changes nothing: {changes}");
    old.check_update(&new)
        .map_err(|error| error.key().to_owned())
}

#[test]
fn rules_colours_properties_items_respawns_and_new_blocks_are_allowed() {
    let changes = "rules = { reach = 9, weather.rain = 0 }
        biomes = [{ name = 'forest', base_color = '#000', properties.music = 'calm' }]
        resources = [{ name = 'oak', item = 'log', respawn_seconds = 'never', properties.a = 1 }]
        blocks = [
            { name = 'stone', color = '#000', cost = { gold = 1 }, drops = {}, properties.a = 1 },
            { name = 'neon', id = 900, light = 15 },
        ]";
    assert_eq!(update(changes), Ok(()));
}

#[test]
fn whatever_would_alter_the_stored_world_is_refused_by_key() {
    let cases = [
        ("land.sea_level = 33", "land.sea_level"),
        ("land.noise.seed = 99", "land.noise.seed"),
        ("biome_map.step = 9", "biome_map.step"),
        (
            "biomes = [{ name = 'forest', terracing = true }]",
            "biomes.forest.terracing",
        ),
        (
            "biomes = [{ name = 'forest', strata = [] }]",
            "biomes.forest.strata",
        ),
        ("biomes = [{ name = 'bog', id = 99 }]", "biomes.bog"),
        (
            "resources = [{ name = 'oak', amount = 1 }]",
            "resources.oak.amount",
        ),
        (
            "resources = [{ name = 'oak', shape = [] }]",
            "resources.oak.shape",
        ),
        (
            "resources = [{ name = 'oak', spawns = [{ biome = 'meadow', spawn_chance = 0 }] }]",
            "resources.oak.spawns[0].spawn_chance",
        ),
        ("discard = ['resources.oak']", "resources.oak"),
        (
            "blocks = [{ name = 'torch', light = 9 }]",
            "blocks.torch.light",
        ),
        (
            "blocks = [{ name = 'glass', opacity = 'clear' }]",
            "blocks.glass.opacity",
        ),
        (
            "blocks = [{ name = 'glass', solid = false }]",
            "blocks.glass.solid",
        ),
    ];
    for (changes, key) in cases {
        assert_eq!(update(changes), Err(key.to_owned()));
    }
}

#[test]
fn a_block_cannot_be_removed() {
    let with_neon = crate::flat_with("blocks = [{ name = 'neon', id = 900 }]");
    assert_eq!(
        with_neon
            .check_update(&crate::flat_with(""))
            .unwrap_err()
            .key(),
        "blocks.neon"
    );
}

#[test]
fn a_live_world_with_rivers_moves_on_from_edition_2_only_with_its_edges_closed() {
    let text = "extends = 'flat'\nbiomes = [{ name = 'plain', rivers = true }]";
    let read = |keys| Definition::from_toml(&format!("{keys}\n{text}")).unwrap();
    let move_on = |keys| read("edition = 2").check_update(&read(keys));
    assert_eq!(move_on("edition = 3").unwrap_err().key(), "land.open_edges");
    assert_eq!(move_on("edition = 3\nland.open_edges = false"), Ok(()));
}
