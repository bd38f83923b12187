use hexfall_sim::{Command, MAX_ITEMS, Recipe, Refusal};

use crate::garden::Garden;

fn craft(item: &str) -> Command {
    Command::Craft(item.to_owned())
}

#[test]
fn a_craft_takes_all_of_its_ingredients_or_none() {
    let garden = Garden::with(&["ann"]);
    garden.arrange(|sim| {
        sim.set_recipes(vec![Recipe::new("glass", 2, &[("sand", 2), ("wood", 1)])])?;
        sim.give_items("ann", "sand", 3)
    });
    assert_eq!(
        garden.refusal("ann", craft("glass")),
        r#"you need 1 of "wood" and have 0"#
    );
    assert_eq!(garden.items("ann"), "3 sand");
    garden.arrange(|sim| sim.give_items("ann", "wood", 1));
    garden.must("ann", craft("glass"));
    assert_eq!(garden.items("ann"), "2 glass, 1 sand");
    assert_eq!(
        garden.refusal("ann", craft("a\nb")),
        r#"no recipe makes "a\nb"; there are glass"#
    );
}

#[test]
fn recipes_that_clash_or_make_nothing_are_refused() {
    let garden = Garden::with(&[]);
    let set = |recipes| {
        garden
            .attempt(|sim| sim.set_recipes(recipes))
            .unwrap_err()
            .to_string()
    };
    let twice = vec![Recipe::new("mud", 1, &[]); 2];
    assert_eq!(
        set(twice),
        r#"two recipes make "mud"; an item has one at most"#
    );
    assert_eq!(
        set(vec![Recipe::new("mud", 0, &[])]),
        "what a recipe makes must be at least 1"
    );
}

#[test]
fn an_inventory_stops_at_what_javascript_can_count() {
    let garden = Garden::with(&[]);
    garden.arrange(|sim| sim.give_items("ann", "sand", MAX_ITEMS));
    for amount in [1, u64::MAX] {
        let (item, held) = ("sand".to_owned(), MAX_ITEMS);
        let refusal = garden.attempt(|sim| sim.give_items("ann", "sand", amount));
        assert_eq!(refusal, Err(Refusal::TooManyItems { item, held }));
    }
}

#[test]
fn many_crafts_are_one_action_and_are_made_whole_or_not_at_all() {
    let garden = Garden::with(&["ann"]);
    garden.arrange(|sim| {
        sim.add_recipe(Recipe::new("planks", 4, &[("wood", 1)]))?;
        sim.give_items("ann", "wood", 12)
    });
    let craft = |times| {
        garden.run(
            "ann",
            Command::CraftMany {
                item: "planks".into(),
                times,
            },
        )
    };
    let words = [13, 65].map(|times| craft(times).unwrap_err().in_plain_words());
    assert_eq!(
        words,
        [
            "you need 1 wood, and have 0",
            "the times to craft must be at most 64, not 65"
        ]
    );
    assert_eq!(
        (craft(12), garden.items("ann").as_str()),
        (Ok(()), "48 planks")
    );
}
