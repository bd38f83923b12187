//! The schema has every key that the reader asks for, and the same keys and descriptions as the manual.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use hexfall_worldgen::Definition;
use serde_json::Value;
use walkdir::WalkDir;

use crate::manual::REFERENCE;

const ART: &str = include_str!("../../../docs/art.md");
const READER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/worldgen/src");

/// The tables whose keys a heading of the manual lists, where it is not named after its one table.
const HEADINGS: &str = "\
# The world definition:
## Values: rules biomes resources blocks entities items
### Noise: land.noise biome_map.temperature biome_map.moisture biome_map.ruggedness \
    biomes.elevation_layers.noise biomes.lakes.noise resources.spawns.noise
### Height maps: land
## Zones: zones zones.forbidden
### Climate: biomes.climate
### Elevation layers: biomes.elevation_layers
### Lakes: biomes.lakes
### Rivers: biomes.rivers
### Strata: biomes.strata
### Spawns: resources.spawns
### Shapes: resources.shape
### Models: resources.shape
## Places: places places.structures
## Roads: roads settlements.roads
### Tools, time and use: blocks resources entities
## Entities: entities entities.shape
## Items and actions: items actions
## Textures: blocks.texture
## Models: entities resources blocks items players
## Storage: files";

/// The description of every key of the schema, by its dotted path.
fn schema_keys() -> BTreeMap<String, String> {
    fn add(path: &str, form: &Value, keys: &mut BTreeMap<String, String>) {
        for (key, form) in form["properties"].as_object().into_iter().flatten() {
            let (path, text) = (join(path, key), form["description"].as_str());
            add(&path, form, keys);
            keys.insert(path, text.unwrap_or_default().to_owned());
        }
        let inner = ["items", "additionalProperties"].map(|key| form.get(key));
        let forms = form["anyOf"].as_array().into_iter().flatten();
        (forms.chain(inner.into_iter().flatten())).for_each(|form| add(path, form, keys));
    }
    let (schema, mut keys) = (Definition::schema().unwrap(), BTreeMap::new());
    add("", &serde_json::to_value(schema).unwrap(), &mut keys);
    keys
}

fn join(table: &str, key: &str) -> String {
    format!("{table}.{key}").trim_start_matches('.').to_owned()
}

/// The heading, the keys and the meaning of each row of the manual's tables of keys.
fn manual_rows() -> Vec<(&'static str, Vec<&'static str>, String)> {
    let (mut heading, mut rows) = ("", Vec::new());
    for block in REFERENCE.split("\n\n").chain(ART.split("\n\n")) {
        if block.starts_with('#') {
            heading = block;
        } else if block.starts_with("| Key") || block.starts_with("| Kind") {
            for row in block.lines().skip(2) {
                let cells = Vec::from_iter(row.trim_matches('|').split('|'));
                let keys = cells[0].split('`').skip(1).step_by(2);
                let keys = keys.map(|key| key.trim_matches(['[', ']'])).collect();
                rows.push((heading, keys, without_links(cells[cells.len() - 1].trim())));
            }
        }
    }
    rows
}

fn without_links(text: &str) -> String {
    let Some((before, after)) = text.split_once("](") else {
        return text.to_owned();
    };
    let (before, label) = before.rsplit_once('[').unwrap();
    before.to_owned() + label + &without_links(after.split_once(')').unwrap().1)
}

#[test]
fn the_schema_has_the_manuals_keys_and_descriptions_and_no_others() {
    let (schema, mut rows, mut manual) = (schema_keys(), manual_rows(), BTreeMap::new());
    // A key that has several rows takes the one that it shares with the fewest.
    rows.sort_by_key(|(_, keys, _)| keys.len());
    for (heading, keys, meaning) in rows {
        let own = heading
            .trim_start_matches(['#', ' '])
            .to_lowercase()
            .replace(' ', "_");
        let listed = |line: &'static str| line.strip_prefix(heading)?.strip_prefix(':');
        let tables = HEADINGS.lines().find_map(listed).unwrap_or(&own).trim();
        let text = match keys.len() {
            1 => meaning.clone(),
            _ => format!("`{}`: {meaning}", keys.join("`, `")),
        };
        for key in keys {
            let paths = tables.split(' ').map(|table| join(table, key));
            let paths = Vec::from_iter(paths.filter(|path| schema.contains_key(path)));
            assert!(!paths.is_empty(), "the schema lacks `{key}` of {heading}");
            assert!(!meaning.is_empty(), "`{key}` of {heading} has no meaning");
            for path in paths {
                manual.entry(path).or_insert_with(|| text.clone());
            }
        }
    }
    let unlisted = schema.keys().find(|&path| !manual.contains_key(path));
    assert_eq!(unlisted, None, "the manual lacks a key");

    if std::env::var_os("HEXFALL_RECORD").is_some() {
        return record(&manual);
    }
    for (path, text) in manual {
        assert_eq!(
            schema[&path], text,
            "{path}: HEXFALL_RECORD=1 copies the manual's"
        );
    }
}

/// The crate is packaged without the manual, so it keeps a copy of the descriptions.
fn record(manual: &BTreeMap<String, String>) {
    let mut paths_by_text: BTreeMap<_, Vec<&str>> = BTreeMap::new();
    for (path, text) in manual {
        paths_by_text.entry(text).or_default().push(path);
    }
    let lines =
        (paths_by_text.iter()).map(|(text, paths)| format!("{}\t{text}\n", paths.join(" ")));
    let file = format!("{READER}/definition/schema/descriptions.tsv");
    fs::write(file, String::from_iter(BTreeSet::from_iter(lines))).unwrap();
}

#[test]
fn the_schema_has_every_key_that_the_readers_source_asks_for() {
    let methods =
        "required optional boolean number interval choice table optional_table list tables";
    let calls = methods.split(' ').map(|method| format!(".{method}(\""));
    let calls = Vec::from_iter(
        calls.chain(
            [
                "table.get(\"",
                "::read(table,\"",
                "read_items(table,\"",
                "read_rock(table,\"",
            ]
            .map(str::to_owned),
        ),
    );
    let mut asked = BTreeSet::new();
    for file in WalkDir::new(READER) {
        let source = fs::read_to_string(file.unwrap().path()).unwrap_or_default();
        let source = String::from_iter(
            source
                .split("#[cfg(test)]")
                .take(1)
                .flat_map(str::split_whitespace),
        );
        for call in calls.iter().filter(|_| source.contains("&mutTable")) {
            let keys = source
                .split(call)
                .skip(1)
                .filter_map(|rest| rest.split('"').next());
            asked.extend(keys.map(str::to_owned));
        }
    }
    assert!(asked.len() > 150, "the search finds only {asked:?}");
    let schema = schema_keys();
    asked.retain(|key| {
        !schema
            .keys()
            .any(|path| path.rsplit('.').next() == Some(key))
    });
    assert_eq!(asked, BTreeSet::new());
}
