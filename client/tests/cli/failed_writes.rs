//! What a command leaves behind when the disk takes no more.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::folder::Folder;

/// Every file under `folder`, hidden ones too.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for path in fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        match fs::read(&path) {
            Ok(bytes) => drop(files.insert(path, bytes)),
            Err(_) => files.extend(contents(&path)),
        }
    }
    files
}

#[test]
fn a_write_that_fails_is_an_error_and_leaves_what_was_there() {
    let folder = Folder::new();
    let replacing = [
        "export --size 2 -o out",
        "map --size 2",
        "screenshot --size 2 --resolution 64x64",
    ];
    for command in replacing {
        folder.succeed(command);
    }
    folder.write("out/notes.txt", "mine");
    let before = contents(&folder.path(""));

    let changed = replacing.map(|command| format!("{command} --seed 7"));
    for command in changed
        .iter()
        .map(String::as_str)
        .chain(["new", "new-game isle"])
    {
        let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {command}");
        let output = Command::new("bash")
            .args(["-c", &script, env!("CARGO_BIN_EXE_hexfall")])
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            (output.status.code(), output.stdout.len()),
            (Some(1), 0),
            "{command}"
        );
        assert!(
            error.starts_with("error: cannot write"),
            "{command}: {error}"
        );
        assert!(
            contents(&folder.path("")) == before,
            "{command} changed a file"
        );
    }
}

#[test]
fn an_export_that_is_killed_leaves_the_older_one_whole() {
    let folder = Folder::new();
    folder.succeed("export --size 2 -o out");
    let before = contents(&folder.path("out"));
    let mut export = Command::new(env!("CARGO_BIN_EXE_hexfall"));
    export
        .args(["export", "--size", "64", "-o"])
        .arg(folder.path("out"));
    let mut child = export.spawn().unwrap();
    while !folder.path("out/.hexfall-draft/resources.json").exists() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(
        before
            .iter()
            .all(|(path, bytes)| fs::read(path).unwrap() == *bytes)
    );

    folder.succeed("export --size 2 -o out");
    assert!(contents(&folder.path("out")) == before);
}
