//! What one client can read of another.

use hexfall::bindings::{HarvestResultTableAccess, InventoryTableAccess};
use hexfall_e2e::{Bound, Caller};
use serde_json::json;
use spacetimedb_sdk::Table;

use super::garden::{self, BOULDER, beside};
use super::tables;

#[test]
fn items_harvests_and_reports_reach_only_those_whose_they_are() -> anyhow::Result<()> {
    let db = garden::open();
    let (ann, bob, stranger) = (db.join("Ann"), db.join("Bob"), db.stranger());
    let mut watcher = db.connect(&bob);
    watcher.subscribe(["SELECT * FROM inventory", "SELECT * FROM harvest_result"])?;
    let boulder = garden::nearest(&db, BOULDER);
    for player in [&ann, &bob] {
        db.teleport(player, beside(tables::origin(&boulder), 1, 0));
        player.must("harvest_resource", json!([boulder.id, 1]));
    }
    db.owner().must(
        "report_world_history",
        json!([0, boulder.hex_x, boulder.y, boulder.hex_z, 0]),
    );

    let readable = |caller: &Caller| {
        let names = ["inventory", "harvest_result", "world_history_report"];
        names.map(|table| caller.sql(&format!("SELECT * FROM {table}")).len())
    };
    assert_eq!(
        [&stranger, &ann, db.owner()].map(readable),
        [[0, 0, 0], [2, 1, 0], [4, 2, 2]]
    );
    let of_ann = format!("SELECT * FROM inventory WHERE owner = {}", ann.identity());
    assert_eq!(bob.sql(&of_ann), []);

    watcher.wait_until("his harvest", |db| db.harvest_result().count() > 0)?;
    let (stacks, results) = (watcher.db().inventory(), watcher.db().harvest_result());
    let owners = stacks.iter().map(|stack| stack.owner);
    let harvesters = results.iter().map(|result| result.identity);
    assert_eq!(
        Vec::from_iter(owners.chain(harvesters)),
        [bob.sdk_identity(); 3]
    );
    Ok(())
}
