//! `export` and `map` show what has been built in a database, and places are as generated there.

use std::fs;

use hexfall_e2e::{Database, programs, run};
use hexfall_hex::VoxelCoordinates;
use serde_json::{Value, json};
use tempfile::TempDir;

const TOWN: &str = "extends = 'default'\ndiscard = ['settlements']\nzones.start_at = 'Town'\n\
    [[resources]]\nid = 100\nname = 'wall'\ntype = 'structure'\n\
    shape = [{ block = 'bricks', radius = 17, y = [0, 3], hollow = true }, { block = 'lamp' }]\n\
    [[places]]\nname = 'Town'\nat = [0.62, 0.62]\nstructures = ['hut', 'cottage']\n\
    [[places]]\nname = 'Fort'\nat = [0.38, 0.4]\nstructure = 'wall'\n\
    [[roads]]\nfrom = 'Town'\nto = 'Fort'\n";

#[test]
fn a_tower_a_pit_and_a_felled_tree_show_in_an_export_and_on_a_map() {
    let tree = "[[resources]]\nid = 1\nname = 'tree'\nshape = [{ block = 'wood' }]\nspawns = [{ biome = 0, spawn_chance = 0.001 }]";
    let database = Database::with_definition(&format!("extends = 'flat'\n{tree}"), 1, 3, 3);
    let at = VoxelCoordinates::new;
    database.fill(at(4, 8, 2), at(9, 19, 6), "roof_tiles");
    database.fill(at(20, 5, 2), at(20, 7, 2), "air");
    let nodes = database.owner().sql("SELECT id FROM resource_node");
    database
        .owner()
        .must("harvest_resource", json!([nodes[0]["id"], 1]));

    let folder = TempDir::new().unwrap();
    let path = |name| folder.path().join(name);
    let read = |name| serde_json::from_slice::<Value>(&fs::read(path(name)).unwrap()).unwrap();
    run(database.hexfall("export").arg("-o").arg(folder.path())).success();
    let heights = image::open(path("height.png")).unwrap().into_luma16();
    assert_eq!(
        [(5, 2), (21, 2), (22, 2)].map(|cell| heights[cell][0]),
        [1020, 1005, 1008]
    );
    assert_eq!(read("world.json")["height_raw"]["max_elevation"], 20);
    let count = |name| read(name).as_array().unwrap().len();
    assert_eq!(
        (count("edits.json"), count("resources.json")),
        (6 * 12 * 5 + 3, nodes.len() - 1)
    );

    run(database
        .hexfall("map")
        .args(["--pixels=96", "-o"])
        .arg(path("map.png")))
    .success();
    let map = image::open(path("map.png")).unwrap().into_rgb8();
    assert_eq!(
        [(8, 3), (40, 3)].map(|pixel| map[pixel][0] > map[pixel][1]),
        [true, false]
    );

    run(database
        .hexfall("export")
        .args(["--at=5,2", "--radius=0", "-o"])
        .arg(path("a.gltf")))
    .success();
    let top = read("a.gltf")["accessors"][0]["max"][1].as_f64().unwrap();
    assert_eq!((top * 3.0_f64.sqrt()).round(), 20.0);
}

#[test]
fn a_host_builds_places_and_roads_as_the_command_does() {
    let database = Database::with_definition(TOWN, 42, 8, 8);
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("town.toml"), TOWN).unwrap();
    let local = run(programs::hexfall()
        .args(["check", "--json"])
        .arg(folder.path().join("town.toml")))
    .json();
    let stored = run(database.hexfall("check").arg("--json")).json();
    assert_eq!(
        (
            &stored["sound"],
            &stored["hash"],
            &stored["statistics"]["places"]
        ),
        (&json!(true), &local["hash"], &json!(2))
    );
}

#[test]
fn a_place_that_cannot_be_built_fails_the_world_with_the_cause() {
    let database = Database::start();
    database.define(
        "port",
        "extends = 'default'\n[[places]]\nname = 'Port'\nat = [0, 0]",
    );
    database
        .owner()
        .must("generate_dimension", json!([0, "port", 1, 4, 4]));
    let error = run(&mut database.hexfall("map")).stderr;
    assert!(
        error.contains("the place \"Port\" cannot be built: it lies in the sea"),
        "{error}"
    );
}
