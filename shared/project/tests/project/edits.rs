//! Changes to a text.

use hexfall_project::{Edit, Entry};
use hexfall_worldgen::Definition;
use hexfall_worldgen::definition::{PRESET_NAMES, preset_source};

fn place(name: &str, at: [f64; 2]) -> Edit {
    let (name, structure) = (name.to_owned(), None);
    Edit::Place {
        name,
        at,
        structure,
    }
}

fn road(from: &str, to: &str) -> Edit {
    Edit::Road(from.to_owned(), to.to_owned())
}

#[test]
fn what_is_added_follows_all_the_text_and_its_comments() {
    let text = "extends = 'flat'\n\n[[places]] # first\nname = 'A'\nat = [0.1, 0.1]\n\n[rules]\n# reach = 3\n";
    let edits = [place("B \"2\"", [0.123_456, 2.0]), road("A", "B \"2\"")];
    let edited = (edits.iter()).fold(text.to_owned(), |text, edit| edit.apply(&text).unwrap());
    let added = "\n[[places]]\nname = 'B \"2\"'\nat = [0.1235, 1.0]\n\n[[roads]]\nfrom = \"A\"\nto = 'B \"2\"'\n";
    assert_eq!(edited, format!("{text}{added}"));
}

#[test]
fn a_change_touches_only_its_value_in_any_form_of_table() {
    let start = |is_near| Edit::Start {
        at: [0.5, 0.25],
        is_near,
    };
    let heights = || Edit::HeightMap("h.png".to_owned());
    for (before, edit, after) in [
        (
            "[[places]]\nname = 'cafe\u{301}'\nat = [ # here\n  0, # x\n  0,\n] # mine\n",
            place("café", [0.5, 0.25]),
            "[[places]]\nname = 'cafe\u{301}'\nat = [ # here\n  0.5, # x\n  0.25,\n] # mine\n",
        ),
        (
            "places = [\n    { name = 'A', at = [0, 0] }, # one\n]\n",
            place("B", [0.5, 0.25]),
            "places = [\n    { name = 'A', at = [0, 0] }, # one\n    { name = \"B\", at = [0.5, 0.25] },\n]\n",
        ),
        (
            "[zones]\n# why\nstart_near = [0, 0] # coast\n",
            start(true),
            "[zones]\n# why\nstart_at = [0.5, 0.25] # coast\n",
        ),
        (
            "zones.start_at = 'A' # town\n",
            start(false),
            "zones.start_at = [0.5, 0.25] # town\n",
        ),
        (
            "extends = 'base.toml'\n",
            start(true),
            "extends = 'base.toml'\ndiscard = [\"zones.start_near\"]\n\n[zones]\nstart_at = [0.5, 0.25]\n",
        ),
        (
            "land = { outline = 1 }\n",
            heights(),
            "land = { outline = 1, height_map = \"h.png\" }\n",
        ),
        (
            "land.outline = 1\n",
            heights(),
            "land.outline = 1\nland.height_map = \"h.png\"\n",
        ),
        (
            "[land]\n# height_map = \"h.png\"\n[rules]\n",
            heights(),
            "[land]\nheight_map = \"h.png\"\n# height_map = \"h.png\"\n[rules]\n",
        ),
    ] {
        assert_eq!(edit.apply(before).unwrap(), after);
    }
}

#[test]
fn every_preset_takes_places_a_road_and_a_start_and_keeps_its_lines() {
    for name in PRESET_NAMES {
        let text = preset_source(name).unwrap();
        let start = Edit::Start {
            at: [0.5, 0.5],
            is_near: false,
        };
        let edits = [
            place("A", [0.1, 0.2]),
            place("B", [0.3, 0.4]),
            road("A", "B"),
            start,
        ];
        let edited = (edits.iter()).fold(text.clone(), |text, edit| edit.apply(&text).unwrap());
        let definition = Definition::from_toml(&edited).unwrap();
        assert_eq!(
            (definition.places()[1].at, definition.roads().len()),
            ([0.3, 0.4], 1)
        );
        let mut lines = edited.lines();
        assert!(
            text.lines().all(|old| lines.any(|new| new == old)),
            "{name}"
        );
    }
}

#[test]
fn a_text_of_the_wrong_shape_is_refused() {
    let fault = |text| place("A", [0.0; 2]).apply(text).unwrap_err().to_string();
    assert_eq!(
        fault("places = "),
        "the text is not TOML, so mend its mistake first"
    );
    assert_eq!(
        fault("places = 3"),
        "`places` has a mistake, so mend that first"
    );
}

#[test]
fn an_entry_has_a_line_and_goes_with_all_that_refers_to_it() {
    let text = "extends = 'flat'\nzones.start_at = 'B'\nroads = [{ from = 'A', to = 'B' }]\n\
                [[places]]\nname = 'A'\nat = [0, 0]\n[[places]]\nname = 'B'\nat = [1, 1]";
    let (place, road) = (
        Entry::Place("B".to_owned()),
        Entry::Road("A".to_owned(), "B".to_owned()),
    );
    let entries = [&Entry::Start, &road, &place, &Entry::Place("C".to_owned())];
    assert_eq!(
        entries.map(|it| it.line_in(text)),
        [Some(2), Some(3), Some(9), None]
    );

    let resolved = Definition::from_toml(text).unwrap().to_toml();
    let left = entries.map(|entry| {
        let rest = Definition::from_resolved(entry.removed_from(&resolved).unwrap()).unwrap();
        (
            rest.places().len(),
            rest.roads().len(),
            rest.zones().start_at.is_some(),
        )
    });
    assert_eq!(
        left,
        [(2, 1, false), (2, 0, true), (1, 0, false), (2, 1, true)]
    );
}
