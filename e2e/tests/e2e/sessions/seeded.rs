//! Whatever the players and the network do, each client ends by showing the server's rows.

use glam::DVec2;
use hexfall_hex::{OffsetCoordinates, VoxelCoordinates};
use hexfall_play::{Event, Motion};
use hexfall_sim::Command;
use hexfall_world::WorldStore;

use super::party::Party;
use super::servers::{Hosted, InMemory, Server};

const PLAYERS: usize = 4;

/// Rows and columns at which chunks meet. From the first, the second is at the edge of the view.
const CORNERS: [(i32, i32); 3] = [(32, 31), (32, 96), (96, 128)];

fn voxel((row, col): (i32, i32), y: i32) -> VoxelCoordinates {
    VoxelCoordinates::from_hex(OffsetCoordinates::new(row, col).to_hex(), y)
}

fn set_scene(server: &mut impl Server) {
    for (row, col) in CORNERS {
        let pond = [0, 1].map(|east| voxel((row + 2, col + east), 7));
        server.fill(pond[0], pond[1], "water");
    }
    for player in 0..PLAYERS {
        server.teleport(player, voxel(CORNERS[player % 2], 8));
        server.give(player, "torch", 200);
        server.give(player, "dirt", 200);
    }
}

/// Plays for some `frames`. Gives how many actions were done, and how many showed and were refused.
fn play(party: &mut Party<impl Server>, frames: u32) -> (usize, usize) {
    set_scene(&mut party.server);
    party.delay = 8;
    let mut guesses = Vec::new();
    for _ in 0..frames {
        party.run_frame();
        let (player, corner) = (
            party.below(PLAYERS as u32) as usize,
            party.below(3) as usize,
        );
        let [x, y, z] = [3, 4, 3].map(|bound| party.below(bound) as i32 - bound as i32 / 2);
        let (choice, session) = (party.below(100), &mut party.clients[player].session);
        let (state, mut command) = (session.state(), None);
        let Some((feet, world)) = state
            .body
            .as_ref()
            .map(|it| it.feet())
            .zip(state.world.as_ref())
        else {
            continue;
        };
        let at = VoxelCoordinates::new(feet.x + x, feet.y + y, feet.z + z);
        let (chunk, place) = (world.chunk_of(at.to_hex()), |block: &str| Command::Place {
            at,
            block: block.to_owned(),
        });
        match choice {
            0 => party.cut(player),
            1 => party.server.teleport(player, voxel(CORNERS[corner], 8)),
            2..20 => party.connect(player),
            20..30 => {
                let walk = DVec2::new(x.into(), z.into()) / 4.0;
                party.clients[player].motion = Motion {
                    walk,
                    rise: f64::from(y % 2),
                    sprints: corner == 0,
                    ..Motion::default()
                };
            }
            30..60 => command = Some(Command::Dig(at)),
            60..75 => command = Some(place("torch")),
            75..90 => command = Some(place("dirt")),
            _ => {
                let resources = world.memory().resources(chunk).into_iter();
                let nearest =
                    resources.min_by_key(|it| it.origin.to_hex().distance_to(at.to_hex()));
                command = nearest.map(|it| Command::Harvest {
                    resource_id: it.id,
                    amount: 1,
                });
            }
        }
        if let Some(command) = command {
            let session = &mut party.clients[player].session;
            let before = session.state().world.as_ref().unwrap().data(chunk);
            let ticket = session.act(command);
            if session.state().world.as_ref().unwrap().data(chunk) != before {
                guesses.push((player, ticket));
            }
        }
    }
    for player in 0..PLAYERS {
        party.connect(player);
        party.clients[player].motion = Motion::default();
    }
    party.assert_all_agree();

    let answer = |&(player, ticket): &(usize, _)| party.clients[player].answer(ticket).unwrap();
    let refusals = Vec::from_iter(guesses.iter().filter_map(answer));
    let by_the_server = refusals
        .iter()
        .filter(|words| !words.contains("connection"));
    let counts = (guesses.len() - refusals.len(), by_the_server.count());
    for client in &mut party.clients {
        let mut events = client.events.drain(..);
        assert_eq!(events.find(|it| matches!(it, Event::StepRefused(_))), None);
    }
    counts
}

#[test]
fn sessions_end_with_the_rows_of_a_store_in_memory() {
    let (mut done, mut refused) = (0, 0);
    let count = std::env::var("HEXFALL_SEEDS").map_or(12, |count| count.parse().unwrap());
    for seed in 0..count {
        println!("seed {seed}");
        let mut party = Party::new(InMemory::new(), seed, PLAYERS);
        party.pace = [200, 450][seed as usize % 2];
        let counts = play(&mut party, 400);
        (done, refused) = (done + counts.0, refused + counts.1);
    }
    assert!(done > 300 && refused > 10, "{done} and {refused}");
}

#[test]
fn sessions_end_with_the_rows_of_a_real_host() {
    let mut party = Party::new(Hosted::new(), 1, PLAYERS);
    let first = play(&mut party, 300);
    // Now the sessions catch up from chunks that were packed in the middle of play.
    party.server.database.fold_the_feed();
    party.pace = 450;
    let second = play(&mut party, 300);
    assert!(first.0 + second.0 > 40, "{first:?} and {second:?}");
    hexfall_e2e::run(&mut party.server.database.hexfall("check")).success();
}
