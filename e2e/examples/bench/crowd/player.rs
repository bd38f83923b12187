//! One player of the crowd. The game's own prediction decides their steps and poses.

use std::collections::{HashSet, VecDeque};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use hexfall_e2e::PATIENCE;
use hexfall_hex::{ChunkCoordinates, HexDirection, VoxelCoordinates};
use hexfall_play::{Authority, Interest, Motion, Prediction};
use hexfall_sim::{Command, Pose};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::land::Land;
use super::line::{Feed, Line};

pub const FRAME: Duration = Duration::from_millis(250);
/// The share of full speed that makes a step in each frame, where nothing is in the way.
const PACE: f64 = 0.75;
const FRAMES_PER_HARVEST: u32 = 4;
const FRAMES_PER_TORCH: u32 = 12;
const FRAMES_PER_TURN: u32 = 16;

#[derive(Clone, Copy, PartialEq)]
enum Deed {
    Move,
    Pose,
    Harvest,
    Torch,
}

/// What some players did.
#[derive(Default)]
pub struct Tally {
    /// Seconds from each call to its answer, for those who read all the time.
    pub waits: Vec<f64>,
    /// The calls that were carried out, for each [`Deed`].
    pub deeds: [u32; 4],
    pub refusals: u32,
    /// What was received by those who count it, and how many they are.
    pub bytes: usize,
    pub readers: u32,
}

pub struct Player {
    line: Box<dyn Line>,
    body: Prediction,
    random: ChaCha8Rng,
    frames: u32,
    /// Where the server last said that they are.
    feet: Option<VoxelCoordinates>,
    was_refused: bool,
    is_stuck: bool,
    interest: Option<Interest>,
    feeds: HashSet<Feed>,
    under_way: VecDeque<(Deed, Instant)>,
    is_timed: bool,
    tally: Tally,
}

impl Player {
    pub fn new(number: usize, line: Box<dyn Line>, feet: VoxelCoordinates) -> Self {
        Self {
            line,
            body: Prediction::new(feet, number as f64),
            random: ChaCha8Rng::seed_from_u64(number as u64),
            frames: number as u32,
            feet: None,
            was_refused: false,
            is_stuck: false,
            interest: None,
            feeds: HashSet::new(),
            under_way: VecDeque::new(),
            is_timed: false,
            tally: Tally::default(),
        }
    }

    /// Subscribes, and waits for the rows. The host answers in order, so a call shows when they are in.
    pub fn arrive(&mut self, land: &Land) -> Result<()> {
        self.line.subscribe(Feed::Basics)?;
        self.line.subscribe(Feed::World)?;
        self.stream(land)?;
        self.call(Command::SetPose(Pose::default()))?;
        let deadline = Instant::now() + PATIENCE;
        while !self.under_way.is_empty() {
            ensure!(Instant::now() < deadline, "a player's chunks never came");
            self.line.flush()?;
            thread::sleep(Duration::from_millis(1));
            self.listen()?;
        }
        Ok(())
    }

    /// Counts from here on.
    pub fn begin(&mut self) {
        self.tally = Tally::default();
        self.line.take_bytes();
    }

    pub fn frame(&mut self, land: &mut Land) -> Result<()> {
        self.frames += 1;
        self.listen()?;
        self.walk(land)?;
        let feet = self.body.feet();
        if self.frames.is_multiple_of(FRAMES_PER_HARVEST)
            && let Some((resource_id, amount)) = land.take_harvest(feet)
        {
            self.call(Command::Harvest {
                resource_id,
                amount,
            })?;
        }
        if self.frames.is_multiple_of(FRAMES_PER_TORCH) {
            let torch = land.world.catalog().require_block("torch")?.id;
            let mut beside = (0..6).map(|turn| feet.neighbor(HexDirection::East.rotate(turn)));
            let mut voxels = land.world.memory().world();
            if let Some(at) = beside.find(|&at| voxels.check_place(at, torch).is_ok()) {
                self.call(Command::Place {
                    at,
                    block: "torch".into(),
                })?;
            }
        }
        self.stream(land)?;
        self.line.flush()
    }

    /// A call that still has no answer has waited at least until now.
    pub fn finish(mut self) -> Tally {
        if self.listen().is_ok() && self.is_timed {
            let waits = self
                .under_way
                .iter()
                .map(|(_, sent)| sent.elapsed().as_secs_f64());
            self.tally.waits.extend(waits);
        }
        if let Some(bytes) = self.line.take_bytes() {
            (self.tally.bytes, self.tally.readers) = (bytes, 1);
        }
        self.tally
    }

    pub fn listen(&mut self) -> Result<()> {
        for answer in self.line.receive()? {
            let Some((deed, sent)) = self.under_way.pop_front() else {
                continue;
            };
            self.feet = answer.feet.or(self.feet);
            self.is_timed = answer.at.is_some();
            self.tally
                .waits
                .extend(answer.at.map(|at| (at - sent).as_secs_f64()));
            match answer.is_accepted {
                true => self.tally.deeds[deed as usize] += 1,
                false => self.tally.refusals += 1,
            }
            self.was_refused |= deed == Deed::Move && !answer.is_accepted;
        }
        Ok(())
    }

    fn walk(&mut self, land: &Land) -> Result<()> {
        let steps = self
            .under_way
            .iter()
            .filter(|(deed, _)| *deed == Deed::Move);
        let server = Authority {
            world: Some(&land.world),
            feet: self.feet,
            is_live: true,
            steps_under_way: steps.count(),
            was_refused: std::mem::take(&mut self.was_refused),
        };
        let degrees = match self.random.next_u32() % (2 * FRAMES_PER_TURN) {
            _ if self.is_stuck => 60.0,
            0 => 60.0,
            1 => -60.0,
            _ => 0.0,
        };
        let motion = Motion {
            walk: [0.0, PACE].into(),
            look: [degrees, 0.0].into(),
        };
        let before = self.body.position();
        let commands = self.body.advance(motion, FRAME.as_secs_f64(), server);
        self.is_stuck = before.distance(self.body.position()) < 0.3;
        commands
            .into_iter()
            .try_for_each(|command| self.call(command))
    }

    fn call(&mut self, command: Command) -> Result<()> {
        let deed = match command {
            Command::Move(_) => Deed::Move,
            Command::SetPose(_) => Deed::Pose,
            Command::Harvest { .. } => Deed::Harvest,
            _ => Deed::Torch,
        };
        self.under_way.push_back((deed, Instant::now()));
        self.line.call(command)
    }

    /// Follows the chunks that the game would.
    fn stream(&mut self, land: &Land) -> Result<()> {
        let interest = land.world.interest(self.body.feet().to_hex());
        if self.interest.replace(interest) == Some(interest) {
            return Ok(());
        }
        let ids = |chunks: Vec<ChunkCoordinates>| chunks.into_iter().filter_map(|it| it.to_index());
        let figures = ids(interest.player_chunks()).map(Feed::Figures);
        let wanted = Vec::from_iter(figures.chain(ids(interest.chunks()).map(Feed::Land)));
        let is_over = |feed: &Feed| match *feed {
            Feed::Land(chunk) => !interest.keeps(ChunkCoordinates::from_index(chunk)),
            _ => !wanted.contains(feed),
        };
        for feed in self.feeds.extract_if(is_over) {
            self.line.unsubscribe(feed)?;
        }
        for feed in wanted {
            if self.feeds.insert(feed) {
                self.line.subscribe(feed)?;
            }
        }
        Ok(())
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |sum, one| Self {
            waits: [sum.waits, one.waits].concat(),
            deeds: std::array::from_fn(|deed| sum.deeds[deed] + one.deeds[deed]),
            refusals: sum.refusals + one.refusals,
            bytes: sum.bytes + one.bytes,
            readers: sum.readers + one.readers,
        })
    }
}
