//! The README's commands, as a user types them.

use std::fs::{self, File};
use std::net::TcpListener;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;

use hexfall::bindings::dig;
use hexfall::net::{Address, Connection};
use hexfall_e2e::{Database, Finished, free_port, programs, run, wait_until};
use tempfile::TempDir;

/// Held while a test needs the module's wasm to stay as it has just been built.
static BUILDING: Mutex<()> = Mutex::new(());

/// `scripts/NAME` on a port and data folder of its own.
fn script_on(name: &str, port: u16, data: &Path) -> Command {
    let mut command = programs::script(name);
    command
        .args(["--port", &port.to_string(), "--data"])
        .arg(data);
    command
}

/// A running `scripts/serve`.
struct Serve {
    child: Child,
    port: u16,
}

impl Serve {
    fn start(data: &Path) -> Self {
        Self::start_with(data, |_| {})
    }

    fn start_with(data: &Path, adjust: impl FnOnce(&mut Command)) -> Self {
        let _turn = BUILDING.lock();
        run(programs::script("build").arg("module")).success();
        let (port, log) = (free_port(), data.with_extension("log"));
        let output = File::create(&log).unwrap();
        let mut command = script_on("serve", port, data);
        command
            .stdin(Stdio::null())
            .stdout(output.try_clone().unwrap())
            .stderr(output);
        adjust(&mut command);
        let mut serve = Self {
            child: command.spawn().unwrap(),
            port,
        };
        wait_until("scripts/serve", || {
            let said = fs::read_to_string(&log).unwrap();
            assert_eq!(serve.child.try_wait().unwrap(), None, "{said}");
            said.contains("Hexfall is ready")
        });
        serve
    }

    fn spacetime(&self, args: &[&str]) -> Finished {
        run(programs::script("spacetime")
            .args(["--port", &self.port.to_string()])
            .args(args))
    }

    fn call(&self, words: &str) -> Finished {
        self.spacetime(
            &["call", "hexfall"]
                .into_iter()
                .chain(words.split(' '))
                .collect::<Vec<_>>(),
        )
    }

    /// The first column of a query's rows.
    fn column(&self, query: &str) -> Vec<String> {
        let table = self.spacetime(&["sql", "hexfall", query]).success();
        let rows = table.lines().skip(2).filter(|line| !line.trim().is_empty());
        rows.map(|line| line.split('|').next().unwrap().trim().to_owned())
            .collect()
    }
}

impl Drop for Serve {
    fn drop(&mut self) {
        run(Command::new("kill").arg(self.child.id().to_string()));
        self.child.wait().unwrap();
    }
}

#[test]
fn serve_and_spacetime_make_read_and_harvest_a_world_that_lasts() {
    let folder = TempDir::new().unwrap();
    let data = folder.path().join("my world");
    let serve = Serve::start(&data);
    assert_eq!(serve.column("SELECT * FROM world_status"), [""; 0]);

    serve.call("generate_world 42 8 8").success();
    wait_until("ready", || {
        serve.column("SELECT phase FROM world_status") == ["\"ready\""]
    });
    serve.call("get_chunk_data 3 4").success();
    assert_eq!(
        serve
            .column("SELECT * FROM terrain_cell WHERE chunk_id = 4004")
            .len(),
        1024
    );
    serve.call("get_chunk_data -1 4").refused("(-1, 4)");

    let second = run(&mut script_on("serve", free_port(), &data)).failure(1);
    assert!(
        second.starts_with("error: a host is already running on"),
        "{second}"
    );

    let node = &serve.column("SELECT id FROM resource_node WHERE current_amount > 5")[0];
    serve.call(&format!("harvest_resource {node} 5")).success();
    let port = serve.port;
    drop(serve);
    TcpListener::bind(("127.0.0.1", port)).expect("the host has let its port go");

    let serve = Serve::start(&data);
    assert_eq!(serve.column("SELECT amount FROM inventory"), ["5"]);
    serve.call("delete_world 0").success();
}

#[test]
fn refused_calls_cannot_grow_the_logs_past_their_limit() {
    let folder = TempDir::new().unwrap();
    let data = folder.path().join("data");
    let serve = Serve::start_with(&data, |command| {
        _ = command.env("HEXFALL_LOG_LIMIT_KB", "64");
    });
    let address = Address::new(&format!("127.0.0.1:{}", serve.port), "hexfall").unwrap();
    let mut stranger = Connection::open(&address, None).unwrap();
    for _ in 0..3000 {
        stranger.call(|call| call.dig(1, 1, 1)).unwrap_err();
    }
    let find = |size: &str| {
        let logs = ["-name", "*.log", "-not", "-path", "*/clog/*", "-size", size];
        run(Command::new("find").arg(&data).args(logs)).success()
    };
    wait_until("the logs to be cut", || find("+64k").is_empty());
    assert_ne!(find("+16k"), "", "their newer half is kept");
}

#[test]
fn a_folder_of_another_host_is_opened_only_on_request_and_after_a_backup() {
    let folder = TempDir::new().unwrap();
    let data = folder.path().join("data");
    drop(Serve::start(&data));
    let file = data.join("data/metadata.toml");
    let metadata = fs::read_to_string(&file).unwrap();
    let version = metadata
        .lines()
        .find(|line| line.starts_with("version"))
        .unwrap();
    let older = metadata.replace(version, "version = \"1.1.0\"");
    fs::write(&file, &older).unwrap();
    for name in ["serve", "play"] {
        run(&mut script_on(name, free_port(), &data)).refused("would convert it for good");
    }
    assert_eq!(fs::read_to_string(&file).unwrap(), older);

    drop(Serve::start_with(&data, |command| {
        _ = command.arg("--upgrade-host");
    }));
    let backup = fs::read_dir(data.join("backups"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    let mut tar = Command::new("tar");
    assert_eq!(
        run(tar
            .arg("-xzOf")
            .arg(backup.path())
            .arg("./data/metadata.toml"))
        .success(),
        older
    );
}

#[test]
fn play_with_no_terminal_describes_harvests_and_saves_a_picture() {
    let data = TempDir::new().unwrap();
    let mut play = script_on("play", free_port(), data.path());
    let said = run(play.env("HEXFALL_COMMAND", programs::hexfall().get_program())).success();
    let world = "World: seed 42, 32 x 32 chunks, of which 1024 are generated and lit.\n";
    assert!(said.starts_with(world), "{said}");
    assert!(said.contains("\nHarvested "), "{said}");

    let picture = fs::read(data.path().join("screenshot.png")).unwrap();
    let size = [1280u32, 720].map(u32::to_be_bytes);
    assert_eq!(
        (&picture[1..4], &picture[16..24]),
        (&b"PNG"[..], size.as_flattened())
    );
    assert!(
        picture.len() > 100_000,
        "a blank picture would be this small"
    );
}

#[test]
fn the_scripts_refuse_bad_input_and_make_nothing() {
    let folder = TempDir::new().unwrap();
    let data = folder.path().join("data");
    let port = free_port();
    let stopped = run(programs::script("spacetime").args(["--port", &port.to_string(), "list"]));
    let expected =
        format!("error: no host is running at port {port}. Start one with scripts/serve\n");
    assert_eq!(stopped.failure(1), expected);

    let _taken = TcpListener::bind(("127.0.0.1", port)).unwrap();
    for name in ["serve", "play"] {
        let refusal = run(&mut script_on(name, port, &data)).failure(1);
        assert!(
            refusal.starts_with(&format!("error: port {port} is in use.")),
            "{refusal}"
        );

        let refusal = run(&mut script_on(name, 0, &data)).failure(2);
        assert!(refusal.starts_with("error: --port takes a number from 1 to 65535, not 0\n"));

        let mut misdirected = script_on(name, free_port(), &data);
        run(misdirected.env("HEXFALL_SPACETIME_DIR", folder.path()))
            .refused("must hold spacetimedb-standalone");
    }
    let refusal = run(&mut script_on("pictures", port, &data)).failure(2);
    assert!(
        refusal.starts_with("error: it takes neither --data nor --game\n"),
        "{refusal}"
    );
    assert!(!data.exists());
}

#[test]
fn the_module_publishes_from_source() {
    let database = Database::on_a_new_host("hexfall");
    let cli = programs::spacetime_dir().join("spacetimedb-cli");
    let version = run(Command::new(&cli).arg("--version")).success();
    let url = database.host().url();

    // `local` in spacetime.json must mean this test's host, and so must the default server.
    let config = format!(
        "default_server = \"local\"\nspacetimedb_token = \"{}\"\n\n\
         [[server_configs]]\nnickname = \"local\"\nhost = \"{}\"\nprotocol = \"http\"\n",
        database.owner().token(),
        url.trim_start_matches("http://"),
    );
    fs::write(database.cli_config(), config).unwrap();

    let mut publish = programs::with_tools(r#"with_wasm_toolchain "$@""#);
    publish
        .arg(cli)
        .arg("--config-path")
        .arg(database.cli_config())
        .args(["publish", "-y"]);
    if version.contains("tool version 1.") {
        publish.args(["-p", "server-module", "hexfall"]);
    }
    let _turn = BUILDING.lock();
    run(&mut publish).success();

    database.generate(0, "flat", 1, 2, 1);
    assert_eq!(database.count("terrain_chunk"), 2);
}

#[test]
fn pruning_keeps_two_finished_snapshots_and_every_segment_that_follows_the_older() {
    let data = TempDir::new().unwrap();
    let replica = data.path().join("data/replicas/1");
    let segment = |offset: u32, kind| replica.join(format!("clog/{offset:020}.stdb.{kind}"));
    let snapshot = |offset: u32| replica.join(format!("snapshots/{offset:020}.snapshot_dir"));
    let (segments, snapshots) = ([0, 80, 190, 201, 350], [0, 100, 200, 300, 400]);
    fs::create_dir_all(replica.join("clog")).unwrap();
    for (start, taken) in segments.into_iter().zip(snapshots) {
        fs::write(segment(start, "log"), "").unwrap();
        fs::write(segment(start, "ofs"), "").unwrap();
        fs::create_dir_all(snapshot(taken)).unwrap();
    }
    fs::write(snapshot(400).with_extension("lock"), "").unwrap();

    run(programs::script("prune").arg("--data").arg(data.path())).success();
    let kept = [false, false, true, true, true];
    for kind in ["log", "ofs"] {
        assert_eq!(segments.map(|start| segment(start, kind).exists()), kept);
    }
    assert_eq!(snapshots.map(|taken| snapshot(taken).exists()), kept);
}
