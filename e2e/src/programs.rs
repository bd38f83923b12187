//! The programs under test. Each is brought up to date the first time that it is asked for.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use hexfall_testing::host::{Module, as_from_a_shell};

use crate::run;

/// The checkout.
pub fn root() -> &'static Path {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    package.parent().expect("the package lies in the checkout")
}

/// A command that runs `program` in the checkout as a shell would.
pub fn in_checkout(program: impl AsRef<Path>) -> Command {
    let mut command = as_from_a_shell(program);
    command.current_dir(root());
    command
}

/// A command that runs one of `scripts/`.
pub fn script(name: &str) -> Command {
    in_checkout(root().join("scripts").join(name))
}

/// A command that runs shell `code` with the functions of `scripts/lib/tools.sh` at hand.
pub fn with_tools(code: &str) -> Command {
    let mut command = in_checkout("bash");
    let prelude = ". scripts/lib/common.sh; . scripts/lib/tools.sh";
    command.args(["-c", &format!("{prelude}; {code}"), "bash"]);
    command
}

/// The folder with the host and the CLI: `HEXFALL_SPACETIME_DIR`, or what the scripts find.
pub fn spacetime_dir() -> &'static Path {
    static DIR: LazyLock<PathBuf> = LazyLock::new(|| {
        let find = r#"find_spacetime; printf %s "$HEXFALL_SPACETIME_DIR""#;
        run(&mut with_tools(find)).success().into()
    });
    &DIR
}

/// The module's wasm.
pub fn module() -> &'static Path {
    static WASM: LazyLock<PathBuf> = LazyLock::new(|| {
        run(script("build").arg("module")).success();
        let built = root().join("target/wasm32-unknown-unknown/release/hexfall_module.wasm");
        // A test that has the CLI build the module may put another build in that place.
        let copy = built.with_file_name("tested_module.wasm");
        fs::copy(built, &copy).expect("the module is copied");
        copy
    });
    &WASM
}

/// The wasm of the game in a folder of the checkout, as `hexfall dev` builds it.
pub fn game(folder: &str) -> PathBuf {
    let built = Module::build(&root().join(folder));
    built.expect("the game builds").wasm
}

/// That of `e2e/test-game`. A benchmark gets the optimised one.
pub fn test_game() -> &'static Path {
    static WASM: LazyLock<PathBuf> = LazyLock::new(|| {
        if cfg!(debug_assertions) {
            return game("e2e/test-game");
        }
        run(&mut with_tools("build_wasm hexfall-test-game")).success();
        root().join("target/wasm32-unknown-unknown/release/hexfall_test_game.wasm")
    });
    &WASM
}

/// Whether the host is a 2.x one.
pub fn host_is_v2() -> bool {
    let mut cli = Command::new(spacetime_dir().join("spacetimedb-cli"));
    run(cli.arg("--version"))
        .success()
        .contains("tool version 2.")
}

/// The `hexfall` command, in this program's own profile, without the user's token.
pub fn hexfall() -> Command {
    static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
        if cfg!(debug_assertions) {
            // Naming a test gives the dependencies the features they have under `cargo test`, so
            // that they are not built twice.
            let build = ["build", "--workspace", "--bin", "hexfall", "--test", "cli"];
            run(in_checkout(env!("CARGO")).args(build)).success();
        } else {
            run(script("build").arg("client")).success();
        }
        let own = env::current_exe().expect("a running program has a path");
        // This program is target/PROFILE/deps/NAME or target/PROFILE/examples/NAME.
        own.ancestors().nth(2).expect("a profile").join("hexfall")
    });
    let mut command = as_from_a_shell(&*PROGRAM);
    command.env_remove("HEXFALL_TOKEN");
    command
}

/// The TypeScript example, without the user's token. Its packages are installed if they are missing.
pub fn typescript_example() -> Command {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        let folder = root().join("examples/typescript");
        if !folder.join("node_modules/hexfall").exists() {
            run(script("build").arg("web")).success();
            let install = ["ci", "--ignore-scripts"];
            run(Command::new("npm").args(install).current_dir(&folder)).success();
        }
        folder
    });
    let mut command = Command::new("npm");
    command
        .args(["start", "--silent", "--"])
        .current_dir(&*FOLDER)
        .env_remove("HEXFALL_TOKEN");
    command
}
