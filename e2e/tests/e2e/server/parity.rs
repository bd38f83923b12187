//! One seeded run of commands gives the same answers and rows in memory and on a real host.

mod rows;

use std::sync::Arc;
use std::time::Duration;

use hexfall_e2e::{Bound, Caller, Database, wait_for, wait_until};
use hexfall_hex::{HexDirection, VoxelCoordinates, WorldSize};
use hexfall_sample::SampleHooks;
use hexfall_sim::{AdminCommand, Command, MemoryStore, Node, Pose, Role, Sim, Store, Timestamp};
use hexfall_world::VoxelBox;
use hexfall_worldgen::{Definition, Plan, Recipe};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use serde_json::{Value, json};
use spacetimedb_sdk::Identity;

use super::garden::{self, BRISK, at, beside, block_at};
use super::tables;

const STEPS: usize = 900;
const BLOCKS: [&str; 6] = ["torch", "dirt", "stone", "planks", "water", "nonsense"];
const ITEMS: [&str; 5] = ["torch", "planks", "bricks", "wood", "nonsense"];

type Memory = MemoryStore<Identity>;

/// The same game in both stores.
struct Pair {
    db: Database,
    memory: Memory,
    now: Timestamp,
    /// The reducer of each call that was carried out.
    accepted: Vec<&'static str>,
    depleted: Vec<u64>,
    respawns: usize,
}

impl Pair {
    fn new() -> Self {
        let (toml, size) = (garden::definition(BRISK), WorldSize::new(2, 2).unwrap());
        let (db, memory, now) = (garden::open_with(&toml, 2), Memory::new(), Timestamp(0));
        db.generate(1, "garden", 2, 2, 2);
        memory.set_role(db.owner().sdk_identity(), Role::Owner);
        for (dimension, seed) in [(0, 1), (1, 2)] {
            let definition = Arc::new(Definition::from_toml(&toml).unwrap());
            let plan = Plan::new(Arc::new(Recipe::new(definition, seed, size))).unwrap();
            let chunks = plan
                .chunks(&Vec::from_iter(size.chunks(dimension)))
                .unwrap();
            memory.set_world(dimension, plan, now);
            let fill = |sim: &Sim<Memory>| {
                sim.set_recipes(hexfall_sample::recipes())?;
                sim.add_chunks(&sim.world(dimension)?, &chunks)
            };
            memory.transaction(&SampleHooks, now, fill).unwrap();
        }
        Self {
            db,
            memory,
            now,
            accepted: Vec::new(),
            depleted: Vec::new(),
            respawns: 0,
        }
    }

    fn run(&mut self, caller: &Caller, command: Command) {
        let call = match &command {
            Command::Join(name) => ("join", json!([name])),
            Command::EnterDimension(dimension) => ("enter_dimension", json!([dimension])),
            Command::ReturnToStart => ("return_to_start", json!([])),
            Command::Move(to) => ("move_to", at(*to)),
            Command::SetPose(pose) => (
                "set_pose",
                json!([pose.offset_x, pose.offset_z, pose.yaw, pose.pitch]),
            ),
            &Command::Harvest {
                resource_id,
                amount,
            } => {
                self.depleted.push(resource_id);
                ("harvest_resource", json!([resource_id, amount]))
            }
            Command::Dig(voxel) => ("dig", at(*voxel)),
            Command::Place { at, block } => ("place_block", block_at(*at, block)),
            Command::Craft(item) => ("craft", json!([item])),
            other => unreachable!("this run has no {other:?}"),
        };
        self.both(caller, call, |sim| sim.run(caller.sdk_identity(), command));
    }

    fn administer(
        &mut self,
        caller: &Caller,
        call: (&'static str, Value),
        command: AdminCommand<Identity>,
    ) {
        self.both(caller, call, |sim| {
            sim.administer(caller.sdk_identity(), command)
        });
    }

    /// The clocks differ, so the host is given time whenever it wants some, and memory always is.
    fn both(
        &mut self,
        caller: &Caller,
        (reducer, args): (&'static str, Value),
        work: impl FnOnce(&Sim<Memory>) -> hexfall_sim::Result,
    ) {
        let on_host = wait_for("the rate to allow it", || {
            let answer = caller.call(reducer, args.clone());
            Some(answer).filter(|answer| {
                !answer
                    .as_ref()
                    .is_err_and(|text| text.starts_with("too fast"))
            })
        });
        let in_memory = self.memory.transaction(&SampleHooks, self.now, work);
        let timeless = |text: String| {
            text.trim()
                .split(", and respawns")
                .next()
                .unwrap()
                .to_owned()
        };
        let in_memory = in_memory.map_err(|refusal| timeless(refusal.to_string()));
        assert_eq!(on_host.map_err(timeless), in_memory, "{reducer} {args}");
        self.accepted.extend(in_memory.is_ok().then_some(reducer));

        let is_depleted = |id: &u64| {
            self.memory
                .node(*id)
                .is_some_and(|node| !node.resource.standing)
        };
        self.depleted.retain(is_depleted);
        self.now = self.now + Duration::from_secs(60);
        self.memory.tick(&SampleHooks, self.now);
        for &id in self.depleted.iter().filter(|id| !is_depleted(id)) {
            wait_until("the same respawn", || {
                !tables::node(&self.db, id).is_depleted
            });
            self.respawns += 1;
        }
        self.depleted.retain(is_depleted);
    }

    /// The harvestable node that is nearest to a place.
    fn node_near(&self, dimension: u32, feet: VoxelCoordinates) -> Node {
        let world = self.memory.load(dimension).unwrap();
        let chunks = WorldSize::new(2, 2).unwrap().chunks(dimension);
        let nodes = chunks.flat_map(|chunk| world.nodes(chunk));
        let nodes = nodes.filter(|node| node.max_amount > 0);
        nodes
            .min_by_key(|node| node.resource.origin.distance_to(feet))
            .unwrap()
    }

    fn take_random_step(&mut self, caller: &Caller, random: &mut ChaCha8Rng) {
        let mut below = |bound: usize| random.next_u32() as usize % bound;
        let (id, name) = (
            caller.sdk_identity(),
            ["Ann", " 雨 ", ""][below(3)].to_owned(),
        );
        let Some(player) = self.memory.player(id) else {
            let early = [Command::Join(name), Command::Craft("torch".to_owned())];
            return self.run(caller, early[below(2)].clone());
        };
        let (dimension, feet) = (player.dimension, player.feet);
        let [dx, dy, dz] = [5, 5, 5].map(|span| below(span) as i32 - 2);
        let target = VoxelCoordinates::new(feet.x + dx, feet.y + dy, feet.z + dz);
        let (block, item) = (BLOCKS[below(6)].to_owned(), ITEMS[below(5)].to_owned());
        let admin = [self.db.owner(), self.db.owner(), caller][below(3)].clone();
        let command = match below(40) {
            0 => Command::Join(name),
            1 => Command::EnterDimension(below(3) as u32),
            // Anybody else would have to wait out the cool-down.
            2 if id == self.db.owner().sdk_identity() => Command::ReturnToStart,
            2 | 3 => Command::SetPose(Pose {
                offset_x: dx as f32 / 2.0,
                offset_z: 0.25,
                yaw: dy as f32 * 4.0,
                pitch: dz as f32,
            }),
            4..=12 => Command::Move(beside(feet.neighbor(HexDirection::all()[below(6)]), 0, dy)),
            13..=20 => Command::Dig(target),
            21..=28 => Command::Place { at: target, block },
            29..=32 => Command::Harvest {
                resource_id: self.node_near(dimension, feet).resource.id,
                amount: below(7) as u32,
            },
            33..=35 => Command::Craft(item),
            36 | 37 => {
                let far = beside(feet, 6 * dx, 0);
                let to = beside(self.node_near(dimension, far).resource.origin, 2, 3);
                let args = json!([caller.identity(), dimension, to.x, to.y, to.z]);
                let teleport = AdminCommand::Teleport {
                    player: id,
                    dimension,
                    to,
                };
                return self.administer(&admin, ("teleport", args), teleport);
            }
            38 => {
                let args = json!([caller.identity(), item, 3]);
                let give = AdminCommand::GiveItem {
                    owner: id,
                    item,
                    amount: 3,
                };
                return self.administer(&admin, ("give_item", args), give);
            }
            _ => {
                let args = json!([
                    dimension, feet.x, feet.y, feet.z, target.x, target.y, target.z, block
                ]);
                let region = VoxelBox::new(feet, target);
                let fill = AdminCommand::Fill {
                    dimension,
                    region,
                    block,
                };
                return self.administer(&admin, ("fill_blocks", args), fill);
            }
        };
        self.run(caller, command);
    }
}

#[test]
fn a_seeded_run_gives_the_same_answers_and_rows_in_memory_and_on_a_host() {
    let (mut pair, mut random) = (Pair::new(), ChaCha8Rng::seed_from_u64(12));
    let callers = [
        pair.db.stranger(),
        pair.db.stranger(),
        pair.db.owner().clone(),
    ];
    for caller in callers.iter().cycle().take(STEPS) {
        pair.take_random_step(caller, &mut random);
    }

    let mut kinds = pair.accepted.clone();
    kinds.sort_unstable();
    kinds.dedup();
    assert_eq!(
        kinds.len(),
        12,
        "only these were ever carried out: {kinds:?}"
    );
    assert!(pair.respawns > 0 && pair.accepted.len() > STEPS / 4);
    let ids = callers.map(|caller| caller.sdk_identity());
    tables::assert_same(
        &rows::in_memory(&pair.memory, &ids),
        &rows::on_host(&pair.db),
    );
}
