//! The example in `docs/game-rules.md`, built into a copy of the module and played.

use std::fs;
use std::path::PathBuf;

use hexfall_e2e::{programs, run};
use serde_json::json;

use super::garden::{self, BOULDER, at, beside};
use super::tables::{self, items};

/// `game.rs` with the example's functions in place of those of the same names.
fn game_with_example() -> String {
    let read = |path| fs::read_to_string(programs::root().join(path)).unwrap();
    let page = read("docs/game-rules.md");
    let example = page.split("```rust\n").nth(1).unwrap();
    let example = example.split("```").next().unwrap();
    let mut game = read("server-module/src/game.rs");
    for hook in ["before_edit", "after_harvest"] {
        game = game.replace(&format!("pub fn {hook}("), &format!("pub fn _{hook}("));
    }
    game + example
}

fn build_example() -> PathBuf {
    let copy = programs::root().join("target/game-rules");
    let copy_sources = r#"mkdir -p "$1" &&
        cp -Rp .cargo Cargo.toml Cargo.lock shared server-module client e2e "$1""#;
    run(programs::with_tools(copy_sources).arg(&copy)).success();
    fs::write(copy.join("server-module/src/game.rs"), game_with_example()).unwrap();
    let build = r#"cd "$1" && with_wasm_toolchain cargo build --release --target-dir target \
        --target "$WASM_TARGET" -p hexfall-module"#;
    run(programs::with_tools(build).arg(&copy)).success();
    copy.join("target/wasm32-unknown-unknown/release/hexfall_module.wasm")
}

#[test]
#[ignore = "builds a second module, which takes minutes"]
fn the_example_rules_work_when_published_over_a_live_world() {
    let db = garden::open();
    let (start, ann) = (tables::start(&db, 0), db.join("Ann"));
    db.publish(&build_example()).success();

    let boulder = garden::nearest(&db, BOULDER);
    db.owner().must("harvest_resource", json!([boulder.id, 39]));
    assert_eq!(items(&db, db.owner()), "39 stone");
    db.owner().must("harvest_resource", json!([boulder.id, 1]));
    assert_eq!(items(&db, db.owner()), "1 medal, 40 stone");

    let cave = beside(start, 0, -20);
    db.fill(cave, cave.above(), "air");
    db.teleport(&ann, cave);
    ann.refused("dig", at(beside(cave, 1, 0)), "it is too dark to dig");
    ann.refused("light_flare", json!([]), "need 1 of \"wood\"");
    db.give(&ann, "wood", 2);
    ann.must("light_flare", json!([]));
    ann.refused("light_flare", json!([]), "a flare cannot burn in torch");
    ann.must("dig", at(beside(cave, 1, 0)));
    assert_eq!(items(&db, &ann), "1 stone, 8 torch, 1 wood");
}
