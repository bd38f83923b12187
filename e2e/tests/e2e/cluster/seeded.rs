//! Players who cross and cross, while hosts are killed and connections dropped.

use std::time::{Duration, Instant};

use hexfall::bindings::WorldTrail;
use hexfall_e2e::{Bound, PATIENCE, Traveller};
use hexfall_sim::Command;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::{KIT, assert_only_in, set_fault, start};

const PLAYERS: usize = 8;
const MISHAPS: u32 = 60;
const BETWEEN_MISHAPS: Duration = Duration::from_millis(300);
const HOOKS: [&str; 3] = ["on_arrive", "on_connect", "on_leave"];

#[test]
fn kills_and_lost_connections_lose_no_player_and_double_no_item() {
    let seed = std::env::var("HEXFALL_SEED").map_or(1, |seed| seed.parse().unwrap());
    let (cluster, mut random) = (start(&[0, 0, 1]), ChaCha8Rng::seed_from_u64(seed));
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let callers = [(); PLAYERS].map(|()| cluster[0].stranger());
    for (amount, who) in (1..).zip(&callers) {
        cluster[0].give(who, "wood", amount);
    }
    cluster[0].host().flush();

    // A client that has died comes back by any database. Each comes as a newcomer in the thick of it.
    let mut clients = [(); PLAYERS].map(|()| None::<Traveller>);
    let run_frame = |clients: &mut [Option<Traveller>; PLAYERS],
                     below: &mut dyn FnMut(usize) -> usize| {
        for (client, who) in clients.iter_mut().zip(&callers) {
            client.take_if(|it| it.frame(Duration::from_millis(1)).is_err());
            if client.is_none() {
                *client = Traveller::open(&cluster[below(3)], who, below(1 << 30) as u64).ok();
                client
                    .iter_mut()
                    .for_each(|it| it.session.play(Some(KIT.to_owned())));
            }
        }
    };
    for mishap in 0..MISHAPS {
        let (db, client) = (&cluster[below(3)], &mut clients[below(PLAYERS)]);
        match (mishap % 8, client.as_mut()) {
            (7, _) => db.restart_host(),
            (2, _) => set_fault(db, HOOKS[below(3)], true),
            (5, _) => cluster
                .iter()
                .for_each(|db| drop(db.owner().sql("DELETE FROM hook_fault"))),
            (0 | 3, Some(it)) => it.transport.reconnect(&mut it.session),
            _ => *client = None,
        }
        for it in clients
            .iter_mut()
            .flatten()
            .filter(|it| it.session.is_free())
        {
            it.session.act(Command::EnterDimension(below(3) as u32));
        }
        let began = Instant::now();
        while began.elapsed() < BETWEEN_MISHAPS {
            run_frame(&mut clients, &mut below);
        }
    }

    cluster
        .iter()
        .for_each(|db| drop(db.owner().sql("DELETE FROM hook_fault")));
    let (began, mut calm_since) = (Instant::now(), Instant::now());
    while calm_since.elapsed() < Duration::from_secs(3) {
        let standings = Vec::from_iter(
            clients
                .iter()
                .flatten()
                .map(|it| &it.session.state().standing),
        );
        assert!(began.elapsed() < PATIENCE, "seed {seed}: {standings:?}");
        run_frame(&mut clients, &mut below);
        if !(clients.iter()).all(|it| it.as_ref().is_some_and(|it| it.dimension().is_some())) {
            calm_since = Instant::now();
        }
    }
    for ((amount, who), client) in (1..).zip(&callers).zip(clients.iter().flatten()) {
        let number = client.dimension().unwrap() as usize;
        assert_only_in(&cluster, who, number, &format!("7 gem, {amount} wood"), 1);
    }
    let trails = cluster
        .iter()
        .flat_map(|db| db.owner().rows::<WorldTrail>("SELECT * FROM world_trail"));
    assert!(
        trails.map(|it| it.crossings).max() >= Some(2),
        "hardly anybody has crossed"
    );
}
