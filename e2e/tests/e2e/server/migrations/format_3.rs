//! What format 3's sample has under way: a flood and an entity in a second world, and a crossing.

use hexfall_e2e::{Database, run, wait_until};
use hexfall_wire::{Call, Cluster, Crossing, Member, Request, to_stored};
use serde_json::{Value, json};

use super::{Sample, format_version};
use crate::server::restarts::while_held;
use crate::server::tables::Snapshot;

const WORLD: &str = "extends = 'flat'\nrules.flowing_water = true\n[[entities]]\nid = 0\n\
                     name = 'deer'\nshape = [{ color = '#9c6a3c', size = [1, 1, 1] }]";
const CHUNK_ID: i64 = 1_000_001;
/// The block that the entity stands on.
const PERCH: [i32; 3] = [28, 8, 1];

fn fill(db: &Database, [x0, y0, z0]: [i32; 3], [x1, y1, z1]: [i32; 3], block: &str) {
    (db.owner()).must("fill_blocks", json!([1, x0, y0, z0, x1, y1, z1, block]));
}

/// Sets all of that going in `db`, and records it before the flood's second slice.
pub fn record_under_way(db: &Database) -> Sample {
    db.define("pit", WORLD);
    db.generate(1, "pit", 1, 1, 1);
    for top in [7, -9, -25] {
        fill(db, [4, top - 15, 4], [19, top, 19], "air");
    }
    // The sample game spawns none. Its fall takes it into the feed.
    let [x, y, z] = PERCH;
    db.owner().sql(&format!(
        "INSERT INTO world_entity (id, chunk_id, kind, hex_x, y, hex_z, facing) \
         VALUES (1000, {CHUNK_ID}, 0, {x}, {}, {z}, 0)",
        y + 5
    ));
    fill(db, PERCH, PERCH, "stone");
    leave_for_another_database(db);
    db.wait_for_the_feed();

    let version = format_version(db);
    let mut sample = while_held(db, || {
        fill(db, [11, 7, 11], [11, 7, 11], "water");
        Sample::of(db)
    });
    let format = sample.rows.iter_mut().find(|it| it.0 == "database_format");
    format.unwrap().1[1] = json!(version);
    sample
}

/// Nobody follows the pass, so the other database need not exist.
fn leave_for_another_database(db: &Database) {
    let member = |database: &str, dimension| Member {
        server: "http://127.0.0.1:3000".to_owned(),
        database: database.to_owned(),
        dimensions: vec![dimension..=dimension],
        worlds: Vec::new(),
    };
    let members = vec![member("home", 0), member("abroad", 2)];
    let cluster = to_stored(&Cluster { own: 0, members });
    (db.owner()).must("link_databases", json!([vec![7; 32], cluster]));
    wait_until("the link", || {
        db.count("world_link WHERE is_published = true") == 1
    });
    let (di, request) = (db.join("Di"), Request::Cross(Crossing::Depart));
    di.must("enter_dimension", json!([2]));
    let departure = Call {
        serial: 0,
        walk: None,
        request,
    };
    di.must("call_world", json!([departure.to_bytes()]));
}

/// Requires it all to go on in `db`, and takes the flood's rows out of the snapshots from before
/// and after today's module came.
pub fn assert_goes_on(db: &Database, mut snapshots: [&mut Snapshot; 2]) {
    let floods = (snapshots.each_mut()).map(|it| it.remove("world_flood").unwrap().len());
    assert_eq!(floods, [1, 0]);
    for snapshot in snapshots {
        snapshot.remove("world_task");
        for table in ["section_edit", "section_light"] {
            let rows = snapshot.get_mut(table).unwrap();
            rows.retain(|row| row.parse::<Value>().unwrap()["chunk_id"] != CHUNK_ID);
        }
    }
    run(db.hexfall("check").args(["--dimension", "1"])).success();

    assert_eq!(db.count("world_entity WHERE y = 9"), 1);
    fill(db, PERCH, PERCH, "air");
    assert_eq!(db.count("world_entity WHERE y = 8"), 1);

    // The traveller's token was another host's, so a stranger takes their trail.
    let heir = db.stranger();
    (db.owner()).sql(&format!(
        "UPDATE world_trail SET identity = {}",
        heir.identity()
    ));
    heir.refused("join", json!(["Di"]), "your player is in another");
}
