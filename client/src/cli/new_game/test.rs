//! The game's rules, tried on a real host of each test's own.

use hexfall_testing::hex::VoxelCoordinates;
use hexfall_testing::{Database, json};

#[test]
fn only_its_owner_digs_on_a_claim() {
    let db = Database::start();
    let (ann, bob) = (db.join("Ann"), db.join("Bob"));

    // A ledge in the air, so that the test does not depend on the land.
    let ledge = VoxelCoordinates::new(10, 100, 10);
    let edge = VoxelCoordinates { x: 12, ..ledge };
    db.fill(ledge, edge, "dirt");
    db.teleport(&ann, ledge.above());
    db.teleport(&bob, ledge.above());

    ann.must("claim_land", json!([]));
    assert_eq!(db.count("claim"), 1);
    assert_eq!(bob.dig(edge), Err("somebody has claimed this land".into()));
    assert_eq!(ann.dig(edge), Ok(()));
    assert_eq!(ann.items(), "1 dirt");
}
