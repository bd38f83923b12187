//! Commands, who hears a line, and panels.

use hexfall_sim::{Command, Hooks, Panel, Press, Result, Sim, Store, Target};

use crate::garden::{FIELD, Garden, Memory, beside};

/// Tells a player what it has been given. Only Bob hears a line that starts with `psst`.
struct Echo;

impl Hooks<Memory> for Echo {
    fn on_command(&self, sim: &Sim<Memory>, by: &'static str, name: &str, rest: &str) -> Result {
        sim.tell(by, &format!("{name}|{rest}"))
    }

    fn audience(
        &self,
        _: &Sim<Memory>,
        _: &'static str,
        text: &str,
    ) -> Result<Option<Vec<&'static str>>> {
        Ok(text
            .starts_with("psst")
            .then(|| vec!["bob", "bob", "nobody"]))
    }

    fn on_press(&self, sim: &Sim<Memory>, press: &Press<&'static str>) -> Result {
        sim.tell(
            press.by,
            &format!("{}|{}", press.button, press.field("name")),
        )
    }
}

fn inn() -> Garden {
    let mut garden = Garden::field_with("rules.actions_per_second = 1000", &["ann", "bob", "cy"]);
    garden.hooks = Box::new(Echo);
    garden
}

fn heard(garden: &Garden, by: Option<&'static str>) -> Vec<String> {
    let lines = garden.store.lines(by).into_iter();
    lines.map(|line| line.text).collect()
}

fn register() -> Panel {
    let panel = Panel::new("inn", "The inn").text("<b>Welcome</b>");
    panel.field("name", "Name", "guest").button("rest", "Rest")
}

fn press(panel: &str, button: &str, fields: &[(&str, &str)]) -> Command {
    Command::Press {
        panel: panel.to_owned(),
        button: button.to_owned(),
        fields: Vec::from_iter(fields.iter().map(|&(a, b)| (a.into(), b.into()))),
    }
}

#[test]
fn a_command_reaches_the_game_and_nobody_else_whatever_the_game_does() {
    let mut garden = inn();
    garden.must("ann", Command::Say("  /Party   join  4711 ".to_owned()));
    assert_eq!(heard(&garden, Some("ann")), ["party|join  4711"]);
    garden.hooks = Box::new(hexfall_sim::NoHooks);
    garden.must("ann", Command::Say("/party 4711".to_owned()));
    assert!(heard(&garden, None).is_empty() && heard(&garden, Some("bob")).is_empty());
}

#[test]
fn the_game_chooses_who_hears_a_line_and_it_goes_with_its_speaker() {
    let garden = inn();
    garden.must("ann", Command::Say("psst, over here".to_owned()));
    garden.must("cy", Command::Say("hello".to_owned()));
    let counts = || ["ann", "bob", "cy"].map(|id| heard(&garden, Some(id)).len());
    assert_eq!(
        (counts(), heard(&garden, None)),
        ([1, 1, 0], vec!["hello".to_owned()])
    );
    assert!(garden.arrange(|sim| Ok(sim.remove_lines_of("ann"))));
    assert_eq!(counts(), [0; 3]);
}

#[test]
fn what_one_speaker_has_left_with_a_crowd_goes_in_slices() {
    let crowd = Vec::from_iter((0..59).map(|number| &*format!("p{number}").leak()));
    let mut garden = Garden::field(&[&crowd[..], &["ann"]].concat());
    for _ in 0..20 {
        garden.arrange(|sim| sim.say_to("ann", &crowd, "buy gold"));
        garden.wait(2.0);
    }
    let slice = || {
        let is_done = garden.arrange(|sim| Ok(sim.remove_lines_of("ann")));
        (is_done, garden.store.asides_by("ann", usize::MAX).len())
    };
    assert_eq!([slice(), slice()], [(false, 200), (true, 0)]);
}

#[test]
fn a_press_counts_only_from_the_panel_that_is_open_for_that_player() {
    let garden = inn();
    garden.arrange(|sim| sim.show_panel("ann", register()));
    for (player, command) in [
        ("bob", press("inn", "rest", &[])),
        ("ann", press("shop", "rest", &[])),
        ("ann", press("inn", "rob", &[])),
        ("ann", press("inn", "name", &[])),
        ("ann", press("inn", "rest", &[("purse", "9")])),
    ] {
        assert_eq!(garden.refusal(player, command), "that is not open any more");
    }
    for text in ["x".repeat(121), "\u{1b}[2J".to_owned()] {
        let refusal = garden.refusal("ann", press("inn", "rest", &[("name", &text)]));
        assert!(refusal.contains("a field's text"), "{refusal}");
    }
    garden.must("ann", Command::Close("shop".to_owned()));
    garden.must("ann", press("inn", "rest", &[]));
    garden.must("ann", press("inn", "rest", &[("name", " Änn ")]));
    assert_eq!(heard(&garden, Some("ann")), ["rest|guest", "rest|Änn"]);
    garden.must("ann", Command::Close("inn".to_owned()));
    assert!(garden.run("ann", press("inn", "rest", &[])).is_err());
}

#[test]
fn a_panel_that_is_beside_something_works_only_there() {
    let garden = inn();
    let panel = register().beside(Target::Block(FIELD.below()));
    garden.arrange(|sim| sim.show_panel("ann", panel));
    garden.must("ann", press("inn", "rest", &[]));
    garden.stand("ann", beside(FIELD, 9, 0));
    assert!(garden.run("ann", press("inn", "rest", &[])).is_err());
}

#[test]
fn a_panel_or_a_note_past_a_limit_is_refused_with_the_cause() {
    let garden = inn();
    let many = |count, add: fn(Panel, &str) -> Panel| {
        (0..count).fold(register(), |panel, number: u32| {
            add(panel, &number.to_string())
        })
    };
    for (panel, cause) in [
        (many(126, Panel::text), "a panel's parts"),
        (
            many(8, |panel, name| panel.field(name, name, "")),
            "a panel's fields",
        ),
        (
            register().button("name", "Again"),
            "two buttons or fields named",
        ),
        (register().text(&"x".repeat(241)), "a panel's text"),
        (Panel::new("", "A false chest"), "a panel's name"),
    ] {
        let refusal = garden.attempt(|sim| sim.show_panel("ann", panel));
        let refusal = refusal.unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    garden.arrange(|sim| sim.show_panel("ann", many(125, Panel::text)));
    garden.arrange(|sim| sim.set_notes("ann", &["note"; 8]));
    assert!(
        garden
            .attempt(|sim| sim.set_notes("ann", &["note"; 9]))
            .is_err()
    );
}

#[test]
fn a_line_that_the_game_has_a_player_say_is_held_to_the_chats_rate() {
    let garden = inn();
    let said = (0..20).filter(|_| {
        garden
            .attempt(|sim| sim.say_to("ann", &["bob"], "spam"))
            .is_ok()
    });
    assert_eq!(said.count(), 5);
}
