//! `hexfall schema`, as a validator sees it.

use boon::{Compiler, Schemas};
use hexfall_worldgen::Definition;
use hexfall_worldgen::definition::{PRESET_NAMES, preset_source};
use serde_json::{Value, json};

use crate::folder::Folder;
use crate::manual::{REFERENCE, TUTORIAL_WORLDS, toml_examples};

fn schema() -> Value {
    serde_json::from_str(&Folder::new().succeed("schema")).unwrap()
}

/// The first fault that the schema finds in each text.
fn faults<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<Option<String>> {
    let (mut compiler, mut schemas) = (Compiler::new(), Schemas::new());
    compiler.add_resource("urn:hexfall", schema()).unwrap();
    let index = compiler.compile("urn:hexfall", &mut schemas).unwrap();
    let fault = |text| {
        schemas
            .validate(&toml::from_str(text).unwrap(), index)
            .err()
            .map(|error| format!("{error:#}"))
    };
    texts.into_iter().map(fault).collect()
}

#[test]
fn it_accepts_the_presets_the_examples_and_the_manual() {
    let presets = PRESET_NAMES.iter().flat_map(|name| {
        [
            preset_source(name).unwrap(),
            Definition::preset(name).unwrap().to_toml(),
        ]
    });
    let presets = Vec::from_iter(presets);
    let others = [
        include_str!("../../src/cli/new.toml"),
        include_str!("../../../examples/homestead/things.toml"),
        include_str!("../../../shared/worldgen/presets/resources.toml"),
        include_str!("../../../shared/worldgen/tests/definition/fuzz_sample.toml"),
    ];
    let texts = presets
        .iter()
        .map(String::as_str)
        .chain(others)
        .chain(TUTORIAL_WORLDS)
        .chain(toml_examples(REFERENCE));
    assert_eq!(Vec::from_iter(faults(texts).into_iter().flatten()), [""; 0]);
}

#[test]
fn it_accepts_a_structure_at_its_widest_in_each_way_that_cells_are_written() {
    let keys = [
        "footprint = 30",
        "perimeter = 30",
        "footprint = [[0, 0], [31, 0]]",
        "perimeter = [31, 0]",
        "perimeter = [[31, 0]]",
        "shape = [{ block = 'stone', radius = 27, y = 119 }]",
        "shape = [{ block = 'stone', form = 'line', at = [-31, 0], to = [31, 0], y = [0, 119] }]",
        "shape = [{ block = 'stone', form = 'line', at = [[-31, 0]], to = [[31, 0]] }]",
    ];
    let texts = keys.map(|keys| {
        format!(
            "extends = 'flat'\n[[resources]]\nid = 0\nname = 'wall'\ntype = 'structure'\n{keys}"
        )
    });
    texts
        .iter()
        .for_each(|text| drop(Definition::from_toml(text).unwrap()));
    assert_eq!(
        faults(texts.iter().map(String::as_str)),
        [const { None }; 8]
    );
}

#[test]
fn it_refuses_an_unknown_key_a_wrong_type_and_a_value_out_of_range() {
    let texts = [
        "rules.raech = 4",
        "rules.reach = 33",
        "land.shape = 'round'",
        "[[biomes]]\nlakes.swamp = 1",
        "[[roads]]\nwidth = 2.5",
    ];
    assert_eq!(
        Vec::from_iter(faults(texts).iter().map(Option::is_some)),
        [true; 5]
    );
}

#[test]
fn every_key_has_a_type_and_a_plain_one_has_its_range_and_default() {
    fn untyped(path: String, form: &Value, found: &mut Vec<String>) {
        if form.get("type").or(form.get("anyOf")).is_none() {
            found.push(path.clone());
        }
        let keys = form["properties"].as_object().into_iter().flatten();
        keys.for_each(|(key, child)| untyped(format!("{path}.{key}"), child, found));
        let forms = form["anyOf"]
            .as_array()
            .into_iter()
            .flatten()
            .chain(form.get("items"));
        forms.for_each(|child| untyped(path.clone(), child, found));
    }
    let (schema, mut found) = (schema(), Vec::new());
    untyped(String::new(), &schema, &mut found);
    assert_eq!(found, [""; 0]);
    assert_eq!(
        schema["properties"]["rules"]["properties"]["reach"],
        json!({
            "description": "How far a player harvests, digs and builds",
            "type": "integer", "minimum": 1, "maximum": 32, "default": 5,
        })
    );
}
