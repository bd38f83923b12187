//! Every key of the terrain has an effect.

use std::collections::BTreeSet;

use hexfall_worldgen::Definition;
use toml::{Table, Value};

use crate::world::World;

/// A world in which every part is at work. The changes below are made to its first biome.
const BASE: &str = r#"
    land = { land_threshold = 0.24, edge_falloff = 0.3, noise = { scale = 30, octaves = 3 }, weathering = 0.3 }
    zones = { start_near = [0.5, 0.3], forbidden = [{ center = [0.5, 0.5] }] }
    [biome_map]
    temperature = { scale = 60, octaves = 2 }
    moisture = { scale = 60, octaves = 2 }
    ruggedness = { scale = 60, octaves = 2 }
    [[biomes]]
    id = 0
    name = "downs"
    climate = { temperature = [0.1, 1], moisture = [0.1, 1], ruggedness = [0.1, 1] }
    elevation_layers = [{ elevation_range = 1 }, { elevation_range = [0, 10], noise = { scale = 30 } }]
    lakes = { threshold = 0.7, noise = { scale = 16 } }
    rivers = { springs = 1, spring_elevation = 0 }
    [[biomes]]
    id = 1
    name = "heath"
"#;

const CHANGES: [(&str, &str); 46] = [
    ("land.sea_level", "5"),
    ("land.shape", "'rectangular'"),
    ("land.radius", "0.8"),
    ("land.bounds", "[0.1, 0, 1, 1]"),
    ("land.land_threshold", "0.35"),
    ("land.edge_falloff", "0.4"),
    ("land.sea_margin", "0.5"),
    ("land.outline", "0.5"),
    ("land.min_sea_area", "0"),
    ("land.weathering", "0.6"),
    ("land.open_edges", "false"),
    ("land.sea_floor_curve", "[[0, 9]]"),
    ("biome_map.step", "12"),
    ("biome_map.latitude", "0.5"),
    ("zones.start_radius", "2"),
    ("zones.start_near", "[0.5, 0.7]"),
    ("zones.forbidden_border", "1"),
    ("zones.forbidden.center", "[0.4, 0.5]"),
    ("zones.forbidden.radius", "9"),
    ("biomes.id", "7"),
    ("biomes.distance_to_sea_curve", "[[0, 1], [50, 20]]"),
    ("biomes.distance_to_water_curve", "[[0, 0], [10, 4]]"),
    ("biomes.noise_water_multiplier", "[[0, 1]]"),
    ("biomes.transition_length", "30"),
    ("biomes.terracing", "true"),
    ("biomes.vegetation_density", "0.2"),
    ("biomes.climate.temperature", "[0.3, 1]"),
    ("biomes.climate.moisture", "[0.3, 1]"),
    ("biomes.climate.ruggedness", "[0.3, 1]"),
    ("biomes.climate.distance_to_sea", "[10, 500]"),
    ("biomes.elevation_layers.threshold", "0.4"),
    ("biomes.elevation_layers.elevation_range", "[0, 30]"),
    ("biomes.elevation_layers.ridged", "true"),
    ("biomes.lakes.threshold", "0.6"),
    ("biomes.lakes.depth_multiplier", "0.2"),
    ("biomes.lakes.max_lake_depth", "1"),
    ("biomes.lakes.lake_sea_barriers", "false"),
    ("biomes.lakes.swamp", "true"),
    ("biomes.rivers.width", "12"),
    ("biomes.rivers.depth_curve", "[[0, 8], [1, 4]]"),
    ("biomes.rivers.erosion", "1"),
    ("biomes.rivers.min_lake_circumference", "1000"),
    ("biomes.rivers.pathfinding_costs", "[[-1, 1000], [0, 1]]"),
    ("biomes.rivers.springs", "0.2"),
    ("biomes.rivers.spring_elevation", "100"),
    ("biomes.elevation_layers.blend_mode", "'override'"),
];
const NOISES: [&str; 6] = [
    "land.noise",
    "biome_map.temperature",
    "biome_map.moisture",
    "biome_map.ruggedness",
    "biomes.elevation_layers.noise",
    "biomes.lakes.noise",
];
const NOISE_CHANGES: [(&str, &str); 6] = [
    ("seed", "1"),
    ("scale", "40"),
    ("octaves", "1"),
    ("persistence", "0.9"),
    ("lacunarity", "3"),
    ("offset", "[9, 0]"),
];
/// These colour and fill the terrain, and do not shape it. Growth shapes only a large world, and has
/// a test of its own.
const NOT_TERRAIN: [&str; 6] = [
    "land.growth",
    "biomes.snow",
    "biomes.name",
    "biomes.base_color",
    "biomes.base_block",
    "biomes.strata",
];

fn resolved() -> Table {
    Definition::from_toml(BASE)
        .unwrap()
        .to_toml()
        .parse()
        .unwrap()
}

fn changes() -> Vec<(String, &'static str)> {
    let noises = NOISES
        .iter()
        .flat_map(|noise| NOISE_CHANGES.map(|(key, value)| (format!("{noise}.{key}"), value)));
    CHANGES
        .iter()
        .map(|&(path, value)| (path.to_owned(), value))
        .chain(noises)
        .collect()
}

/// Sets a dotted path. Of a list of tables it takes the first biome, or the last of anything else.
fn with(mut definition: Table, path: &str, value: &str) -> Table {
    let (mut table, mut keys) = (&mut definition, path.split('.'));
    let last = keys.next_back().unwrap();
    for key in keys {
        table = match table.get_mut(key).unwrap() {
            Value::Array(list) => {
                let index = if key == "biomes" { 0 } else { list.len() - 1 };
                &mut list[index]
            }
            other => other,
        }
        .as_table_mut()
        .unwrap();
    }
    table[last] = format!("value = {value}").parse::<Table>().unwrap()["value"].clone();
    definition
}

fn collect_keys(path: &str, value: &Value, keys: &mut BTreeSet<String>) {
    match value {
        Value::Table(table) => table
            .iter()
            .for_each(|(key, value)| collect_keys(&format!("{path}.{key}"), value, keys)),
        Value::Array(list) if list.first().is_some_and(Value::is_table) => {
            collect_keys(path, &list[0], keys);
        }
        _ => _ = keys.insert(path.to_owned()),
    }
}

#[test]
fn changing_any_one_key_changes_the_terrain() {
    let cells = |definition: &Table| World::new(&definition.to_string(), 3, "8x8").cells;
    let base = resolved();
    let before = cells(&base);

    let idle = changes()
        .into_iter()
        .filter(|(path, value)| cells(&with(base.clone(), path, value)) == before);
    assert_eq!(idle.map(|(path, _)| path).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn no_key_is_left_out_of_that_test() {
    let (definition, mut keys) = (resolved(), BTreeSet::new());
    for part in ["land", "biome_map", "zones", "biomes"] {
        collect_keys(part, &definition[part], &mut keys);
    }
    keys.retain(|key| {
        !NOT_TERRAIN.contains(&key.as_str()) && changes().iter().all(|(path, _)| path != key)
    });
    assert_eq!(keys, BTreeSet::new());
}
