//! No job starves the others, and none that fails is tried for ever.

use hexfall_e2e::{Database, wait_until};
use hexfall_hex::VoxelCoordinates;
use serde_json::json;

use super::garden;
use super::tables::{self, assert_no_panic};

fn logged(db: &Database, text: &str) -> usize {
    db.owner().get("logs").unwrap().matches(text).count()
}

#[test]
fn worlds_are_planned_generated_and_deleted_behind_a_backlog_of_requests() {
    let db = garden::open_with("extends = 'flat'\nrules.pregenerate_chunks = 1", 180);
    let scattered =
        Vec::from_iter((0..90).flat_map(|z| (0..90).map(move |x| z * 2000 + x * 2 + 1)));
    for chunks in scattered.chunks(81) {
        db.owner().must("request_chunks", json!([chunks]));
    }
    db.generate(1, "default", 1, 4, 4);
    db.delete(1);
    assert!(db.count("chunk_queue") > 1000);
}

/// A world in which only the start chunk and (0, 0) are stored, and the edits of that one are spoiled.
fn with_a_spoiled_corner() -> Database {
    let db = garden::open_with("extends = 'flat'\nrules.pregenerate_chunks = 1", 12);
    db.owner().must("get_chunk_data", json!([0, 0]));
    db.put(VoxelCoordinates::new(20, 8, 20), "torch");
    db.owner().sql("UPDATE section_edit SET data = 0xffff");
    // The module has the sound rows in its memory.
    db.republish();
    db
}

#[test]
fn a_chunk_that_cannot_be_made_costs_no_other_its_place() {
    let db = with_a_spoiled_corner();
    db.owner().must("request_chunks", json!([[10, 2, 11, 12]]));
    wait_until("the queue to empty", || db.count("chunk_queue") == 0);
    let made = db
        .owner()
        .sql("SELECT chunk_id FROM chunk_light WHERE chunk_id < 1000");
    let mut made = Vec::from_iter(made.iter().map(|row| row["chunk_id"].as_i64().unwrap()));
    made.sort_unstable();
    assert_eq!(
        (made, logged(&db, "could not be made")),
        (vec![1, 10, 11, 12], 1)
    );
}

#[test]
fn a_slice_that_keeps_failing_is_passed_over_and_a_reset_mends_its_cause() {
    let db = with_a_spoiled_corner();
    let start = db.start_of(0);
    db.put(start.above(), "torch");
    let light = || tables::snapshot(&db).remove("section_light");
    let sound = light();
    db.owner()
        .sql("DELETE FROM section_light WHERE chunk_id > 1");

    db.owner().must("relight_region", json!([0, 0, 0, 11, 11]));
    wait_until("the relight", || db.count("world_task") == 0);
    assert_eq!(logged(&db, "failed 3 times, and is passed over"), 1);
    assert!(light() == sound);

    db.owner().must("reset_region", json!([0, 0, 0, 0, 0]));
    wait_until("the reset", || db.count("world_task") == 0);
    hexfall_e2e::run(&mut db.hexfall("check")).success();
    assert_no_panic(&db);
}

#[test]
fn a_slice_that_crashes_the_module_is_given_up_and_other_jobs_go_on() {
    let db = Database::with_world("flat", 1, 2, 2);
    // The chunk now seems to be missing, and a second row of terrain for it breaks a key.
    db.owner()
        .sql("UPDATE terrain_chunk SET generation_seed = 7 WHERE chunk_id = 1");
    db.owner().sql("DELETE FROM chunk_light WHERE chunk_id = 1");
    db.republish();
    db.owner().must("request_chunks", json!([[1]]));
    db.generate(1, "default", 1, 4, 4);
    wait_until("the queue to empty", || db.count("chunk_queue") == 0);
    assert_eq!([logged(&db, "Panic"), logged(&db, "passed over")], [3, 1]);
}

#[test]
fn a_reset_keeps_the_place_where_a_player_left_the_world() {
    let db = garden::field();
    db.generate(1, "flat", 1, 1, 1);
    let ann = garden::settler(&db, "Ann");
    ann.must("enter_dimension", json!([1]));
    db.owner().must("reset_region", json!([0, 0, 0, 0, 0]));
    wait_until("the reset", || db.count("world_task") == 0);
    ann.must("enter_dimension", json!([0]));
    assert_eq!(ann.feet(), garden::FIELD);
}
