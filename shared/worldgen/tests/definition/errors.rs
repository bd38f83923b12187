//! A fault is reported with its line, its key and what is allowed.

use hexfall_worldgen::Definition;

use crate::{refusal, thing};

#[track_caller]
fn assert_starts(changes: &str, expected: &str) {
    let message = refusal(changes);
    assert!(message.starts_with(expected), "{message}");
}

#[test]
fn an_unknown_key_suggests_the_nearest_and_lists_them_all() {
    assert_eq!(
        refusal("\n[rules.weather]\nrian = 1"),
        "line 4: `rules.weather.rian`: unknown key; did you mean `rain`? \
         Allowed: change_seconds, rain, wind"
    );
    assert_eq!(
        refusal("rules.weather.snow = 1"),
        "line 2: `rules.weather.snow`: unknown key; allowed: change_seconds, rain, wind"
    );
    assert_starts(
        "[[resource]]",
        "line 2: `resource`: unknown key; did you mean `resources`?",
    );
    assert_starts(
        &thing("spawns = [{ biome = 'plain', chance = 1 }]"),
        "line 5: `resources.thing.spawns.plain.chance`: unknown key; did you mean `spawn_chance`?",
    );
}

#[test]
fn a_misspelt_key_is_reported_before_the_faults_that_follow_from_it() {
    assert_starts(
        "[[blocks]]\nid = 100\nnmae = 'x'",
        "line 4: `blocks[48].nmae`: unknown key; did you mean `name`?",
    );
    assert_starts(
        &thing("tpye = 'structure'\namount = 0"),
        "line 5: `resources.thing.tpye`: unknown key",
    );
    let error = Definition::from_toml("extend = 'default'")
        .unwrap_err()
        .to_string();
    assert!(
        error.starts_with("line 1: `extend`: unknown key; did you mean `extends`?"),
        "{error}"
    );
}

#[test]
fn a_value_out_of_range_gives_the_range() {
    assert_eq!(
        refusal("rules.reach = 0"),
        "line 2: `rules.reach`: must be a whole number from 1 to 32, not 0"
    );
    assert_eq!(
        refusal("[land.noise]\noctaves = 2.5"),
        "line 3: `land.noise.octaves`: must be a whole number from 1 to 8, not 2.5"
    );
    assert_eq!(
        refusal("rules.speed = 'fast'"),
        "line 2: `rules.speed`: must be a number from 0.1 to 100, not \"fast\""
    );
}

#[test]
fn nan_and_infinity_are_refused_everywhere() {
    for number in ["nan", "-nan", "inf", "-inf", "1e999"] {
        for key in ["rules.speed", "rules.reach", "rules.weather.rain"] {
            assert_starts(
                &format!("{key} = {number}"),
                &format!("line 2: `{key}`: must be a"),
            );
        }
        let property = thing(&format!("properties.weights = [{number}]"));
        assert_starts(
            &property,
            "line 5: `resources.thing.properties.weights[0]`: must be a finite",
        );
    }
}

#[test]
fn reversed_and_empty_ranges_are_refused() {
    assert_eq!(
        refusal(&thing("amount = [5, 2]")),
        "line 5: `resources.thing.amount`: the range is reversed; write [2, 5]"
    );
    assert_eq!(
        refusal(&thing("amount = []")),
        "line 5: `resources.thing.amount`: must be a pair [min, max], not a list of 0"
    );
}

#[test]
fn a_curve_needs_points_that_rise() {
    let curve = |points| format!("[[biomes]]\nname = 'plain'\ndistance_to_sea_curve = {points}");
    let key = "`biomes.plain.distance_to_sea_curve";
    assert_starts(
        &curve("[]"),
        &format!("line 4: {key}`: a curve needs at least one point"),
    );
    assert_starts(
        &curve("[[5, 0],\n[5, 1]]"),
        &format!("line 5: {key}[1]`: x must rise, but 5 follows 5"),
    );
}

#[test]
fn references_must_resolve() {
    assert_starts(
        &thing("shape = [{ block = 'stoen' }]"),
        "line 5: `resources.thing.shape[0].block`: no block is named \"stoen\"; did you mean `stone`?",
    );
    assert_starts(
        &thing("spawns = [{ biome = 9 }]"),
        "line 5: `resources.thing.spawns[0].biome`: no biome has id 9",
    );
    let error = Definition::from_toml("\nextends = 'defualt'").unwrap_err();
    assert_eq!((error.line(), error.key()), (Some(2), "extends"));
    assert!(error.to_string().contains("did you mean `default`?"));
}

#[test]
fn ids_and_names_must_be_unique() {
    assert_eq!(
        refusal("[[biomes]]\nname = 'bog'\nid = 0"),
        "line 4: `biomes.bog.id`: the biome \"plain\" has id 0; try 1"
    );
    assert_eq!(
        refusal("[[biomes]]\nname = 'bog'"),
        "line 2: `biomes.bog.id`: a new biome needs an id; try 1"
    );
    assert_eq!(
        refusal("[[biomes]]\nname = 'plain'\n[[biomes]]\nname = 'plain'"),
        "line 5: `biomes.plain.name`: there is already a biome named \"plain\""
    );
    assert_starts(
        &thing("spawns = [{ biome = 'plain' }, { biome = 0 }]"),
        "line 5: `resources.thing.spawns[1]`: this resource already has a spawn with `biome = \"plain\"`",
    );
}

#[test]
fn a_misspelt_preset_entry_suggests_the_right_one() {
    assert_eq!(
        refusal("[[biomes]]\nname = 'plian'\nterracing = true"),
        "line 2: `biomes.plian.id`: a new biome needs an id; try 1, or did you mean `plain`?"
    );
}

#[test]
fn contradictory_resources_are_refused() {
    let cases = [
        (
            "footprint = [[1, 0]]",
            "footprint`: must include the origin",
        ),
        (
            "footprint = [[0, 0], [0, 0]]",
            "footprint[1]`: [0, 0] is listed twice",
        ),
        (
            "perimeter = [[0, 0]]",
            "perimeter`: [0, 0] is in the footprint",
        ),
        ("amount = 0", "amount`: must be at least 1"),
        (
            "amount = 1\ntype = 'structure'",
            "amount`: a structure cannot be harvested",
        ),
        (
            "spawns_on_land = false",
            "spawns_on_land`: this or `spawns_in_water` must be true",
        ),
        (
            "respawn_seconds = 0",
            "respawn_seconds`: must be a whole number from 1 to 31536000, or",
        ),
        (
            "type = 'three'",
            "type`: unknown value \"three\"; did you mean `tree`?",
        ),
    ];
    for (keys, expected) in cases {
        assert_starts(
            &thing(keys),
            &format!("line 5: `resources.thing.{expected}"),
        );
    }
}

#[test]
fn air_water_and_ground_keep_their_nature() {
    assert_starts(
        "[[blocks]]\nname = 'air'\nlight = 3",
        "line 4: `blocks.air.light`: air and water cannot",
    );
    assert_starts(
        "[[blocks]]\nname = 'water'\nsolid = true",
        "line 4: `blocks.water.solid`: air and water",
    );
    assert_starts(
        "discard = ['blocks.water']",
        "`blocks`: a block named \"water\" is required",
    );
    assert_starts(
        "[[biomes]]\nname = 'plain'\nstrata = [{ block = 'lamp' }]",
        "line 4: `biomes.plain.strata[0].block`: ground must be opaque and solid,",
    );
}

#[test]
fn a_syntax_error_shows_its_line() {
    assert_starts("\n[land]\nshape = circular", "line 4: not valid TOML: ");
    assert!(refusal("rules.reach = 1\nrules.reach = 2").ends_with(", in `rules.reach = 2`"));
}

#[test]
fn an_empty_file_says_how_to_start() {
    assert_eq!(
        Definition::from_toml("").unwrap_err().to_string(),
        "`biomes`: a world needs at least one [[biomes]] entry, or `extends = \"default\"`"
    );
}

#[test]
fn control_characters_never_reach_a_message() {
    let texts = [
        r#""\u001b[2J" = 1"#,
        r#"land.shape = "\u001b[2J""#,
        "[[blocks]]\nname = \"a\\u0007\"",
        "x = \u{1b}",
    ];
    for text in texts {
        assert!(!refusal(text).contains(char::is_control), "{text}");
    }
}

#[test]
fn a_door_takes_24_ids_and_the_advice_lies_past_them() {
    assert_starts(
        "[[blocks]]\nid = 80\nname = 'x'",
        "line 3: `blocks.x.id`: the block \"wooden_door\" has id 80; try 94",
    );
    let both = "extends = 'flat'\nblocks = [{ id = 110, name = 'x' }, { id = 100, name = 'gate', form = 'door' }]";
    let error = Definition::from_toml(both).unwrap_err().to_string();
    assert!(
        error.contains("\"gate\" takes the 24 ids from 100 on, and \"x\" has 110"),
        "{error}"
    );
}
