//! `[[caves]]`, `[[veins]]` and ground that glows.

use hexfall_worldgen::Definition;

fn default_with(text: &str) -> Result<Definition, String> {
    Definition::from_toml(&format!("extends = 'default'\n{text}"))
        .map_err(|error| error.to_string())
}

#[test]
fn a_definition_that_asks_for_none_has_no_caves_veins_or_flowing_water() {
    let plain = Definition::from_toml("[[biomes]]\nid = 0\nname = 'plain'").unwrap();
    assert!(plain.caves().is_empty() && plain.veins().is_empty() && !plain.rules().flowing_water);
}

#[test]
fn caves_and_veins_are_changed_by_name_and_their_own_lists_are_replaced() {
    let text = "[[caves]]\nname = 'deep'\nresources = [{ resource = 'boulder' }]\n\
        [[veins]]\nname = 'mountain iron'\nbiomes = ['hills']";
    let definition = default_with(text).unwrap();
    let (deep, iron) = (&definition.caves()[2], &definition.veins()[3]);
    assert_eq!(
        (definition.caves().len(), deep.spacing, deep.resources.len()),
        (3, 76.0, 1)
    );
    assert_eq!(
        (deep.resources[0].resource, &iron.biomes[..]),
        (30, &[8][..])
    );
}

#[test]
fn what_a_preset_refers_to_may_be_discarded() {
    let definition = default_with(
        "discard = ['resources', 'biomes.mountains', 'blocks.gold_ore', 'blocks.slate']",
    );
    let definition = definition.unwrap();
    let veins = Vec::from_iter(definition.veins().iter().map(|vein| vein.name.as_str()));
    assert_eq!(veins, ["coal", "copper", "iron", "magma"]);
    assert!(
        definition
            .caves()
            .iter()
            .all(|cave| cave.resources.is_empty())
    );
    assert_eq!(definition.caves()[2].ground, None);
}

#[test]
fn mistakes_are_named() {
    let cave = |line| format!("[[caves]]\nname = 'x'\n{line}");
    let vein = |line| format!("[[veins]]\nname = 'x'\n{line}");
    let biome = |line| format!("[[biomes]]\nname = 'hills'\n{line}");
    for (text, cause) in [
        (cave("ground = 'glass'"), "ground must be opaque and solid"),
        (cave("depth = [10, 200]"), "from 8 to 100, not 200"),
        (cave("chamber_radius = 20"), "make `spacing` at least 60"),
        (
            cave("resources = [{ resource = 'hut' }]"),
            "a structure cannot stand in a cave",
        ),
        (
            cave("resources = [{ resource = 'glowcup' }]"),
            "did you mean `glowcap`?",
        ),
        (cave("biomes = ['moon']"), "no biome is named \"moon\""),
        (
            cave("[[caves]]\nname = 'x'"),
            "there is already a cave named \"x\"",
        ),
        (vein("size = 4"), "this key is required"),
        (
            vein("block = 'gold_ore'\nsize = 500\nper_chunk = 60"),
            "there is too much ore",
        ),
        (
            "zones.start_in = 'depe'".to_owned(),
            "no cave is named \"depe\"",
        ),
        (
            biome("base_block = 'magma_rock'"),
            "a base block goes down for ever",
        ),
        (
            biome("strata = [{ block = 'magma_rock', depth = 33 }]"),
            "is 33 deep; the limit is 32",
        ),
    ] {
        let error = default_with(&text).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert!(default_with(&biome("strata = [{ block = 'magma_rock', depth = 32 }]")).is_ok());
}

#[test]
fn a_live_world_can_turn_water_on_and_is_told_how_to_do_without_a_presets_caves() {
    let without = "discard = ['caves', 'veins']";
    let old = default_with(&format!("{without}\nrules.flowing_water = false")).unwrap();
    assert_eq!(old.check_update(&default_with(without).unwrap()), Ok(()));
    let refusal = old
        .check_update(&default_with("").unwrap())
        .unwrap_err()
        .to_string();
    assert!(
        refusal.contains(r#"add `discard = ["caves", "veins"]`"#),
        "{refusal}"
    );
}
