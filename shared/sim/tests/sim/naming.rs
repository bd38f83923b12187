//! Names and lines in any script.

use hexfall_sim::{Command, Refusal, Store, Voice, name_key};

use crate::garden::Garden;

/// What the chat shows that `id` is called, once they have joined as `name`.
fn shown(garden: &Garden, id: &'static str, name: &str) -> String {
    garden.must(id, Command::Join(name.to_owned()));
    garden.must(id, Command::Say("hello".to_owned()));
    match garden.store.lines(None).pop().unwrap().voice {
        Voice::From(_, name) => name,
        _ => String::new(),
    }
}

#[test]
fn names_that_look_alike_have_one_key() {
    let alike = [
        "Alice\u{200d}",
        "\u{410}lice",
        "AIice",
        "ALICE",
        "Ａlice",
        " Al\u{ad}ice",
        "A1ice",
    ];
    for name in alike {
        assert_eq!(name_key(name), name_key("Alice"), "{name}");
    }
    assert_eq!(name_key("Zo\u{eb}"), name_key("ZOE\u{308}"));
    for name in ["Alicia", "Alic\u{e9}", "Al ice"] {
        assert_ne!(name_key(name), name_key("Alice"), "{name}");
    }
}

#[test]
fn all_but_the_first_with_a_name_are_shown_with_their_id() {
    let garden = Garden::field(&[]);
    assert_eq!(shown(&garden, "ann", "Zoe\u{308}"), "Zo\u{eb}");
    assert_eq!(
        shown(&garden, "bob", "Zo\u{eb}\u{200d}"),
        "Zo\u{eb}\u{200d} #bob"
    );
    assert_eq!(shown(&garden, "cat", "Zo\u{eb} #bob"), "Zo\u{eb} #bob #cat");
    assert_eq!(shown(&garden, "ann", "Zo\u{eb}"), "Zo\u{eb}");
    assert_eq!(shown(&garden, "ann", "Ann"), "Ann");
    assert_eq!(shown(&garden, "bob", "Zo\u{eb}"), "Zo\u{eb}");
    assert_eq!(
        shown(&garden, "dan", &"e\u{301}".repeat(24)),
        "\u{e9}".repeat(24)
    );
}

#[test]
fn any_script_may_be_spoken_but_no_override_of_direction() {
    let garden = Garden::field(&["ann"]);
    let say = |text: &str| garden.run("ann", Command::Say(text.to_owned()));
    for line in [
        "សួស្តី\u{200b}ពិភពលោក",
        "שלום!\u{200f}",
        "می\u{200c}روم",
        "ก\u{2060}ข",
    ] {
        assert_eq!(say(line), Ok(()), "{line}");
    }
    for line in ["a\u{202e}b", "a\u{2067}b", "a\u{202b}b"] {
        assert!(
            matches!(say(line), Err(Refusal::Unprintable { .. })),
            "{line}"
        );
    }
    assert_eq!(say("\u{200b}\u{200f}"), Err(Refusal::Blank("a line")));
}

#[test]
fn a_muted_player_keeps_their_name() {
    let garden = Garden::field(&["ann"]);
    for (id, name) in [("ann", "ann"), ("bob", "Player")] {
        garden.store.set_muted(id, true);
        garden.must(id, Command::Join("buy gold".to_owned()));
        assert_eq!(garden.store.player(id).unwrap().name, name);
    }
}
