//! The rows by which players see one another.

use hexfall::bindings::WorldFigure;
use hexfall_e2e::{Bound, Database, wait_until};
use serde_json::json;

#[test]
fn figures_follow_the_players_who_are_online_in_company_and_not_banned() {
    let db = Database::with_world("flat", 1, 2, 1);
    let shows = |expected: &[(&str, i64, [f32; 4])]| {
        wait_until(&format!("the figures {expected:?}"), || {
            let rows: Vec<WorldFigure> = db.owner().rows("SELECT * FROM world_figure");
            let seen = rows
                .iter()
                .map(|row| (&*row.name, row.chunk_id, [row.x, row.y, row.z, row.yaw]));
            seen.eq(expected.iter().copied())
        });
    };
    let (ann, _offline) = (db.join("Ann"), db.join("Bob"));
    db.owner()
        .must("teleport", json!([ann.identity(), 0, 31, 8, 0]));
    let (_playing, viewer) = (db.connect(&ann), db.connect(&db.stranger()));
    shows(&[("Ann", 1, [31.0, 8.0, 0.0, 0.0])]);

    ann.must("move_to", json!([32, 8, 0]));
    ann.must("set_pose", json!([0.25, 0.5, 2, 0]));
    let moved = [("Ann", 2, [32.25, 8.0, 0.5, 2.0])];
    shows(&moved);
    let logged = || db.commit_log_bytes();
    wait_until("the commit log to rest", || logged() == logged());

    drop(viewer);
    shows(&[]);
    let _viewer = db.connect(&db.stranger());
    shows(&moved);
    db.owner().must("ban", json!([ann.identity(), "rude"]));
    shows(&[]);
}
