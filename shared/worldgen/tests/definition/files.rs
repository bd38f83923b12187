//! `extends` with a file.

use crate::{pictures, with_files};

const BASE: &[u8] =
    b"extends = 'flat'\nrules.reach = 7\n[[blocks]]\nid = 100\nname = 'jade'\nlight = 3";

#[test]
fn a_file_is_laid_over_the_files_that_it_extends() {
    let middle =
        b"extends = 'base.toml'\nrules.speed = 9\n[[blocks]]\nname = 'jade'\nsolid = false";
    let files = [
        ("common/middle.toml", &middle[..]),
        ("common/base.toml", BASE),
    ];
    let definition =
        with_files("extends = 'common\\middle.toml'\nrules.reach = 8", &files).unwrap();
    let jade = definition.block_named("jade").unwrap();
    assert_eq!(
        (
            definition.rules().reach,
            definition.rules().speed,
            jade.light,
            jade.solid
        ),
        (8, 9.0, 3, false)
    );
}

#[test]
fn a_picture_is_found_from_the_file_that_names_it() {
    let png = pictures::grey(3, 2, |_, _| u16::MAX);
    let files = [
        (
            "maps/a.toml",
            &b"extends = 'flat'\nland.height_map = 'h.png'"[..],
        ),
        ("maps/h.png", &png),
    ];
    let definition = with_files("extends = 'maps/a.toml'", &files).unwrap();
    assert_eq!(
        definition.land().height_map.as_ref().unwrap().size(),
        (3, 2)
    );
}

#[test]
fn roads_are_added_to_those_of_the_file_below() {
    let places = "[[places]]\nname = 'a'\nat = [0, 0]\n[[places]]\nname = 'b'\nat = [1, 1]\n";
    let base = format!("extends = 'flat'\n{places}[[roads]]\nfrom = 'a'\nto = 'b'");
    let text =
        "extends = 'a.toml'\n[[places]]\nname = 'c'\nat = [0, 1]\n[[roads]]\nfrom = 'b'\nto = 'c'";
    let definition = with_files(text, &[("a.toml", base.as_bytes())]).unwrap();
    assert_eq!(
        Vec::from_iter(definition.roads().iter().map(|road| &road.to)),
        ["b", "c"]
    );
}

#[test]
fn a_fault_names_the_file_that_has_it() {
    let refusal =
        |base: &[u8]| with_files("# mine\nextends = 'a.toml'", &[("a.toml", base)]).unwrap_err();
    assert_eq!(
        refusal(b"extends = 'flat'\n\nrules.reach = 0"),
        "in a.toml: line 3: `rules.reach`: must be a whole number from 1 to 32, not 0"
    );
    assert!(refusal(b"\n[oops").starts_with("in a.toml: line 2: not valid TOML"));
    assert_eq!(
        refusal(b"extends = 'b.toml'"),
        "in a.toml: line 1: `extends`: cannot use \"b.toml\": no such file"
    );
    assert_eq!(
        refusal(b"\xff"),
        "line 2: `extends`: cannot use \"a.toml\": line 1: not UTF-8 text; save the file as UTF-8"
    );
}

#[test]
fn a_loop_of_files_is_refused_by_whatever_paths_it_goes() {
    let files = [
        ("a.toml", &b"extends = 'b.toml'"[..]),
        ("b.toml", b"extends = './a.toml'"),
        ("./a.toml", b"extends = 'b.toml'"),
    ];
    assert_eq!(
        with_files("extends = 'a.toml'", &files).unwrap_err(),
        "in b.toml: line 1: `extends`: the files form a loop: a.toml extends b.toml extends a.toml"
    );
    let error = with_files("extends = 'a.toml'", &[("a.toml", b"extends = 'a.toml'")]).unwrap_err();
    assert!(error.ends_with("a loop: a.toml extends a.toml"), "{error}");
}
