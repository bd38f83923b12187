//! A project's zip, and its files.

use std::io::{Cursor, Write};

use hexfall_project::{Files, Project};
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

fn files(entries: &[(&str, &str)]) -> Files {
    let entry = |&(path, text): &(&str, &str)| (path.to_owned(), text.as_bytes().to_vec());
    Files(entries.iter().map(entry).collect())
}

fn zip_of(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in entries {
        zip.start_file(path, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn open(bytes: Vec<u8>) -> Result<Project, String> {
    let opened = Project::from_zip(Cursor::new(bytes));
    opened.map(|it| it.0).map_err(|it| it.to_string())
}

#[test]
fn a_zip_has_each_file_where_the_text_looks_for_it_and_opens_whole() {
    let project = Project {
        text: "# é\nextends = 'parts\\base.toml'".to_owned(),
        files: files(&[
            ("base.toml", "extends = '../../far.toml'"),
            ("far.toml", "extends = 'flat'\nrules.reach = 9"),
            ("spare.png", "unused"),
        ]),
        seed: u64::MAX,
        size: "3x2".parse().unwrap(),
    };
    let bytes = project.to_zip(vec![json!({ "now": 1 })]).unwrap();
    let archive = ZipArchive::new(Cursor::new(&bytes)).unwrap();
    assert_eq!(
        Vec::from_iter(archive.file_names()),
        [
            "far.toml",
            "parts/base.toml",
            "project.json",
            "spare.png",
            "world.toml"
        ]
    );

    let (again, walk) = Project::from_zip(Cursor::new(&bytes)).unwrap();
    assert_eq!(
        (&again.text, again.seed, again.size, walk),
        (
            &project.text,
            u64::MAX,
            project.size,
            vec![json!({ "now": 1 })]
        )
    );
    assert_eq!(again.definition().unwrap().rules().reach, 9);
}

#[test]
fn a_zip_that_a_person_has_packed_again_reads_the_same() {
    let project = open(zip_of(&[
        ("__MACOSX/isle/._world.toml", "\0"),
        ("isle/.DS_Store", "\0"),
        ("isle\\world.toml", "\u{feff}extends = 'café.toml'\r\n"),
        ("isle/cafe\u{301}.toml", "extends = 'flat'"),
        ("isle/old/world.toml", ""),
        (
            "isle/project.json",
            "\u{feff}{\"seed\": \"7\", \"width\": 2, \"height\": 5}",
        ),
    ]));
    let wanted = Project {
        text: "extends = 'café.toml'\r\n".to_owned(),
        files: files(&[("café.toml", "extends = 'flat'"), ("old/world.toml", "")]),
        seed: 7,
        size: "2x5".parse().unwrap(),
    };
    assert_eq!(project, Ok(wanted));
    let alone = open(zip_of(&[("mine.toml", "# mine")])).unwrap();
    assert_eq!((&*alone.text, alone.seed), ("# mine", 42));
}

#[test]
fn a_zip_that_is_ambiguous_damaged_or_too_large_is_refused_with_the_cause() {
    let fault = |entries| open(zip_of(entries)).unwrap_err();
    assert_eq!(fault(&[("a.png", "")]), "it has no world.toml");
    assert_eq!(
        fault(&[("a.toml", ""), ("b.toml", "")]),
        "both \"a.toml\" and \"b.toml\" could be the definition; name just one world.toml"
    );
    assert_eq!(
        fault(&[
            ("world.toml", ""),
            ("project.json", r#"{"seed":"x","width":1,"height":1}"#)
        ]),
        "project.json: a seed is a whole number from 0 to 18446744073709551615"
    );

    let sound = zip_of(&[("world.toml", "extends = 'flat'")]);
    let directory = sound.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    let mut huge = sound.clone();
    huge[directory + 24..][..4].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    assert_eq!(
        open(huge).unwrap_err(),
        "it holds 1073741824 bytes; the limit is 520 MiB"
    );
    for place in 0..sound.len() {
        let mut damaged = sound.clone();
        damaged[place] ^= 0x10;
        if let Ok(project) = open(damaged) {
            assert_eq!(project.text, "extends = 'flat'", "byte {place}");
        }
    }
}

#[test]
fn a_value_names_a_file_and_a_comment_does_not() {
    let held = files(&[
        ("base.toml", "land.mask = 'mask.png'"),
        ("wolf.gltf", r#"{"images": [{"uri": "fur%20coat.png"}]}"#),
    ]);
    let text = "# height_map = \"heights.png\"\nicon = 'art\\cafe\u{301}.png'\n";
    let paths = [
        "heights.png",
        "café.png",
        "mask.png",
        "fur coat.png",
        "art.png",
    ];
    for text in [text, &format!("{text}half = [")] {
        assert_eq!(
            paths.map(held.names(text)),
            [false, true, true, true, false]
        );
    }
}
