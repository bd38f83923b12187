use hexfall_hex::VoxelCoordinates;
use hexfall_sim::{AdminCommand, Command, Permission, Pose, Refusal, Role, Store};
use hexfall_world::VoxelBox;

use crate::garden::{ADMIN, Garden, beside, place};

/// How many calls in a row get through, up to 1,000.
fn burst(mut call: impl FnMut(usize) -> hexfall_sim::Result) -> usize {
    (0..1000).take_while(|&number| call(number).is_ok()).count()
}

#[test]
fn every_command_but_join_needs_a_player() {
    let (garden, at) = (Garden::with(&[]), VoxelCoordinates::new(20, 7, 20));
    let commands = [
        Command::EnterDimension(1),
        Command::ReturnToStart,
        Command::Move(at),
        Command::SetPose(Pose::default()),
        Command::Harvest {
            resource_id: 1,
            amount: 1,
        },
        Command::Dig(at),
        place(at, "torch"),
        Command::Craft("torch".to_owned()),
    ];
    for command in commands {
        assert_eq!(garden.run("ann", command), Err(Refusal::NotJoined));
    }
    garden.must(ADMIN, Command::Dig(at));
    assert_eq!(
        garden.run(ADMIN, Command::Move(at)),
        Err(Refusal::NotJoined)
    );
}

#[test]
fn admin_commands_are_for_admins_and_appointments_for_the_owner() {
    let (garden, to) = (Garden::with(&["ann"]), VoxelCoordinates::new(20, 8, 20));
    let (player, owner, dimension, region) = ("ann", "ann", 0, VoxelBox::new(to, to));
    let commands = [
        (
            "teleport",
            AdminCommand::Teleport {
                player,
                dimension,
                to,
            },
        ),
        (
            "give_item",
            AdminCommand::GiveItem {
                owner,
                item: "wood".to_owned(),
                amount: 1,
            },
        ),
        (
            "fill_blocks",
            AdminCommand::Fill {
                dimension,
                region,
                block: "stone".to_owned(),
            },
        ),
    ];
    for (call, command) in commands {
        let refusal = garden.attempt(|sim| sim.administer("ann", command.clone()));
        let sender = "ann".to_owned();
        assert_eq!(refusal, Err(Refusal::NotAdmin { call, sender }));
        garden.arrange(|sim| sim.administer(ADMIN, command));
    }
    assert_eq!(
        (garden.feet("ann"), garden.items("ann").as_str()),
        (to.above(), "1 wood")
    );

    let appoint = || garden.attempt(|sim| sim.authorize(ADMIN, Permission::Owner("appoint")));
    assert_eq!(appoint(), Err(Refusal::NotOwner { call: "appoint" }));
    garden.store.set_role(ADMIN, Role::Owner);
    assert_eq!(appoint(), Ok(()));
}

#[test]
fn steps_come_in_a_burst_and_then_at_the_worlds_speed() {
    let mut garden = Garden::with(&["ann", ADMIN]);
    let start = garden.feet("ann");
    let pace = |garden: &Garden, who| {
        burst(|_| {
            garden.run(
                who,
                Command::Move(beside(start, (garden.feet(who) == start).into(), 0)),
            )
        })
    };
    assert_eq!(pace(&garden, "ann"), 8);
    let refusal = garden.refusal("ann", Command::Move(start));
    assert_eq!(refusal, "too fast: the limit is 4 moves a second");
    garden.wait(1.01);
    assert_eq!((pace(&garden, "ann"), pace(&garden, ADMIN)), (4, 1000));
}

#[test]
fn each_kind_of_call_has_a_bucket_of_its_own_and_a_refusal_costs_nothing() {
    let garden = Garden::with(&["ann"]);
    for _ in 0..50 {
        let air = Command::Dig(garden.feet("ann"));
        assert!(matches!(garden.run("ann", air), Err(Refusal::World(_))));
    }
    let passes = |permission| burst(|_| garden.attempt(|sim| sim.authorize("ann", permission)));
    let bursts = [Permission::Act, Permission::Pose, Permission::Travel].map(passes);
    assert_eq!(bursts, [10, 20, 9]);
}

#[test]
fn fresh_identities_share_the_limits_on_chunks_and_on_first_joins() {
    let garden = Garden::with(&[]);
    let ids = Vec::from_iter((0..1000).map(|number| &*number.to_string().leak()));
    let chunks = Permission::RequestChunks {
        dimension: 0,
        count: 81,
    };
    let request = |id| garden.attempt(|sim| sim.authorize(id, chunks));
    assert_eq!(burst(|_| request("ann")), 2);
    assert_eq!(burst(|number| request(ids[number])), 4);
    assert!(matches!(request("bob"), Err(Refusal::Busy(_))));

    let join = |id| garden.run(id, Command::Join("Ann".to_owned()));
    assert_eq!(burst(|number| join(ids[number])), 500);
    assert_eq!(join(ids[0]), Ok(()));
}

#[test]
fn a_ban_stops_every_call_until_it_is_lifted() {
    let garden = Garden::field(&["ann"]);
    garden.store.set_ban("ann", Some("griefing".to_owned()));
    let (dimension, count) = (0, 1);
    let permissions = [
        Permission::Join,
        Permission::Travel,
        Permission::Return,
        Permission::Move,
        Permission::Pose,
        Permission::Act,
        Permission::RequestChunks { dimension, count },
        Permission::Storage(0),
    ];
    let asks = |permission| garden.attempt(|sim| sim.authorize("ann", permission));
    for permission in permissions {
        assert_eq!(
            asks(permission).unwrap_err().to_string(),
            "you are banned: griefing"
        );
    }
    garden.store.set_ban("ann", None);
    assert_eq!(permissions.map(asks), [const { Ok(()) }; 8]);
}

#[test]
fn strangers_have_170_megabytes_in_a_day_between_them_and_players_have_their_own() {
    let mut garden = Garden::with(&["ann"]);
    let ids = Vec::from_iter((0..1000).map(|number| &*number.to_string().leak()));
    let mut megabytes = 0;
    for _hour in 0..=24 {
        megabytes +=
            burst(|n| garden.attempt(|sim| sim.authorize(ids[n], Permission::Storage(1000))));
        garden.wait(3600.0);
    }
    assert_eq!(megabytes, 169);
    let asks = |id| garden.attempt(|sim| sim.authorize(id, Permission::Storage(30_000)));
    assert_eq!(
        [asks("bob"), asks("ann")],
        [Err(Refusal::StorageSpent), Ok(())]
    );
}

#[test]
fn the_refusals_that_pass_by_themselves_are_known_by_their_text() {
    let garden = Garden::with(&["ann"]);
    let first_refusal = |permission| {
        (0..1000)
            .find_map(|_| garden.attempt(|sim| sim.authorize("ann", permission)).err())
            .unwrap()
    };
    let (dimension, percent) = (0, 1);
    let passing = [
        Permission::Join,
        Permission::Return,
        Permission::Storage(1000),
    ]
    .map(first_refusal);
    for refusal in passing
        .into_iter()
        .chain([Refusal::Planning { dimension, percent }])
    {
        assert!(Refusal::is_temporary(&refusal.to_string()), "{refusal}");
    }
    for refusal in [
        Refusal::Closed(0),
        Refusal::Banned("please try again shortly".to_owned()),
    ] {
        assert!(!Refusal::is_temporary(&refusal.to_string()), "{refusal}");
    }
}

#[test]
fn a_muted_player_is_heard_again_once_unmuted() {
    let garden = Garden::with(&["ann"]);
    let say = |text: &str| garden.run("ann", Command::Say(text.to_owned()));
    garden.store.set_muted("ann", true);
    assert_eq!(say("unheard"), Err(Refusal::Muted));
    garden.store.set_muted("ann", false);
    assert_eq!(say("heard"), Ok(()));
    let lines = garden.store.lines(None).into_iter();
    assert_eq!(Vec::from_iter(lines.map(|line| line.text)), ["heard"]);
}
