//! Sessions that cross, and what the owner does to a game of several databases.

use hexfall_e2e::{Database, Pty, Traveller, programs, run, wait_until};
use hexfall_play::Standing;
use hexfall_sim::Command;
use serde_json::json;

use super::{KIT, assert_only_in, be_refused, set_fault, start, travel};

#[test]
fn a_player_crosses_whole_is_found_from_any_database_and_is_turned_back_with_the_reason() {
    let cluster = start(&[0, 0, 1]);
    let who = cluster[0].stranger();
    who.at(&cluster[2])
        .refused("join", json!([KIT]), "your player is in another");
    let mut kit = Traveller::playing(&cluster[2], &who, KIT);
    assert_only_in(&cluster, &who, 0, "7 gem", 1);
    let offered = kit.session.state().destinations().into_iter();
    assert_eq!(Vec::from_iter(offered.map(|it| it.dimension)), [0, 1, 2]);
    who.must(
        "probe",
        json!(["teleport 20 8 20; meter health 3; speed 2"]),
    );
    cluster[0].owner().must("mute", json!([who.identity()]));
    let powers = |it: &Traveller| it.session.state().me.as_ref().unwrap().walker.powers;
    kit.until("the meter", |it| it.session.state().meters.len() == 1);
    let before = powers(&kit);

    travel(&mut kit, 2);
    assert_only_in(&cluster, &who, 2, "7 gem", 1);
    assert_eq!(
        (who.at(&cluster[2]).meter("health"), who.meter("health")),
        (Some(3), None)
    );
    assert_eq!(powers(&kit), before);
    assert_eq!(
        who.at(&cluster[2]).say("hello"),
        Err("an admin has muted you".to_owned())
    );
    who.refused("join", json!([KIT]), "your player is in another");

    who.at(&cluster[2]).must("probe", json!(["send 1"]));
    kit.until("the game to send them", |it| it.dimension() == Some(1));
    drop(kit);
    let mut kit = Traveller::open(&cluster[0], &who, 2).unwrap();
    let ticket = kit.session.act(Command::Join("Kitty".to_owned()));
    assert_eq!(kit.answer(ticket), Ok(()));
    kit.until("a body", |it| it.dimension() == Some(1));

    for (db, hook) in [(2, "on_connect"), (1, "on_leave"), (2, "on_arrive")] {
        set_fault(&cluster[db], hook, true);
        assert_eq!(be_refused(&mut kit, 2), format!("{hook} refuses"));
        set_fault(&cluster[db], hook, false);
    }
    cluster[2]
        .owner()
        .must("set_dimension_open", json!([2, false]));
    assert_eq!(be_refused(&mut kit, 2), "that world is closed");
    assert_only_in(&cluster, &who, 1, "7 gem", 1);

    // What they are given while they are away waits for them.
    cluster[0].give(&who, "gem", 2);
    travel(&mut kit, 0);
    assert_only_in(&cluster, &who, 0, "9 gem", 1);
    assert_eq!((who.feet().x, who.feet().z), (20, 20));

    cluster[2].host().kill();
    assert_eq!(
        be_refused(&mut kit, 2),
        "that world's server does not answer"
    );
}

#[test]
fn an_admin_reaches_a_player_in_any_database_and_a_ban_holds_in_all() {
    let cluster = start(&[0, 1]);
    let who = cluster[0].stranger();
    let mut kit = Traveller::playing(&cluster[0], &who, KIT);
    travel(&mut kit, 1);
    let admin = |args: &[&str]| {
        let token = cluster[0].owner().token();
        run(cluster[0]
            .hexfall("admin")
            .args(args)
            .env("HEXFALL_TOKEN", token))
    };
    assert!(admin(&["players"]).success().contains("dimension 1"));
    admin(&["give", KIT, "gem", "1"]).refused("--trust-links");
    let admin = |args: &[&str]| admin(&[args, &["--trust-links"]].concat()).success();
    admin(&["give", KIT, "gem", "1"]);
    cluster[1].owner().must("mute", json!([who.identity()]));
    let said = admin(&["unmute", KIT]);
    assert!(said.contains("One database is unchanged"), "{said}");
    admin(&["ban", KIT, "griefing"]);
    let ticket = kit.session.act(Command::EnterDimension(0));
    assert_eq!(
        kit.answer(ticket),
        Err("you are banned: griefing".to_owned())
    );
    for db in cluster.iter() {
        who.at(db).refused("join", json!([KIT]), "you are banned");
    }
    admin(&["unban", KIT]);

    // One whose last world there goes is sent to the first database.
    cluster[1].delete(1);
    kit.until("a new home", |it| it.dimension() == Some(0));
    assert_only_in(&cluster, &who, 0, "8 gem", 1);
    assert_eq!(kit.session.state().standing, Standing::Playing);
}

#[test]
fn the_terminal_crosses_to_another_host_and_finds_its_player_again_from_there() {
    let cluster = start(&[0, 1]);
    let home = cluster[0].host().dir().join("client");
    let play = |db: &Database| {
        let mut command = db.hexfall("play");
        Pty::spawn(
            command.env("HEXFALL_HOME", &home).args(["--name", KIT]),
            60,
            12,
        )
    };
    let online = |number: usize| cluster[number].count("player WHERE online = true");
    let game = play(&cluster[0]);
    wait_until("the player", || online(0) == 1);
    let who = cluster[0].owner().sql("SELECT identity FROM player")[0]["identity"].clone();
    cluster[0]
        .owner()
        .must("teleport", json!([who, 1, 20, 8, 20]));
    game.wait_for_text("20,8,20");
    assert_eq!([online(0), online(1)], [0, 1]);
    drop(game);
    wait_until("them to go", || online(1) == 0);
    let game = play(&cluster[1]);
    game.wait_for_text("20,8,20");
    assert_eq!(cluster.iter().map(|db| db.count("player")).sum::<u64>(), 1);
}

#[test]
fn a_link_that_would_lose_or_double_players_is_refused_with_its_cause() {
    let cluster = start(&[0, 0]);
    let [first, second] = [0, 1].map(|number| cluster[number].place());
    let (alien, played) = (
        Database::start(),
        cluster[0].sibling(cluster[0].host().clone(), "played"),
    );
    played.publish(programs::test_game());
    played.generate(0, "flat", 1, 1, 1);
    played.join("Ann");
    let played = Database::from(played).place();
    for (places, code, cause) in [
        (
            vec![second.clone(), first.clone()],
            1,
            "database 2 of 2 already",
        ),
        (vec![first.clone(), first.clone()], 1, "given twice"),
        (
            vec![first.clone(), second.clone(), alien.place()],
            1,
            "same folder of keys",
        ),
        (
            vec![first.clone(), second.clone(), played.clone()],
            1,
            "somebody has joined it",
        ),
        (
            vec![first.clone(), second.clone(), played + "=1-5"],
            1,
            "both have dimension 1",
        ),
        (
            vec![first.clone(), second.clone() + "=0"],
            2,
            "from 1 to 999",
        ),
        (
            vec![first.clone(), "hexfall".to_owned()],
            2,
            "write one like",
        ),
    ] {
        let said = cluster.link(&places).failure(code);
        assert!(said.contains(cause), "{said}");
    }
    cluster[0].owner().refused(
        "generate_dimension",
        json!([1, "flat", 1, 1, 1]),
        "to another database",
    );
    cluster.link(&[first, second + "=1,10-11"]).success();
    cluster[1]
        .owner()
        .must("probe", json!(["create flat 1 1; create flat 1 1"]));
    cluster[1].owner().refused(
        "probe",
        json!(["create flat 1 1"]),
        "no room for another world",
    );
    assert_eq!(
        cluster[1].owner().sql("SELECT text FROM last_answer")[0]["text"],
        "11; 10"
    );
}
