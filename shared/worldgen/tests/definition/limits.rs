//! Past a limit, the refusal names it.

use hexfall_worldgen::definition::limits;

use crate::{flat_with, refusal, thing};

#[track_caller]
fn assert_ends(changes: &str, expected: &str) {
    let message = refusal(changes);
    assert!(message.ends_with(expected), "{message}");
}

fn entries(list: &str, ids: std::ops::Range<usize>, keys: &str) -> String {
    ids.map(|id| format!("[[{list}]]\nid = {id}\nname = 'n{id}'\n{keys}\n"))
        .collect()
}

#[test]
fn text_is_limited_as_written_and_as_resolved() {
    let comment = |bytes: usize| "#".repeat(bytes - "extends = 'flat'\n".len());
    assert_eq!(flat_with(&comment(limits::TEXT_BYTES)), flat_with(""));
    assert_ends(
        &comment(limits::TEXT_BYTES + 1),
        "is 1048577 bytes long; the limit is 1 MiB",
    );

    let long_property = thing(&format!(
        "properties.story = '{}'",
        "a".repeat(limits::TEXT_BYTES - 99)
    ));
    assert!(refusal(&long_property).starts_with("with its preset, defaults and files written out"));
}

#[test]
fn nesting_is_limited_in_every_notation() {
    for depth in [17, 100, 100_000] {
        let nested = [
            format!("a = {}{}", "[".repeat(depth), "]".repeat(depth)),
            format!("a = {}1{}", "{a=".repeat(depth), "}".repeat(depth)),
            format!("{}a = 1", "a.".repeat(depth)),
            format!("[{}a]", "a.".repeat(depth)),
        ];
        for text in nested {
            assert_ends(
                &text,
                "values are nested too deeply; the limit is 16 levels",
            );
        }
    }
}

#[test]
fn counts_are_limited() {
    assert_eq!(
        flat_with(&entries("resources", 0..256, ""))
            .resources()
            .len(),
        256
    );
    assert_ends(
        &entries("resources", 0..257, ""),
        "`resources`: has 257 entries; the limit is 256",
    );
    assert_ends(
        &entries("biomes", 1..129, ""),
        "`biomes`: has 129 entries; the limit is 128",
    );
    assert_ends(
        &entries("blocks", 100..1200, ""),
        "entries; the limit is 1024",
    );
    let layers = format!("elevation_layers = [{}]", "{},".repeat(9));
    assert_ends(
        &entries("biomes", 1..2, &layers),
        "has 9 entries; the limit is 8",
    );
    assert_ends(
        &thing(&format!("item = '{}'", "é".repeat(49))),
        &format!("1 to 48 printable characters, not \"{}\"", "é".repeat(49)),
    );
}

#[test]
fn nothing_reaches_past_eight_cells() {
    let too_wide = [
        "footprint = [[0, 0], [5, 4]]",
        "footprint = 6\nperimeter = 3",
        "shape = [{ block = 'stone', at = [7, 0], radius = 2 }]",
    ];
    for keys in too_wide {
        assert_ends(&thing(keys), "reaches 9 cells sideways; the limit is 8");
    }
}

#[test]
fn shapes_are_limited_one_by_one_and_together() {
    let tower = |top| format!("shape = [{{ block = 'stone', radius = 6, y = [0, {top}] }}]");
    assert_ends(&thing(&tower(48)), "from -8 to 47, not 48");
    assert_ends(&thing(&tower(32)), "has 4191 voxels; the limit is 4096");
    assert_ends(
        &entries("resources", 0..33, &tower(31)),
        "too many voxels; the limit is 131072",
    );
}

#[test]
fn the_work_that_resources_ask_of_a_chunk_is_limited() {
    let spawns = "spawns = [{ biome = 'plain', spawn_chance = 1 }]";
    assert_ends(
        &entries("resources", 0..9, spawns),
        "the biome \"plain\" is too crowded: `spawn_chance` times footprint and perimeter cells, \
         summed over its resources, is 9.0; the limit is 8",
    );
    let bulky = format!("shape = [{{ block = 'stone', radius = 5 }}]\n{spawns}");
    assert_ends(&thing(&bulky), "is 91.0; the limit is 64");
}

#[test]
fn pictures_are_limited() {
    let mask = format!("land.shape = 'painted'\nland.mask = '{}'", "#".repeat(513));
    assert_ends(&mask, "is 513 x 1 pixels; each side must be 1 to 512");
}

#[test]
fn a_biome_too_steep_for_a_new_world_still_reads() {
    let check = |layer: &str, scale, block| {
        let toml = format!(
            "[[biomes]]\nname = 'plain'\n\
             elevation_layers = [{{ {layer}, noise = {{ scale = {scale}, octaves = 4 }} }}]\n\
             [[resources]]\nid = 0\nname = 'post'\ntype = 'structure'\n\
             shape = [{{ block = '{block}', y = 0 }}]\nspawns = [{{ biome = 'plain', spawn_chance = 0.1 }}]"
        );
        let outcome = flat_with(&toml).check_new_world();
        outcome.map_err(|error| error.to_string())
    };
    let accepted = [(512, 1, "torch"), (2048, 1, "stone"), (4500, 1000, "torch")];
    for (height, scale, block) in accepted {
        assert_eq!(
            check(&format!("elevation_range = [0, {height}]"), scale, block),
            Ok(())
        );
    }
    assert_eq!(
        check("elevation_range = [0, 513]", 4, "torch").unwrap_err(),
        "the elevation_layers of the biome \"plain\" can rise by 513 voxels across one chunk, and \
         the limit is 512 where a glowing resource spawns; narrow an elevation_range, or raise a noise.scale"
    );
    let pillars = check(
        "elevation_range = [4500, 4500], threshold = 0.5",
        4,
        "stone",
    );
    assert!(
        pillars
            .unwrap_err()
            .contains("4500 voxels across one chunk, and the limit is 2048;")
    );
}
