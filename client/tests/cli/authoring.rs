//! `hexfall new` and `hexfall export`, and how the command reports mistakes.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use hexfall_hex::{CellIndex, WorldSize};
use hexfall_worldgen::{Definition, Plan, Recipe};
use serde_json::{Value, json};

use crate::folder::Folder;

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

#[test]
fn new_writes_a_definition_whose_examples_all_work() {
    let folder = Folder::new();
    folder.succeed("new worlds/mine.toml");
    let text = folder.read("worlds/mine.toml");
    assert_eq!(
        Definition::from_toml(&text)
            .unwrap()
            .block_named("moonstone")
            .unwrap()
            .light,
        13
    );

    let uncommented = text.replace("\n# ", "\n");
    assert!(
        Definition::from_toml(&uncommented)
            .unwrap()
            .land()
            .mask
            .is_some()
    );
    folder.write("all.toml", uncommented);
    folder.succeed("export all.toml --size 2 -o out");
}

#[test]
fn new_never_overwrites() {
    let folder = Folder::new();
    folder.write("world.toml", "mine");
    let refusal = "error: world.toml already exists; choose another name\n";
    assert_eq!(folder.fail("new world.toml", 1), refusal);
    assert_eq!(folder.read("world.toml"), "mine");
}

#[test]
fn a_control_code_in_a_files_name_is_reported_as_text() {
    let folder = Folder::new();
    for command in [
        "new",
        "export flat --size 1 -o",
        "map flat --size 1 --pixels 16 -o",
        "screenshot flat --size 1 --resolution 1x1 -o",
    ] {
        let name = format!("{}\x1b[2J.png", &command[..3]);
        let report = folder.succeed(&format!("{command} {name}"));
        assert!(
            report.contains("�[2J.png") && !report.contains('\x1b'),
            "{report:?}"
        );
        assert!(folder.path(&name).exists());
    }
}

#[test]
fn a_faulty_definition_exits_1_with_its_file_and_line_and_writes_nothing() {
    let folder = Folder::new();
    folder.write("a.toml", "extends = 'flat'\nrules.reach = 0");
    let error =
        "error: a.toml: line 2: `rules.reach`: must be a whole number from 1 to 32, not 0\n";
    assert_eq!(folder.fail("export a.toml -o out", 1), error);
    assert_eq!(folder.fail("upload a.toml", 1), error);
    assert!(!folder.path("out").exists());
}

#[test]
fn mistakes_of_usage_exit_2() {
    let folder = Folder::new();
    let mistakes = [
        "exprot",
        "export",
        "export -o out --size 0",
        "export -o out --size 257x1",
        "export -o out --seed x",
        "upload flat --update --name a",
        "upload flat --update=1000",
    ];
    for args in mistakes {
        assert_eq!(folder.run(args).code, 2, "{args}");
    }
}

#[test]
fn a_size_may_be_spelt_three_ways() {
    let folder = Folder::new();
    for size in ["2x2", "2X2", "2"] {
        folder.succeed(&format!("export FLAT --size {size} -o {size}"));
        let out = folder.path(size);
        let height = image::open(out.join("height.png")).unwrap().into_luma16();
        assert_eq!(height.into_raw(), [1008; 64 * 64]);
        assert_eq!(read_json(&out.join("resources.json")), json!([]));
    }
}

#[test]
fn an_export_holds_every_cell_and_resource_of_the_world() {
    let folder = Folder::new();
    folder.succeed("export --seed 7 --size 4x3 -o out");
    let path = |name: &str| folder.path("out").join(name);
    let open = |name: &str| image::open(path(name)).unwrap();
    let [height, water_level] = ["height.png", "water_level.png"].map(|n| open(n).into_luma16());
    let [water, biome] = ["water.png", "biome.png"].map(|name| open(name).into_luma8());
    assert_eq!(height.dimensions(), (128, 96));

    let (definition, size) = (
        Definition::preset("default").unwrap(),
        WorldSize::new(4, 3).unwrap(),
    );
    let plan = Plan::new(Arc::new(Recipe::new(Arc::new(definition.clone()), 7, size))).unwrap();
    let mut resources = Vec::new();
    for chunk in plan.chunks(&Vec::from_iter(size.chunks(0))).unwrap() {
        for index in CellIndex::all() {
            let (cell, offset) = (
                chunk.terrain.cell(index),
                chunk.coordinates.offset_at(index),
            );
            let place = (offset.col as u32, offset.row as u32);
            let level = if cell.is_wet() {
                cell.water_level
            } else {
                -1000
            };
            assert_eq!(height[place][0] as i16 - 1000, cell.elevation);
            assert_eq!(water_level[place][0] as i16 - 1000, level);
            assert_eq!(water[place][0], cell.water_body_type.to_code());
            assert_eq!(u16::from(biome[place][0]), cell.biome_id);
        }
        resources.extend(chunk.resources.iter().map(|placed| {
            json!({
                "name": definition.resource(placed.resource_def_id).unwrap().name,
                "resource_def_id": placed.resource_def_id,
                "x": placed.origin.x, "y": placed.y, "z": placed.origin.z,
                "col": placed.origin.to_offset().col, "row": placed.origin.z,
                "facing": placed.facing, "amount": placed.amount,
            })
        }));
    }
    assert!(resources.len() > 20);
    assert_eq!(read_json(&path("resources.json")), Value::from(resources));

    let summary = read_json(&path("world.json"));
    assert_eq!(
        (&summary["seed"], &summary["height_offset"]),
        (&json!("7"), &json!(1000))
    );
    assert_eq!(summary["blocks"][7]["name"], "torch");
    let oak = definition.resources()[0].shape.voxels();
    assert_eq!(
        summary["resources"][0]["voxels"].as_array().unwrap().len(),
        oak.len()
    );
    assert_eq!(summary["resources"][0]["voxels"][0], json!([0, 0, 0, 3]));
}
