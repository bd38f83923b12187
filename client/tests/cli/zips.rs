//! A zip from the studio, wherever a definition is taken.

use std::fs;

use hexfall_project::{Files, Project};

use crate::folder::Folder;

const HEIGHTS: &[u8] = include_bytes!("../../../examples/new-zealand/heights.png");

#[test]
fn each_command_takes_a_zip_with_its_files_seed_and_size() {
    let folder = Folder::new();
    let project = Project {
        text: "extends = 'default'\nland.height_map = 'maps/heights.png'".to_owned(),
        files: Files([("heights.png".to_owned(), HEIGHTS.to_vec())].into()),
        seed: u64::MAX,
        size: "3x4".parse().unwrap(),
    };
    folder.write("isle.ZIP", project.to_zip(Vec::new()).unwrap());
    folder.write("world.toml", &project.text);
    folder.write("maps/heights.png", HEIGHTS);
    let own = format!("world.toml --seed {} --size 3x4", u64::MAX);

    for (command, rest, file) in [
        ("map", "--pixels 64 -o out.png", "out.png"),
        (
            "screenshot",
            "--resolution 32x32 --rain 0 -o out.png",
            "out.png",
        ),
        ("export", "-o out.glb", "out.glb"),
    ] {
        let made = |world: &str| {
            folder.succeed(&format!("{command} {world} {rest}"));
            fs::read(folder.path(file)).unwrap()
        };
        assert!(made("isle.ZIP") == made(&own), "{command}");
    }
    let checked = |world: &str| folder.succeed(&format!("check {world} --json"));
    assert_eq!(checked("isle.ZIP"), checked(&own));
    assert_eq!(
        checked("isle.ZIP --seed 7"),
        checked("world.toml --seed 7 --size 3x4")
    );
}

#[test]
fn a_zip_that_cannot_be_used_says_why() {
    let folder = Folder::new();
    let project = Project {
        text: "extends = 'flat'\nland.height_map = 'lost.png'".to_owned(),
        files: Files::default(),
        seed: 1,
        size: "1".parse().unwrap(),
    };
    folder.write("lacking.zip", project.to_zip(Vec::new()).unwrap());
    folder.write("text.zip", "extends = 'flat'");

    assert_eq!(
        folder.fail("check lacking.zip", 1),
        "error: lacking.zip: line 2: `land.height_map`: cannot use \"lost.png\": the project has no such file\n"
    );
    let refusal = folder.fail("check text.zip", 1);
    assert!(
        refusal.starts_with("error: text.zip: it cannot be read as a zip"),
        "{refusal}"
    );
}
