//! A game that `hexfall new-game` writes outside the checkout, built and played as a user would.

use std::fs::{self, File};
use std::io::Write;
use std::net::TcpListener;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use hexfall_e2e::{Database, Pty, free_port, programs, run, wait_for};
use hexfall_testing::Row;
use hexfall_testing::host::{Client, Module};
use serde_json::json;
use tempfile::TempDir;

use super::garden::{self, BOULDER, BRISK, at, beside};

const LIVE: &str = "Live after";
const RUNS_ON: &str = "The last good module runs on.";
const QUESTION: &str = "start afresh? [y/N]";

/// A project of `new-game`, on the crates that suit the host.
struct Project(TempDir);

impl Project {
    fn new(hexfall: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let major = if programs::host_is_v2() { "2" } else { "1" };
        let mut command = programs::hexfall();
        command.args(["new-game", "My Isle", "--hexfall", hexfall]);
        run(command.args(["--spacetimedb", major]).current_dir(&folder)).success();
        let project = Self(folder);
        // A build folder that lasts.
        let target = programs::root().join("target/new-game");
        let config = format!("[build]\ntarget-dir = {target:?}\n[target");
        project.edit(".cargo/config.toml", "[target", &config);
        project
    }

    fn from_git() -> Self {
        Self::new(&run(&mut programs::with_tools("commit_checkout")).success())
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join("My Isle").join(file)
    }

    fn edit(&self, file: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.path(file)).unwrap();
        assert!(text.contains(old), "{file} has no {old}");
        fs::write(self.path(file), text.replacen(old, new, 1)).unwrap();
    }

    fn dev(&self, port: u16) -> Command {
        let mut command = programs::hexfall();
        command.args(["dev", "--port", &port.to_string()]);
        command.env_remove("CARGO_TARGET_DIR");
        command.current_dir(self.path("src"));
        command
    }
}

/// A running `hexfall dev`.
struct Dev {
    child: Child,
    output: PathBuf,
    /// How much of that has been waited for.
    read: usize,
    url: String,
    token_file: PathBuf,
}

impl Dev {
    fn start(project: &Project, port: u16) -> Self {
        let output = project.path("dev.log");
        let file = File::create(&output).unwrap();
        let mut command = project.dev(port);
        command.stdin(Stdio::piped());
        command.stdout(file.try_clone().unwrap()).stderr(file);
        Self {
            child: command.spawn().unwrap(),
            url: format!("http://127.0.0.1:{port}"),
            token_file: project.path(".hexfall/token"),
            read: 0,
            output,
        }
    }

    /// Waits for it to say `text`, and gives all that it has said since the last wait.
    fn wait_for(&mut self, text: &str) -> String {
        let said = || {
            fs::read_to_string(&self.output)
                .unwrap()
                .split_off(self.read)
        };
        let end = wait_for(text, || {
            assert_eq!(self.child.try_wait().unwrap(), None, "{}", said());
            said().find(text)
        });
        let news = said()[..end + text.len()].to_owned();
        self.read += news.len();
        news
    }

    fn answer(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    fn owner(&self) -> Client {
        let token = fs::read_to_string(&self.token_file).unwrap();
        Client::new(&self.url, "hexfall", &token)
    }

    fn sql(&self, query: &str) -> Vec<Row> {
        self.owner().sql(query).unwrap()
    }

    fn reach(&self) -> u64 {
        let rules = &self.sql("SELECT rules FROM world_gen_params")[0]["rules"];
        rules[0].as_u64().unwrap()
    }

    fn interrupt(&mut self) -> Option<i32> {
        run(Command::new("kill").args(["-INT", &self.child.id().to_string()]));
        self.child.wait().unwrap().code()
    }
}

impl Drop for Dev {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", fs::read_to_string(&self.output).unwrap());
        }
        if self.child.try_wait().unwrap().is_none() {
            self.interrupt();
        }
    }
}

#[test]
fn a_new_game_runs_under_dev_through_every_kind_of_save() {
    // The page takes the port after the host's.
    let mut ports = std::iter::repeat_with(free_port);
    let port = ports.find(|port| free_port() == port + 1).unwrap();
    let project = Project::from_git();
    // On a slow machine the first build outlasts any wait.
    Module::build(&project.path("")).unwrap();
    project.edit("world.toml", "reach = 5", "reach = 0");
    let mut dev = Dev::start(&project, port);
    let said = dev.wait_for("Nothing runs yet.");
    assert!(
        said.contains("world.toml: line 18: `rules.reach`"),
        "{said}"
    );
    project.edit("world.toml", "reach = 0", "reach = 5");
    dev.wait_for("Ctrl-C stops.");
    run(&mut project.dev(free_port())).refused("cannot start a host");
    let page = |path| {
        ureq::get(&format!("http://127.0.0.1:{}/{path}", port + 1))
            .call()
            .ok()
    };
    assert_eq!(page("main.js").unwrap().content_type(), "text/javascript");
    assert!(page("..%2F.hexfall%2Ftoken").is_none());

    a_saved_hook_is_felt_in_the_stock_client(&project, &mut dev);
    faults_leave_the_last_good_module(&project, &mut dev);
    assert_eq!(dev.interrupt(), Some(0));
    TcpListener::bind(("127.0.0.1", port)).expect("the host has let its port go");

    let mut dev = Dev::start(&project, port);
    dev.wait_for(LIVE);
    data_is_cleared_only_after_a_yes(&project, &mut dev);

    let page = fs::read_to_string(programs::root().join("docs/game-rules.md")).unwrap();
    let example = page.rsplit("```rust\n").next().unwrap();
    let mut example = example.split("```").next().unwrap().to_owned();
    if !programs::host_is_v2() {
        example = example.replace("ctx.sender()", "ctx.sender");
    }
    drop(dev);
    fs::write(project.path("src/lib.rs"), example).unwrap();
    let module = Module::build(&project.path("")).unwrap();
    play_the_manuals_example(&Database::of_game(&module.wasm));
}

fn a_saved_hook_is_felt_in_the_stock_client(project: &Project, dev: &mut Dev) {
    let owner = dev.owner();
    wait_for("the world", || {
        (dev.sql("SELECT * FROM world_status WHERE phase = 'ready'")).pop()
    });
    let call = |client: &Client, reducer, args| client.call(reducer, &args).unwrap();
    call(
        &owner,
        "fill_blocks",
        json!([0, 5, 99, 5, 15, 99, 15, "grass"]),
    );
    let [ann, bob] = ["Ann", "Bob"].map(|name| {
        let (player, identity) = Client::fresh(&dev.url, "hexfall").unwrap();
        call(&player, "join", json!([name]));
        let place = json!([[format!("0x{identity}")], 0, 10, 100, 10]);
        call(&owner, "teleport", place);
        player
    });
    call(&ann, "claim_land", json!([]));

    let mut play = programs::hexfall();
    play.args(["play", "--server", &dev.url, "--token", bob.token()]);
    let mut client = Pty::spawn(&play, 80, 16);
    client.wait_for_text("? help");
    client.press(&"\x1b[1;2B".repeat(3));
    client.wait_for_text("f dig");
    client.press("f");
    client.wait_for_text("somebody has claimed this land");
    project.edit("src/lib.rs", "somebody has claimed this land", "keep out");
    dev.wait_for(LIVE);
    client.wait_for_text("f dig");
    client.press("f");
    client.wait_for_text("keep out");
}

fn faults_leave_the_last_good_module(project: &Project, dev: &mut Dev) {
    project.edit("src/lib.rs", "struct MyGame;", "struct MyGame");
    assert!(dev.wait_for(RUNS_ON).contains("src/lib.rs:"));
    project.edit("world.toml", "reach = 5", "raech = 7");
    project.edit("src/lib.rs", "struct MyGame", "struct MyGame;");
    dev.wait_for("did you mean `reach`?");
    dev.wait_for(RUNS_ON);
    assert_eq!(dev.reach(), 5);

    project.edit("world.toml", "raech", "reach");
    assert!(!dev.wait_for(LIVE).contains(QUESTION));
    assert_eq!(dev.reach(), 7);
}

fn data_is_cleared_only_after_a_yes(project: &Project, dev: &mut Dev) {
    let players = |dev: &Dev| dev.sql("SELECT * FROM player").len();
    dev.answer("y");
    project.edit(
        "src/lib.rs",
        "    chunk_id: i64,",
        "    chunk_id: i64,\n    rent: u8,",
    );
    project.edit(
        "src/lib.rs",
        "{ chunk_id, owner }",
        "{ chunk_id, owner, rent: 0 }",
    );
    dev.wait_for("cannot change or go");
    dev.wait_for(QUESTION);
    dev.answer("");
    dev.wait_for("The data stays.");
    assert_eq!(players(dev), 2);

    let sea = image::GrayImage::from_fn(8, 8, |x, _| [if x < 4 { 200 } else { 0 }].into());
    sea.save(project.path("heights.png")).unwrap();
    project.edit("src/lib.rs", "    rent: u8,\n", "");
    project.edit("src/lib.rs", ", rent: 0", "");
    project.edit(
        "world.toml",
        "[land]",
        "[land]\nheight_map = './heights.png'",
    );
    dev.wait_for("the module does not include it");
    project.edit(
        "src/lib.rs",
        r#""world.toml""#,
        r#""world.toml", "heights.png""#,
    );
    dev.wait_for("a live world cannot take this change");
    dev.wait_for(QUESTION);
    assert_eq!(players(dev), 2);
    dev.answer("y");
    dev.wait_for(LIVE);
    assert_eq!(players(dev), 0);
    let stored = dev.sql("SELECT toml FROM world_definition").remove(0);
    assert!(stored["toml"].as_str().unwrap().contains("data:image/png"));
}

#[test]
fn dev_says_what_it_lacks() {
    let folder = TempDir::new().unwrap();
    let dev = || {
        let mut command = programs::hexfall();
        command.arg("dev").current_dir(&folder).env_clear();
        run(command
            .env("HOME", folder.path())
            .env("PATH", folder.path()))
    };
    dev().refused("run this in a game's folder");
    fs::write(folder.path().join("Cargo.toml"), "").unwrap();
    dev().refused("Get it from https://spacetimedb.com/install");
    assert!(!folder.path().join(".hexfall").exists());
}

fn play_the_manuals_example(db: &Database) {
    db.define("garden", &garden::definition(BRISK));
    db.generate(0, "garden", 1, 2, 2);
    let ann = db.join("Ann");
    let boulder = garden::nearest(db, BOULDER);
    db.owner().must("harvest_resource", json!([boulder.id, 39]));
    assert_eq!(db.owner().items(), "39 stone");
    db.owner().must("harvest_resource", json!([boulder.id, 1]));
    assert_eq!(db.owner().items(), "1 medal, 40 stone");

    let cave = beside(db.start_of(0), 9, -20);
    db.fill(cave, cave.above(), "air");
    db.teleport(&ann, cave);
    ann.refused("dig", at(beside(cave, 1, 0)), "it is too dark to dig");
    ann.refused("light_flare", json!([]), "need 1 of \"wood\"");
    db.give(&ann, "wood", 2);
    ann.must("light_flare", json!([]));
    ann.refused("light_flare", json!([]), "a flare cannot burn in torch");
    ann.must("dig", at(beside(cave, 1, 0)));
    assert_eq!(ann.items(), "1 stone, 1 wood");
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

    let project = Project::new(programs::root().to_str().unwrap());
    let version = env!("CARGO_PKG_VERSION");
    for folder in ["library", "testing"] {
        let path = programs::root().join("server-module").join(folder);
        let (old, new) = (format!("path = {path:?}"), format!("version = {version:?}"));
        project.edit("Cargo.toml", &old, &new);
    }
    let mut patch = "[patch.crates-io]\n".to_owned();
    for path in fs::read_dir(&crates).unwrap().map(|it| it.unwrap().path()) {
        let folder = path.file_name().unwrap().to_str().unwrap();
        let name = folder.strip_suffix(&format!("-{version}")).unwrap();
        patch += &format!("{name}.path = {path:?}\n");
    }
    project.edit("Cargo.toml", "[workspace]", &(patch + "[workspace]"));

    let db = Database::on_a_new_host("my-isle");
    let mut cli = programs::with_tools(
        r#"cd "$1" && unset CARGO_TARGET_DIR && with_wasm_toolchain "${@:2}""#,
    );
    cli.arg(project.path(""));
    cli.arg(programs::spacetime_dir().join("spacetimedb-cli"));
    cli.arg("--config-path").arg(db.cli_config());
    run(cli.args(["publish", "-y", "-s", &db.host().url(), db.name()])).success();
    db.wait_until_ready(0);
    db.join("Ann").must("claim_land", json!([]));
    assert_eq!(db.count("claim"), 1);
}
