//! Many players at once, all played by this one process.
//!
//! Each is a `Session` that decodes only its own rows, in frames of 250 ms. They ask for no
//! compression, as the stock clients do, since their rows are compressed already. Five use the SDK,
//! and the p99 is over all their calls. One more decodes everything, and times the torches near it
//! from their call to their showing, at the 99th percentile.
//!
//! Among many databases the crowd plays in the first. The others are linked and idle, on a second
//! host whose time is not counted. On the bare module, the p99 is that of an SDK client which calls
//! every 40 ms.
//!
//! In a profile of 1,000 players the module's wasm is a quarter of the host's time, and its dearest
//! function 2%.

mod bare;
mod land;
mod line;
mod player;
mod socket;
mod watcher;

use std::ops::Deref;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use hexfall::bindings;
use hexfall::net::Connection;
use hexfall_e2e::{Bound, Caller, Cluster, Database, programs, run as run_to_end, wait_until};
use hexfall_hex::VoxelCoordinates;
use hexfall_play::Identity;
use serde_json::json;

use crate::report;
use crate::timing::{MILLISECONDS, percentile};
use crate::worlds::SEED;
use land::Land;
use line::Line;
use player::{FRAME, Player, Tally};
use socket::LightLine;
use watcher::Watcher;

const PLAY_TIME: Duration = Duration::from_secs(60);
/// So many of a crowd use the SDK, and the latency is theirs.
const REAL_CLIENTS: usize = 5;
const LARGEST_CROWD: usize = 1000;
const LIMIT_MILLISECONDS: f64 = 100.0;
const SHOWING_MILLISECONDS: f64 = 300.0;
/// What each of 300 may cost in a second: the host's milliseconds, kilobytes and messages.
const MODEL_CROWD: usize = 300;
const LIMITS_FOR_EACH: [f64; 3] = [1.3, 25.0, 15.0];

#[derive(Clone, Copy)]
enum Setting {
    Spread,
    Start,
    /// Spread, in the first of so many databases.
    Linked(usize),
}

pub fn spread() -> Result<()> {
    let only = std::env::var("HEXFALL_CROWD")
        .ok()
        .map(|count| count.parse())
        .transpose()?;
    let counts = only.map_or(vec![50, MODEL_CROWD, LARGEST_CROWD], |count| vec![count]);
    counts
        .into_iter()
        .try_for_each(|count| crowd(count, Setting::Spread))
}

pub fn together() -> Result<()> {
    crowd(400, Setting::Start)
}

pub fn linked() -> Result<()> {
    [2, 32]
        .into_iter()
        .try_for_each(|databases| crowd(MODEL_CROWD, Setting::Linked(databases)))
}

/// The load of the spread crowds, on a module that has no rules.
pub fn on_a_bare_module() -> Result<()> {
    for count in [MODEL_CROWD, LARGEST_CROWD] {
        let database = Database::with_world("default", SEED, 32, 32);
        let land = Land::of(&database)?;
        let places = places(&database, &land, count, Setting::Spread);
        drop(database);
        let (bare, mut crowd) = (bare::Stage::new(&land)?, Crowd::default());
        for (number, feet) in places.into_iter().enumerate() {
            crowd.admit(Player::arrive(
                number,
                bare.line(number, feet)?,
                Identity::default(),
                &land,
            )?)?;
        }
        let probe = bare.probe(PLAY_TIME)?;
        let played = crowd.play(&land, bare.database())?;
        let p99 = percentile(&probe.join().ok().context("the probe failed")??, 0.99) * MILLISECONDS;
        report::noted(
            &format!("The calls and rows of {count} spread out, on a bare module"),
            format!("{} dropped, p99 {p99:.0} ms; {played}", played.dropped),
        );
    }
    Ok(())
}

fn crowd(count: usize, setting: Setting) -> Result<()> {
    let first = Database::with_world("default", SEED, 32, 32);
    let all: Box<dyn Deref<Target = [Database]>> = match setting {
        // The others have a host of their own, whose time is not counted.
        Setting::Linked(databases) => {
            let hosts = Vec::from_iter((0..databases).map(|number| number.min(1)));
            Box::new(Cluster::round(first, programs::module(), &hosts))
        }
        _ => Box::new(vec![first]),
    };
    let database = &all[0];
    let (owner, land, mut crowd) = (database.owner(), Land::of(database)?, Crowd::default());
    let connect =
        |caller: &Caller| Connection::open_for_session(&database.address(), Some(caller.token()));
    for (number, VoxelCoordinates { x, y, z }) in (0..).zip(places(database, &land, count, setting))
    {
        let caller = database.stranger();
        // Newcomers are let in at 20 a second.
        wait_until("a place", || {
            caller
                .call("join", json!([format!("player {number}")]))
                .is_ok()
        });
        owner.must("give_item", json!([caller.identity(), "torch", 100]));
        owner.must("teleport", json!([caller.identity(), 0, x, y, z]));
        let arrive =
            |line: Box<dyn Line>| Player::arrive(number, line, identity_of(&caller), &land);
        match number % (count / REAL_CLIENTS) == count / REAL_CLIENTS / 2 {
            true => crowd.timed.push(arrive(Box::new(connect(&caller)?))?),
            false => crowd.admit(arrive(Box::new(LightLine::open(database, &caller)?))?)?,
        }
    }
    crowd.watcher = Some(Watcher::arrive(connect(&database.stranger())?, &land)?);
    let played = crowd.play(&land, database)?;
    let is_clean = run_to_end(&mut database.hexfall("check")).code == Some(0);

    let [p99, showing] =
        [&played.tally.waits, &played.showings].map(|waits| percentile(waits, 0.99) * MILLISECONDS);
    let measure = match setting {
        Setting::Spread => format!("{count} players spread over the island"),
        Setting::Start => format!("{count} players who all set out from the start"),
        Setting::Linked(databases) => {
            format!("{count} spread out, in one of {databases} databases")
        }
    };
    let check = if is_clean { "clean" } else { "failed" };
    let result = format!(
        "{} dropped, p99 {p99:.0} ms, {showing:.0} ms for {} torches to show, check {check}; {played}",
        played.dropped,
        played.showings.len()
    );
    let is_met = played.dropped == 0
        && p99 < LIMIT_MILLISECONDS
        && showing < SHOWING_MILLISECONDS
        && is_clean;
    report::judged(&measure, result, "0, 100 ms, 300 ms, clean", is_met);
    if count == MODEL_CROWD && matches!(setting, Setting::Spread) {
        let units = ["ms of the host's CPU", "kB before compression", "messages"];
        for ((unit, cost), limit) in units
            .into_iter()
            .zip(played.for_each())
            .zip(LIMITS_FOR_EACH)
        {
            report::judged(
                &format!("For each of {count}, {unit} a second"),
                format!("{cost:.2}"),
                limit.to_string(),
                cost <= limit,
            );
        }
    }
    Ok(())
}

fn identity_of(caller: &Caller) -> Identity {
    Identity(caller.sdk_identity().to_be_byte_array())
}

/// Where each of `count` players begins.
fn places(
    database: &Database,
    land: &Land,
    count: usize,
    setting: Setting,
) -> Vec<VoxelCoordinates> {
    if let Setting::Start = setting {
        return vec![land.start; count];
    }
    let owner = database.owner();
    let mut nodes: Vec<bindings::ResourceNode> =
        owner.rows("SELECT * FROM resource_node WHERE y > 2");
    nodes.sort_by_key(|node| node.id);
    let beside =
        |node: &bindings::ResourceNode| VoxelCoordinates::new(node.hex_x + 2, node.y, node.hex_z);
    Vec::from_iter((0..count).map(|number| beside(&nodes[number * nodes.len() / count])))
}

#[derive(Default)]
struct Crowd {
    /// Those who take their turns on one thread, and those who have a thread each.
    players: Vec<Player>,
    timed: Vec<Player>,
    watcher: Option<Watcher>,
}

/// What a crowd did, and what it cost.
struct Played {
    count: usize,
    dropped: usize,
    tally: Tally,
    /// Seconds from each torch to its showing for the watcher.
    showings: Vec<f64>,
    /// Cores kept busy, on average.
    host_cores: f64,
    own_cores: f64,
    /// The bytes that its commit log grew by.
    disk: f64,
}

impl Crowd {
    /// Adds a newcomer, while the others go on reading.
    fn admit(&mut self, newcomer: Player) -> Result<()> {
        self.players.push(newcomer);
        self.players
            .iter_mut()
            .try_for_each(|player| player.listen(Duration::ZERO))
    }

    fn play(mut self, land: &Land, database: &Database) -> Result<Played> {
        let pid = database.host().pid().context("the host has stopped")?;
        let busy = || anyhow::Ok([cpu_seconds(pid)?, cpu_seconds(std::process::id())?]);
        let logged = database.commit_log_bytes();
        for player in self.players.iter_mut().chain(&mut self.timed) {
            player.listen(Duration::ZERO)?;
            player.begin();
        }
        let (before, started) = (busy()?, Instant::now());
        let end = started + PLAY_TIME;
        let (dropped, showings) = thread::scope(|scope| {
            let watching =
                (self.watcher.as_mut()).map(|watcher| scope.spawn(|| watcher.watch(land, end)));
            let timed = Vec::from_iter((0..).zip(&mut self.timed).map(|(number, player)| {
                scope.spawn(move || {
                    player.play_timed(land, started + FRAME * number / REAL_CLIENTS as u32, end)
                })
            }));
            let dropped = take_turns(&mut self.players, land, started);
            let dropped = dropped
                + timed
                    .into_iter()
                    .filter_map(|thread| thread.join().ok()?.err())
                    .count();
            (dropped, watching.and_then(|thread| thread.join().ok()))
        });
        let (after, seconds) = (busy()?, started.elapsed().as_secs_f64());
        Ok(Played {
            count: self.players.len() + self.timed.len(),
            dropped,
            tally: self
                .players
                .into_iter()
                .chain(self.timed)
                .map(Player::finish)
                .sum(),
            showings: showings.transpose()?.unwrap_or_default(),
            host_cores: (after[0] - before[0]) / seconds,
            own_cores: (after[1] - before[1]) / seconds,
            disk: (database.commit_log_bytes() - logged) as f64,
        })
    }
}

/// Gives each player their frames in turn, evenly spaced. Gives how many were dropped.
fn take_turns(players: &mut [Player], land: &Land, started: Instant) -> usize {
    let mut is_dropped = vec![false; players.len()];
    for turn in (0..).take_while(|_| started.elapsed() < PLAY_TIME) {
        let (due, number) = (
            FRAME * turn / players.len() as u32,
            turn as usize % players.len(),
        );
        thread::sleep(due.saturating_sub(started.elapsed()));
        is_dropped[number] = is_dropped[number] || players[number].frame(land).is_err();
    }
    is_dropped.into_iter().filter(|&is| is).count()
}

impl Played {
    /// The host's milliseconds, the kilobytes and the messages, for each player in a second.
    fn for_each(&self) -> [f64; 3] {
        let [bytes, messages] = (self.tally.traffic)
            .map(|sum| sum as f64 / f64::from(self.tally.readers) / PLAY_TIME.as_secs_f64());
        [
            self.host_cores / self.count as f64 * MILLISECONDS,
            bytes / 1e3,
            messages,
        ]
    }
}

impl std::fmt::Display for Played {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Tally {
            actions: [cells, jumps, harvests, torches],
            calls,
            refusals,
            corrections,
            ..
        } = self.tally;
        let [each, kilobytes, messages] = self.for_each();
        let disk = self.disk / self.count as f64 / PLAY_TIME.as_secs_f64() / 1e3;
        write!(
            f,
            "the host takes {:.2} cores and the crowd {:.2}; {each:.2} ms, {kilobytes:.1} kB, {messages:.1} messages \
             and {disk:.1} kB of disk a second for each; \
             {calls} calls: {cells} cells, {jumps} jumps, {harvests} harvests, {torches} torches, {refusals} refusals, {corrections} corrections",
            self.host_cores, self.own_cores
        )
    }
}

/// The time that a process has run for, in itself and in the kernel.
fn cpu_seconds(pid: u32) -> Result<f64> {
    const TICKS_PER_SECOND: f64 = 100.0;
    let stat = std::fs::read_to_string(format!("/proc/{pid}/stat"))?;
    let ticks = stat.split(' ').skip(13).take(2).map(str::parse::<f64>);
    Ok(ticks.sum::<Result<f64, _>>()? / TICKS_PER_SECOND)
}
