//! A user's own world: `hexfall upload`, and the tutorial's world played on a real host.

use std::collections::{BTreeMap, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hexfall::bindings::{ResourceNode, WorldDefinition};
use hexfall_e2e::{Bound, Caller, Database, Finished, programs, run, wait_until};
use hexfall_hex::{HexDirection, VoxelCoordinates, WorldSize};
use hexfall_world::{Catalog, MemoryWorld, NewChunk};
use hexfall_worldgen::{Definition, Plan, Recipe};
use serde_json::{Value, json};

use crate::tables::origin;

const SEED: u64 = 42;
const CHUNKS: u32 = 4;

fn tutorial() -> PathBuf {
    programs::root().join("examples/caldera/world.toml")
}

fn upload(database: &Database, file: &Path, args: &[&str]) -> Finished {
    let token = database.owner().token();
    run(database
        .hexfall("upload")
        .arg(file)
        .args(args)
        .env("HEXFALL_TOKEN", token))
}

fn write(database: &Database, name: &str, text: &str) -> PathBuf {
    let path = database.host().dir().join(name);
    fs::write(&path, text).unwrap();
    path
}

fn live_definition(database: &Database) -> Definition {
    let rows = database
        .owner()
        .rows::<WorldDefinition>("SELECT * FROM world_definition");
    Definition::from_toml(&rows[0].toml).unwrap()
}

/// The same world made here, to find a way through.
fn local_world(definition: Arc<Definition>) -> MemoryWorld {
    let size = WorldSize::new(CHUNKS, CHUNKS).unwrap();
    let mut world = MemoryWorld::new(Arc::new(Catalog::from_definition(&definition)), 0, size);
    let plan = Plan::new(Arc::new(Recipe::new(definition, SEED, size))).unwrap();
    let chunks = plan.chunks(&Vec::from_iter(size.chunks(0))).unwrap();
    let chunks = Vec::from_iter(chunks.iter().map(NewChunk::from));
    world.add_chunks(&chunks).unwrap();
    world
}

/// The steps of the shortest walk that ends beside `goal`.
fn route(
    world: &MemoryWorld,
    start: VoxelCoordinates,
    goal: VoxelCoordinates,
) -> Vec<VoxelCoordinates> {
    let mut reader = world.world();
    let mut routes = BTreeMap::from([(start, Vec::new())]);
    let mut frontier = VecDeque::from([start]);
    loop {
        let here = frontier.pop_front().expect("the goal can be reached");
        if here.to_hex().distance_to(goal.to_hex()) == 1 {
            return routes[&here].clone();
        }
        for next in HexDirection::all()
            .into_iter()
            .filter_map(|way| reader.step(here, way).ok())
        {
            if !routes.contains_key(&next) {
                routes.insert(next, [&routes[&here][..], &[next]].concat());
                frontier.push_back(next);
            }
        }
    }
}

/// Calls a reducer, waiting out the rate limit.
fn act(player: &Caller, reducer: &str, args: &Value) {
    wait_until(reducer, || match player.call(reducer, args.clone()) {
        Err(refusal) if refusal.contains("too fast") => false,
        outcome => outcome.map(|()| true).unwrap(),
    });
}

fn walk_to(player: &Caller, world: &MemoryWorld, goal: VoxelCoordinates) {
    let steps = route(world, player.feet(), goal);
    assert!(steps.len() > 3);
    for step in steps {
        act(player, "move_to", &json!([step.x, step.y, step.z]));
        assert_eq!(player.feet(), step);
    }
}

#[test]
fn the_tutorials_world_is_uploaded_generated_and_played() {
    let database = Database::start();
    let report = upload(&database, &tutorial(), &["--name", "caldera"]).success();
    assert!(
        report.starts_with("Stored the definition \"caldera\"."),
        "{report}"
    );
    database.generate(0, "caldera", SEED, CHUNKS, CHUNKS);
    let definition = hexfall::world_source::load(&tutorial()).definition.unwrap();
    assert!(live_definition(&database) == *definition);

    let player = database.join("Mycologist");
    let start = player.feet();
    let mushrooms = player.rows::<ResourceNode>("SELECT * FROM resource_node");
    let mushroom = mushrooms
        .iter()
        .min_by_key(|node| origin(node).distance_to(start))
        .unwrap();
    assert_eq!(mushroom.resource_def_id, 100);

    let world = local_world(definition);
    walk_to(&player, &world, origin(mushroom));
    act(&player, "harvest_resource", &json!([mushroom.id, 5]));
    assert_eq!(player.items(), "5 spores, 8 torch");

    // Nobody may build on a mushroom's perimeter.
    let is_free = |feet: &VoxelCoordinates| {
        let (mut voxels, gills) = (
            world.world(),
            world.catalog().block_named("gills").unwrap().id,
        );
        voxels.check_outside_start(*feet).is_ok()
            && voxels.check_place(feet.above().above(), gills).is_ok()
    };
    let nearby = origin(mushroom).to_hex().within(6).filter_map(|cell| {
        world
            .world()
            .settle(VoxelCoordinates::from_hex(cell, i32::MAX))
            .ok()
    });
    let site = nearby
        .filter(is_free)
        .min_by_key(|site| site.distance_to(start))
        .unwrap();
    database.teleport(&player, site);
    let lamp = site.above().above();
    act(
        &player,
        "place_block",
        &json!([lamp.x, lamp.y, lamp.z, "gills"]),
    );
    assert_eq!(player.items(), "3 spores, 8 torch");
    let place = format!("{},{},{}", lamp.x, lamp.y, lamp.z);
    let args = [
        format!("--from={place}"),
        format!("--to={place}"),
        "--json".to_owned(),
    ];
    let voxels = run(database.hexfall("inspect").args(args)).json();
    assert_eq!(
        (&voxels[0]["block"], &voxels[0]["block_light"]),
        (&json!("gills"), &json!(14))
    );
}

#[test]
fn upload_stores_and_updates_and_refuses_with_the_cause() {
    let database = Database::start();
    let file = write(&database, "field.toml", "extends = 'flat'");
    run(database.hexfall("upload").arg(&file)).refused("give an admin's token with --token");
    upload(&database, &file, &[]).success();
    database.generate(0, "field", SEED, 1, 1);

    write(&database, "field.toml", "extends = 'flat'\nrules.reach = 9");
    assert_eq!(
        upload(&database, &file, &["--update"]).success(),
        "Updated the world in dimension 0.\n"
    );
    upload(&database, &file, &["--update=3"]).refused("dimension 3");

    write(
        &database,
        "field.toml",
        "extends = 'flat'\nland.sea_level = 9",
    );
    upload(&database, &file, &["--update"])
        .refused("`land.sea_level`: a live world cannot take this change");
    assert_eq!(live_definition(&database).rules().reach, 9);

    let faulty = "extends = 'flat'\n\nrules.raech = 9";
    write(&database, "field.toml", faulty);
    let from_server = database
        .owner()
        .refusal("set_definition", json!(["field", faulty]));
    assert!(from_server.starts_with("line 3: `rules.raech`: unknown key; did you mean `reach`?"));
    let from_command = upload(&database, &file, &[]).failure(1);
    assert_eq!(
        from_command,
        format!("error: {}: {from_server}\n", file.display())
    );
}
