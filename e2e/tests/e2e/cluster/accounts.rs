//! Guests whom an account adopts, and the terminal's use of a recovery code.

use hexfall_e2e::{Cluster, Database, Pty, Traveller, programs, run, wait_until};
use hexfall_hex::VoxelCoordinates;
use hexfall_play::Standing;
use serde_json::json;

use super::{KIT, assert_only_in, start, travel};

const FIELD: VoxelCoordinates = VoxelCoordinates::new(20, 8, 20);

/// Gives the database and the code.
fn offer(guest: &mut Traveller, digit: char) -> (u8, String) {
    let code = digit.to_string().repeat(32);
    let ticket = guest.session.offer(code.clone());
    guest.answer(ticket).unwrap();
    (guest.session.database(), code)
}

fn adopt(account: &mut Traveller, (database, code): (u8, String)) -> Result<(), String> {
    let ticket = account.session.adopt(database, code);
    account.answer(ticket)
}

fn signed_in(db: &Database, who: &hexfall_e2e::Caller) -> Traveller {
    let mut account = Traveller::open(db, who, 2).unwrap();
    account.until("the server", |it| {
        it.session.state().standing == Standing::Watching
    });
    account
}

#[test]
fn a_guest_who_signs_in_keeps_all_and_an_undo_still_finds_what_they_did() {
    let db = Database::of_game(programs::test_game());
    db.generate(0, "flat", 1, 2, 2);
    let (who, owner) = (db.stranger(), db.stranger());
    let mut guest = Traveller::playing(&db, &who, KIT);
    db.teleport(&who, FIELD);
    who.dig(VoxelCoordinates::new(21, 7, 20)).unwrap();
    who.must("probe", json!(["meter health 3"]));
    let code = offer(&mut guest, 'a');

    let mut account = signed_in(&db, &owner);
    let wrong = adopt(&mut account, (0, "b".repeat(32)));
    assert_eq!(wrong, Err("that guest has moved on".to_owned()));
    db.owner().must("ban", json!([who.identity(), "griefing"]));
    assert_eq!(
        adopt(&mut account, code.clone()),
        Err("that guest is banned".to_owned())
    );
    db.owner().must("unban", json!([who.identity()]));
    adopt(&mut account, code.clone()).unwrap();
    assert!(adopt(&mut account, code).is_err());

    owner.must("join", json!([KIT]));
    assert_eq!((owner.feet(), owner.meter("health")), (FIELD, Some(3)));
    assert_eq!((&*owner.items(), &*who.items()), ("1 dirt, 7 gem", ""));
    assert_eq!(
        db.count(&format!("keepsake WHERE player = {}", owner.identity())),
        1
    );
    assert_eq!(
        db.count(&format!("world_name WHERE identity = {}", owner.identity())),
        1
    );
    guest.until("the news", |it| {
        it.session.state().standing == Standing::Adopted
    });
    who.refused("join", json!([KIT]), "belongs to an account now");

    let token = db.owner().token();
    let said = run(db
        .hexfall("admin")
        .args(["undo", KIT, "1h"])
        .env("HEXFALL_TOKEN", token))
    .success();
    assert!(said.contains("1 restored"), "{said}");
    assert_eq!(owner.items(), "7 gem");
    db.owner().must("ban", json!([who.identity(), "griefing"]));
    owner.refused("join", json!([KIT]), "you are banned");
}

#[test]
fn an_account_goes_to_its_guests_database_and_inherits_in_each_other_as_it_gets_there() {
    let cluster: Cluster = start(&[0, 0, 0]);
    let [first, second, owner] = [(); 3].map(|()| cluster[0].stranger());
    let mut guest = Traveller::playing(&cluster[0], &first, KIT);
    cluster[0].teleport(&first, FIELD);
    travel(&mut guest, 1);
    cluster[0].give(&first, "gem", 1);
    let mut account = signed_in(&cluster[2], &owner);
    adopt(&mut account, offer(&mut guest, 'a')).unwrap();
    account.until("the guest's place", |it| it.dimension() == Some(1));
    assert_only_in(&cluster, &owner, 1, "7 gem", 1);
    travel(&mut account, 0);
    assert_only_in(&cluster, &owner, 0, "8 gem", 1);
    assert_eq!(owner.feet(), FIELD);

    // Now it has a player of its own.
    let mut guest = Traveller::playing(&cluster[0], &second, "Kitty");
    travel(&mut guest, 2);
    adopt(&mut account, offer(&mut guest, 'b')).unwrap();
    account.until("the guest's place", |it| it.dimension() == Some(2));
    assert_only_in(&cluster, &owner, 2, "15 gem", 2);
    assert_eq!(account.session.state().me.as_ref().unwrap().name, "Kitty");
    assert_eq!(
        [cluster.holders(&first), cluster.holders(&second)],
        [[0; 0]; 2]
    );
}

#[test]
fn a_recovery_code_brings_a_player_to_the_terminal_for_good() {
    let db = Database::with_world("flat", 1, 1, 1);
    let who = db.join("Ann");
    run(db.hexfall("play").args(["--recover", "a.b.c"])).refused("does not accept this token");
    let (head, tail) = who.token().split_at(60);
    for args in [&["--recover", &format!(" {head}\r\n{tail} ")][..], &[]] {
        let game = Pty::spawn(db.hexfall("play").args(args), 60, 12);
        game.wait_for_text("[■ torch");
        assert_eq!(
            [db.count("player"), db.count("player WHERE online = true")],
            [1, 1]
        );
        drop(game);
        wait_until("them to go", || db.count("player WHERE online = true") == 0);
    }
}
