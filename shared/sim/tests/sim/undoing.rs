use hexfall_sim::{Command, HISTORY_LENGTH, Store, Timestamp, Undo};

use crate::garden::{ADMIN, BOULDER, FIELD, Garden, TREE, beside, harvest, place};

/// Undoes what `author` has changed `since` then, and gives how many slices that took.
fn undo(garden: &Garden, author: &'static str, since: Timestamp) -> usize {
    let (next, owed) = (garden.store.changes_made(), Vec::new());
    let slice = |undo: &Undo<_>| garden.arrange(|sim| sim.undo(undo.clone()));
    std::iter::successors(
        Some(Undo {
            author,
            since,
            next,
            owed,
        }),
        slice,
    )
    .count()
}

#[test]
fn an_undo_puts_back_blocks_light_and_items_in_slices() {
    let mut garden = Garden::field(&["ann"]);
    garden.arrange(|sim| sim.give_items("ann", "torch", 10));
    let (before, since) = (garden.rows(), garden.now);
    for _ in 0..10 {
        let ground = garden.feet("ann").below();
        garden.must("ann", Command::Dig(ground));
        garden.must("ann", Command::Dig(beside(ground, 1, 0)));
        garden.must("ann", place(beside(ground, 1, 0), "torch"));
        garden.wait(1.0);
    }
    assert_eq!(undo(&garden, "ann", since), 3);
    assert!(garden.rows() == before);
    assert_eq!(
        (garden.items("ann").as_str(), garden.feet("ann")),
        ("10 torch", FIELD)
    );
}

#[test]
fn an_undo_leaves_older_changes_and_the_later_work_of_others() {
    let mut garden = Garden::field(&["ann", "bob"]);
    let [old, own, refilled, redug, scripted] =
        [1, 2, 3, -1, -2].map(|east| beside(FIELD, east, -1));
    garden.must("ann", Command::Dig(old));
    garden.wait(60.0);
    let since = garden.now;
    for at in [own, refilled, redug, scripted] {
        garden.must("ann", Command::Dig(at));
    }
    garden.arrange(|sim| sim.give_items("bob", "stone", 2));
    garden.must("bob", place(refilled, "stone"));
    garden.must("bob", place(redug, "stone"));
    garden.must("bob", Command::Dig(redug));
    garden.fill(scripted, scripted, "air");

    undo(&garden, "ann", since);
    let blocks = || [old, own, refilled, redug, scripted].map(|at| garden.block(at));
    assert_eq!(blocks(), ["air", "grass", "stone", "air", "air"]);
    assert_eq!(garden.items("ann"), "4 dirt");

    undo(&garden, "bob", since);
    undo(&garden, "ann", since);
    assert_eq!(blocks(), ["air", "grass", "grass", "grass", "air"]);
    assert_eq!(
        [garden.items("ann"), garden.items("bob")],
        ["2 dirt", "2 stone"]
    );
}

#[test]
fn an_undo_rebuilds_what_a_player_dug_out_of_another_players_house() {
    let garden = Garden::field(&["ann", "bob"]);
    let wall = beside(FIELD, 2, 0);
    garden.arrange(|sim| sim.give_items("bob", "stone", 1));
    garden.must("bob", place(wall, "stone"));
    garden.must("ann", Command::Dig(wall));
    undo(&garden, "ann", garden.now);
    assert_eq!([garden.block(wall), garden.items("ann")], ["stone", ""]);
}

#[test]
fn an_undo_returns_harvests_to_their_nodes_even_those_that_never_respawn() {
    let mut garden = Garden::with(&[]);
    let before = garden.rows();
    garden.must(ADMIN, harvest(garden.nearest(BOULDER), 2));
    garden.must(ADMIN, harvest(garden.nearest(TREE), 2));
    garden.must(ADMIN, harvest(garden.nearest(TREE), 4));
    undo(&garden, ADMIN, garden.now);
    assert!(garden.rows() == before);
    assert_eq!(garden.items(ADMIN), "");

    garden.must(ADMIN, harvest(garden.nearest(TREE), 1));
    garden.wait(1000.0);
    assert_eq!(
        garden.nearest(TREE).amount,
        5,
        "the first felling has no respawn left over"
    );
}

#[test]
fn the_history_forgets_what_is_past_its_length() {
    let garden = Garden::field(&["ann"]);
    let [first, second] = [1, 2].map(|east| beside(FIELD, east, -1));
    garden.must("ann", Command::Dig(first));
    while garden.store.count_change() < HISTORY_LENGTH {}
    garden.must("ann", Command::Dig(second));
    assert_eq!(
        (
            garden.store.change(1),
            garden.store.last_change_at(0, first)
        ),
        (None, None)
    );
    undo(&garden, "ann", garden.now);
    assert_eq!(
        [garden.block(first), garden.block(second)],
        ["air", "grass"]
    );
}

#[test]
fn an_undo_refunds_nothing_that_has_passed_to_another_player() {
    let mut garden = Garden::field(&["ann", "bob"]);
    let [first, second, busy] = [1, 2, -2].map(|east| beside(FIELD, east, 0));
    garden.arrange(|sim| sim.give_items("ann", "stone", 1));
    garden.arrange(|sim| sim.give_items("ann", "torch", 1));
    let since = garden.now;
    garden.must("ann", place(first, "stone"));
    // The debt has to last from one slice to the next.
    for _ in 0..10 {
        garden.must("ann", place(busy, "torch"));
        garden.must("ann", Command::Dig(busy));
        garden.wait(1.0);
    }
    garden.must("ann", Command::Dig(first));
    garden.must("ann", place(second, "stone"));
    garden.must("bob", Command::Dig(second));
    assert_eq!(undo(&garden, "ann", since), 3);
    assert_eq!(
        [garden.items("ann"), garden.items("bob")],
        ["1 torch", "1 stone"]
    );
}
