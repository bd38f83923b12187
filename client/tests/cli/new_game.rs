//! What `hexfall new-game` writes. The end-to-end tests build it.

use std::process::Command;

use toml::Table;

use crate::folder::Folder;

fn manifest(folder: &Folder, dir: &str) -> Table {
    folder.read(&format!("{dir}/Cargo.toml")).parse().unwrap()
}

/// The names of the crates that go into the module.
fn crates_of_the_module() -> Vec<String> {
    let tree = Command::new(env!("CARGO"))
        .args(["tree", "--locked", "--package=hexfall-module"])
        .args(["--prefix=none", "--edges=normal"])
        .output()
        .unwrap();
    assert!(tree.status.success(), "{tree:?}");
    let lines = String::from_utf8(tree.stdout).unwrap();
    let names = lines.lines().filter_map(|line| line.split(' ').next());
    names.map(str::to_owned).collect()
}

#[test]
fn by_default_a_game_is_on_the_checked_crates_of_spacetimedb_2() {
    let folder = Folder::new();
    folder.succeed("new-game isle");
    let dependencies = &manifest(&folder, "isle")["dependencies"];
    let ours: Table = include_str!("../../../Cargo.toml").parse().unwrap();
    let oldest = ours["workspace"]["dependencies"]["spacetimedb-2"]["version"].as_str();
    let range = format!(">={}, <=2.14.0", oldest.unwrap());
    assert_eq!(dependencies["spacetimedb"].as_str(), Some(&*range));
    folder.succeed("map isle/world.toml --size 2 -o map.png");
}

#[test]
fn a_game_on_a_path_comes_with_a_word_for_teammates() {
    let (folder, checkout) = (Folder::new(), env!("CARGO_MANIFEST_DIR"));
    std::os::unix::fs::symlink(format!("{checkout}/.."), folder.path("hexfall")).unwrap();
    let said = folder.succeed("new-game isle --hexfall hexfall");
    assert!(said.contains("A teammate must put the path"), "{said}");
    let dependencies = &manifest(&folder, "isle")["dependencies"];
    let library = dependencies["hexfall-server"]["path"].as_str().unwrap();
    assert!(library.ends_with("/server-module/library"), "{library}");
    let said = folder.succeed("new-game other --hexfall https://a.test/hexfall");
    assert!(!said.contains("teammate"), "{said}");
}

#[test]
fn a_game_has_the_build_flags_that_hexfall_is_measured_with() {
    let folder = Folder::new();
    folder.succeed("new-game isle --spacetimedb 1");
    let ours = |text: &str| text.parse::<Table>().unwrap();
    assert_eq!(
        ours(&folder.read("isle/.cargo/config.toml")),
        ours(include_str!("../../../.cargo/config.toml"))
    );
    let workspace = ours(include_str!("../../../Cargo.toml"));
    let game = manifest(&folder, "isle");
    let (mut profile, crates) = (
        workspace["profile"]["release"].clone(),
        crates_of_the_module(),
    );
    let packages = profile["package"].as_table_mut().unwrap();
    packages.retain(|package, _| crates.iter().any(|name| name == package));
    assert_eq!(game["profile"]["release"], profile);
    assert_eq!(
        game["dependencies"]["spacetimedb"],
        workspace["workspace"]["dependencies"]["spacetimedb"]
    );
}

#[test]
fn any_folder_gives_a_name_that_hosts_and_cargo_take() {
    let folder = Folder::new();
    for (dir, name) in [
        ("My_Isle!", "my-isle"),
        ("2048", "game-2048"),
        ("雨", "game"),
        ("a/b/", "b"),
    ] {
        folder.succeed(&format!("new-game {dir}"));
        let settings = folder.read(&format!("{dir}/spacetime.json"));
        let settings: serde_json::Value = serde_json::from_str(&settings).unwrap();
        assert_eq!(settings["database"], name);
        let package = &manifest(&folder, dir)["package"];
        assert_eq!(package["name"].as_str().unwrap(), format!("{name}-module"));
    }
}

#[test]
fn a_url_stays_text_and_one_for_ssh_is_put_as_cargo_wants_it() {
    let folder = Folder::new();
    let odd = "file:///a\"b\\c@NAME@";
    let urls = [
        (odd, odd),
        (
            "git@localhost:team/hexfall.git",
            "ssh://git@localhost/team/hexfall.git",
        ),
    ];
    for (dir, (given, written)) in ["a", "b"].into_iter().zip(urls) {
        folder.succeed(&format!("new-game {dir} --hexfall {given}"));
        let library = &manifest(&folder, dir)["dependencies"]["hexfall-server"];
        assert_eq!(library["git"].as_str(), Some(written));
    }
}

#[test]
fn nothing_of_the_users_is_overwritten_and_a_refusal_writes_nothing() {
    let folder = Folder::new();
    folder.write("isle/README.md", "mine");
    folder.write("isle/world.toml", "mine too");
    assert!(
        folder
            .fail("new-game isle", 1)
            .contains("isle/world.toml already exists")
    );
    assert!(
        folder
            .fail("new-game other --hexfall isle", 1)
            .contains("isle is no checkout of Hexfall")
    );
    assert!(
        folder
            .fail("new-game other --spacetimedb 3", 2)
            .contains("1, 2")
    );
    folder.write("third/src", "a file in the way");
    assert!(
        folder
            .fail("new-game third", 1)
            .contains("third/src/lib.rs")
    );
    for absent in ["isle/Cargo.toml", "other", "third/Cargo.toml"] {
        assert!(!folder.path(absent).exists(), "{absent}");
    }

    std::fs::remove_file(folder.path("isle/world.toml")).unwrap();
    folder.succeed("new-game isle");
    assert_eq!(folder.read("isle/README.md"), "mine");
}
