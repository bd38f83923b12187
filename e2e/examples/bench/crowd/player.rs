//! One player of the crowd: a session, and a front end that wanders.

use std::collections::HashMap;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use hexfall_e2e::PATIENCE;
use hexfall_hex::HexDirection;
use hexfall_play::{Identity, Incoming, Motion, Outgoing, Session};
use hexfall_sim::Command;
use hexfall_wire::{Call, Request};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::land::Land;
use super::line::Line;

pub const FRAME: Duration = Duration::from_millis(250);
/// The share of full speed that makes a step in each frame, where nothing is in the way.
const PACE: f64 = 0.85;
const FRAMES_PER_HARVEST: u32 = 4;
const FRAMES_PER_TORCH: u32 = 12;
const FRAMES_PER_JUMP: u32 = 20;
const FRAMES_PER_TURN: u32 = 16;
/// The browser's, at its usual quality.
const SIGHT: f64 = 1400.0;

/// What some players did.
#[derive(Default)]
pub struct Tally {
    /// Seconds from each call to its answer, for those who read all the time.
    pub waits: Vec<f64>,
    /// The cells entered, the jumps, and the harvests and torches that were carried out.
    pub actions: [u32; 4],
    pub calls: u32,
    pub refusals: u32,
    pub corrections: u32,
    /// The bytes and the messages that were received by those who count them, and how many they are.
    pub traffic: [usize; 2],
    pub readers: u32,
}

pub struct Player {
    line: Box<dyn Line>,
    session: Session,
    born: Instant,
    random: ChaCha8Rng,
    frames: u32,
    is_stuck: bool,
    /// When each call that has no answer was sent.
    under_way: HashMap<Vec<u8>, Instant>,
    tally: Tally,
}

impl Player {
    /// Joins, and waits for all the rows that they would see.
    pub fn arrive(
        number: usize,
        line: Box<dyn Line>,
        identity: Identity,
        land: &Land,
    ) -> Result<Self> {
        let mut random = ChaCha8Rng::seed_from_u64(number as u64);
        let mut session = Session::skimming(random.next_u64(), land.world.clone());
        session.connect(identity);
        session.set_horizon(SIGHT, false);
        session.play(None);
        let mut player = Self {
            line,
            session,
            born: Instant::now(),
            random,
            frames: number as u32,
            is_stuck: false,
            under_way: HashMap::new(),
            tally: Tally::default(),
        };
        while player.session.state().body.is_none() || !player.session.is_settled() {
            let standing = &player.session.state().standing;
            ensure!(
                player.born.elapsed() < PATIENCE,
                "a player's chunks never came: {standing:?}"
            );
            thread::sleep(Duration::from_micros(300));
            player.listen(Duration::ZERO)?;
            player.session.tick(player.born.elapsed());
            player.speak()?;
        }
        player
            .session
            .body_mut()
            .context("a player has no body")?
            .yaw = number as f64;
        Ok(player)
    }

    /// Counts from here on.
    pub fn begin(&mut self) {
        self.tally = Tally::default();
        self.line.take_traffic();
    }

    pub fn frame(&mut self, land: &Land) -> Result<()> {
        self.frames += 1;
        self.listen(Duration::ZERO)?;
        self.session.tick(self.born.elapsed());
        self.session.take_events();
        let degrees = match self.random.next_u32() % (2 * FRAMES_PER_TURN) {
            _ if self.is_stuck => 60.0,
            0 => 60.0,
            1 => -60.0,
            _ => 0.0,
        };
        let motion = Motion {
            walk: [0.0, PACE].into(),
            look: [degrees, 0.0].into(),
            rise: self.frames.is_multiple_of(FRAMES_PER_JUMP).into(),
            sprints: false,
        };
        let body = self.session.body_mut().context("a player has no body")?;
        let (before, from) = (body.position(), body.feet());
        self.session.walk(motion, FRAME.as_secs_f64());
        let body = self.session.body_mut().context("a player has no body")?;
        let feet = body.feet();
        self.is_stuck = before.distance(body.position()) < 0.3;
        self.tally.actions[0] += from.to_hex().distance_to(feet.to_hex());
        self.tally.actions[1] += u32::from(motion.rise > 0.0);

        if self.frames.is_multiple_of(FRAMES_PER_HARVEST)
            && let Some((resource_id, amount)) = land.take_harvest(feet)
        {
            self.session.act(Command::Harvest {
                resource_id,
                amount,
            });
        }
        if self.frames.is_multiple_of(FRAMES_PER_TORCH) {
            let torch = land.world.catalog().require_block("torch")?.id;
            let mut beside = (0..6).map(|turn| feet.neighbor(HexDirection::East.rotate(turn)));
            let mut voxels = land.world.memory().world();
            if let Some(at) = beside.find(|&at| voxels.check_place(at, torch).is_ok()) {
                land.activity().torches.push((at, Instant::now()));
                self.session.act(Command::Place {
                    at,
                    block: "torch".into(),
                });
            }
        }
        self.speak()
    }

    /// Plays until `end`, and reads all the time. A call that then has no answer has waited at least so long.
    pub fn play_timed(&mut self, land: &Land, mut due: Instant, end: Instant) -> Result<()> {
        while Instant::now() < end {
            match due.checked_duration_since(Instant::now()) {
                Some(left) => self.listen(left)?,
                None => {
                    due += FRAME;
                    self.frame(land)?;
                }
            }
        }
        (self.tally.waits).extend(
            self.under_way
                .values()
                .map(|sent| sent.elapsed().as_secs_f64()),
        );
        Ok(())
    }

    pub fn finish(mut self) -> Tally {
        // Whoever has been dropped is counted already.
        let _ = self.listen(Duration::ZERO);
        self.tally.corrections = self.session.body_mut().map_or(0, |body| body.corrections());
        if let Some(traffic) = self.line.take_traffic() {
            (self.tally.traffic, self.tally.readers) = (traffic, 1);
            self.tally.waits.clear();
        }
        self.tally
    }

    pub fn listen(&mut self, timeout: Duration) -> Result<()> {
        for incoming in self.line.receive(timeout)? {
            if let Incoming::Answer(call, refusal) = &incoming {
                (self.tally.waits).extend(
                    self.under_way
                        .remove(call)
                        .map(|sent| sent.elapsed().as_secs_f64()),
                );
                self.tally.calls += 1;
                match (Call::read(call)?.request, refusal) {
                    (_, Some(_)) => self.tally.refusals += 1,
                    (Request::Command(Command::Harvest { .. }), _) => self.tally.actions[2] += 1,
                    (Request::Command(Command::Place { .. }), _) => self.tally.actions[3] += 1,
                    _ => {}
                }
            }
            self.session.receive(incoming);
        }
        Ok(())
    }

    fn speak(&mut self) -> Result<()> {
        (self.session.state().body.iter()).for_each(|body| self.line.trust(body.stance()));
        let messages = self.session.take_outgoing();
        for message in &messages {
            if let Outgoing::Call(call) = message {
                self.under_way.insert(call.clone(), Instant::now());
            }
        }
        self.line.send(messages)
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |sum, one| Self {
            waits: [sum.waits, one.waits].concat(),
            actions: std::array::from_fn(|action| sum.actions[action] + one.actions[action]),
            calls: sum.calls + one.calls,
            refusals: sum.refusals + one.refusals,
            traffic: std::array::from_fn(|part| sum.traffic[part] + one.traffic[part]),
            corrections: sum.corrections + one.corrections,
            readers: sum.readers + one.readers,
        })
    }
}
