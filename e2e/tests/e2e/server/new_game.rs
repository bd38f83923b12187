//! A game that `hexfall new-game` writes outside the checkout, built and played as a user would.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use hexfall_e2e::{Caller, Database, Host, Pty, programs, run};
use hexfall_hex::VoxelCoordinates;
use serde_json::json;
use tempfile::TempDir;

use super::garden::{self, BOULDER, BRISK, at, beside};
use super::tables::{self, items};

/// A project of `new-game`, on the crates of one major version of SpacetimeDB.
struct Project {
    folder: TempDir,
    is_v2: bool,
}

impl Project {
    fn new(hexfall: &str, is_v2: bool) -> Self {
        let folder = TempDir::new().unwrap();
        let major = if is_v2 { "2" } else { "1" };
        let args = [
            "new-game",
            "My Isle",
            "--hexfall",
            hexfall,
            "--spacetimedb",
            major,
        ];
        run(programs::hexfall().args(args).current_dir(&folder)).success();
        Self { folder, is_v2 }
    }

    fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join("My Isle").join(file)
    }

    /// Runs a program in the project, with the wasm target and a build folder that lasts.
    fn command(&self, program: impl AsRef<Path>) -> Command {
        let code = r#"cd "$1" && CARGO_TARGET_DIR+=/new-game with_wasm_toolchain "${@:2}""#;
        let mut command = programs::with_tools(code);
        command.arg(self.path("")).arg(program.as_ref());
        command
    }

    /// Has the CLI build and publish the project.
    fn publish(&self, db: &Database) {
        let mut cli = self.command(programs::spacetime_dir().join("spacetimedb-cli"));
        cli.arg("--config-path").arg(db.cli_config());
        run(cli.args(["publish", "-y", "-s", &db.host().url(), db.name()])).success();
    }

    fn lint(&self) {
        let clippy = [
            "clippy",
            "--target",
            "wasm32-unknown-unknown",
            "--",
            "-D",
            "warnings",
        ];
        run(self.command("cargo").args(clippy)).success();
    }

    /// Publishes the project, makes a world, and sees the project's own hook refuse a dig. Gives
    /// the player who was refused.
    fn play(&self) -> (Database, Caller) {
        let db = Database::unpublished(Arc::new(Host::start()), "my-isle");
        self.publish(&db);
        db.generate(0, "flat", 1, 2, 2);

        let (ann, bob) = (db.join("Ann"), db.join("Bob"));
        let field = VoxelCoordinates::new(10, garden::GROUND, 12);
        db.teleport(&ann, field);
        db.teleport(&bob, field);
        let ground = beside(field, 2, -1);
        ann.must("claim_land", json!([]));
        assert_eq!(
            bob.refusal("dig", at(ground)),
            "somebody has claimed this land"
        );
        ann.must("dig", at(ground));
        assert_eq!(
            (items(&db, &ann), items(&db, &bob)),
            ("1 dirt".to_owned(), String::new())
        );
        (db, bob)
    }

    /// Adds the example of `docs/game-rules.md` in place of the project's own game.
    fn follow_the_manual(&self) {
        let page = fs::read_to_string(programs::root().join("docs/game-rules.md")).unwrap();
        let example = page.rsplit("```rust\n").next().unwrap();
        let mut example = example.split("```").next().unwrap().to_owned();
        if !self.is_v2 {
            example = example.replace("ctx.sender()", "ctx.sender");
        }
        fs::write(self.path("src/lib.rs"), example).unwrap();
    }
}

#[test]
fn a_game_made_from_a_git_url_is_published_and_played_with_the_stock_client() {
    let url = run(&mut programs::with_tools("commit_checkout")).success();
    let is_v2 = programs::host_is_v2();
    // Only a 2.x host can run it, but any machine can check it.
    Project::new(&url, true).lint();
    let project = Project::new(&url, is_v2);
    let (db, bob) = project.play();

    let mut upload = db.hexfall("upload");
    upload.arg(project.path("world.toml"));
    run(upload.args(["--token", db.owner().token()])).success();
    db.generate(1, "world", 42, 2, 2);

    let mut client = Pty::spawn(db.hexfall("play").args(["--token", bob.token()]), 80, 16);
    client.wait_for_text("? help");
    client.press(&"\x1b[1;2B".repeat(3));
    client.wait_for_text("f dig");
    client.press("f");
    client.wait_for_text("somebody has claimed this land");

    project.follow_the_manual();
    let db = Database::unpublished(db.host().clone(), "manual");
    project.publish(&db);
    play_the_manuals_example(&db);
}

fn play_the_manuals_example(db: &Database) {
    db.define("garden", &garden::definition(BRISK));
    db.generate(0, "garden", 1, 2, 2);
    let ann = db.join("Ann");
    let boulder = garden::nearest(db, BOULDER);
    db.owner().must("harvest_resource", json!([boulder.id, 39]));
    assert_eq!(items(db, db.owner()), "39 stone");
    db.owner().must("harvest_resource", json!([boulder.id, 1]));
    assert_eq!(items(db, db.owner()), "1 medal, 40 stone");

    let cave = beside(tables::start(db, 0), 9, -20);
    db.fill(cave, cave.above(), "air");
    db.teleport(&ann, cave);
    ann.refused("dig", at(beside(cave, 1, 0)), "it is too dark to dig");
    ann.refused("light_flare", json!([]), "need 1 of \"wood\"");
    db.give(&ann, "wood", 2);
    ann.must("light_flare", json!([]));
    ann.refused("light_flare", json!([]), "a flare cannot burn in torch");
    ann.must("dig", at(beside(cave, 1, 0)));
    assert_eq!(items(db, &ann), "1 stone, 1 wood");
    ann.refused(
        "craft",
        json!(["torch"]),
        "no recipe makes \"torch\"; there are none",
    );
}

#[test]
#[ignore = "builds the engine once more, which takes minutes"]
fn a_game_is_published_from_the_crates_that_cargo_packages() {
    let crates = TempDir::new().unwrap();
    let unpack = r#"unpack_packages "$1""#;
    run(programs::with_tools(unpack).arg(crates.path())).success();

    let project = Project::new(programs::root().to_str().unwrap(), programs::host_is_v2());
    let version = env!("CARGO_PKG_VERSION");
    let library = programs::root().join("server-module/library");
    let manifest = fs::read_to_string(project.path("Cargo.toml")).unwrap();
    let mut manifest = manifest.replace(
        &format!("path = {library:?}"),
        &format!("version = {version:?}"),
    );
    assert!(!manifest.contains("path ="), "{manifest}");
    manifest += "[patch.crates-io]\n";
    for name in ["hex", "light", "server", "sim", "world", "worldgen"] {
        let path = crates.path().join(format!("hexfall-{name}-{version}"));
        manifest += &format!("hexfall-{name}.path = {path:?}\n");
    }
    fs::write(project.path("Cargo.toml"), manifest).unwrap();
    project.play();
}
