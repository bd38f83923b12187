//! Many players at once, all played by this one process.

mod bare;
mod land;
mod line;
mod player;
mod sdk;
mod socket;

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use hexfall::bindings;
use hexfall_e2e::{Bound, Database, Host, run as run_to_end};
use hexfall_hex::VoxelCoordinates;
use serde_json::json;

use crate::report;
use crate::timing::{MILLISECONDS, percentile};
use crate::worlds::SEED;
use land::Land;
use line::Line;
use player::{FRAME, Player, Tally};
use sdk::SdkLine;
use socket::LightLine;

const PLAY_TIME: Duration = Duration::from_secs(60);
/// So many of a crowd use the SDK, and the latency is theirs.
const REAL_CLIENTS: usize = 5;
const LIMIT_MILLISECONDS: f64 = 100.0;

#[derive(Clone, Copy)]
enum Setting {
    Spread,
    Start,
}

pub fn spread() -> Result<()> {
    [50, 300, 500]
        .into_iter()
        .try_for_each(|count| crowd(count, Setting::Spread))
}

pub fn together() -> Result<()> {
    crowd(200, Setting::Start)
}

/// The load of the largest crowd, on a module that has no rules.
pub fn on_a_bare_module() -> Result<()> {
    let database = Database::with_world("default", SEED, 32, 32);
    let (mut land, places) = (
        Land::of(&database)?,
        places(&database, 500, Setting::Spread)?,
    );
    drop(database);
    let bare = bare::Stage::new(&land)?;
    let mut players = Vec::new();
    for (number, feet) in places.into_iter().enumerate() {
        let player = Player::new(number, bare.line(number, feet)?, feet);
        admit(&mut players, player, &land)?;
    }
    let probe = bare.probe(PLAY_TIME)?;
    let played = play(players, &mut land, bare.host())?;
    let p99 = percentile(&probe.join().ok().context("the probe failed")??, 0.99) * MILLISECONDS;
    report::noted(
        "The calls and rows of 500 spread out, on a bare module",
        format!("{} dropped, p99 {p99:.0} ms; {played}", played.dropped),
    );
    Ok(())
}

fn crowd(count: usize, setting: Setting) -> Result<()> {
    let database = Database::with_world("default", SEED, 32, 32);
    let (owner, mut land) = (database.owner(), Land::of(&database)?);
    let mut players = Vec::new();
    for (number, VoxelCoordinates { x, y, z }) in (0..).zip(places(&database, count, setting)?) {
        let caller = database.stranger();
        caller.must("join", json!([format!("player {number}")]));
        owner.must("give_item", json!([caller.identity(), "torch", 100]));
        owner.must("teleport", json!([caller.identity(), 0, x, y, z]));
        let own = format!("identity = {}", caller.identity());
        let rows = owner.rows(&format!("SELECT * FROM player WHERE {own}"));
        let feet = line::feet(rows.first().context("a player has no row")?);
        let line: Box<dyn Line> = match number % (count / REAL_CLIENTS) == count / REAL_CLIENTS / 2
        {
            true => Box::new(SdkLine::open(&database, &caller)?),
            false => Box::new(LightLine::open(&database, &caller)?),
        };
        admit(&mut players, Player::new(number, line, feet), &land)?;
    }
    let played = play(players, &mut land, database.host())?;

    let is_clean = run_to_end(&mut database.hexfall("check")).code == Some(0);
    let p99 = percentile(&played.tally.waits, 0.99) * MILLISECONDS;
    let measure = match setting {
        Setting::Spread => format!("{count} players spread over the island"),
        Setting::Start => format!("{count} players who all set out from the start"),
    };
    let check = if is_clean { "clean" } else { "failed" };
    let result = format!(
        "{} dropped, p99 {p99:.0} ms, check {check}; {played}",
        played.dropped
    );
    let is_met = played.dropped == 0 && p99 < LIMIT_MILLISECONDS && is_clean;
    report::judged(&measure, result, "0, 100 ms, clean", is_met);
    Ok(())
}

/// Where each of `count` players begins.
fn places(database: &Database, count: usize, setting: Setting) -> Result<Vec<VoxelCoordinates>> {
    let owner = database.owner();
    if let Setting::Start = setting {
        let statuses: Vec<bindings::WorldStatus> = owner.rows("SELECT * FROM world_status");
        let world = statuses.first().context("there is no world")?;
        let start = VoxelCoordinates::new(world.start_x, world.start_y, world.start_z);
        return Ok(vec![start; count]);
    }
    let mut nodes: Vec<bindings::ResourceNode> =
        owner.rows("SELECT * FROM resource_node WHERE y > 2");
    nodes.sort_by_key(|node| node.id);
    let beside =
        |node: &bindings::ResourceNode| VoxelCoordinates::new(node.hex_x + 2, node.y, node.hex_z);
    Ok(Vec::from_iter((0..count).map(|number| {
        beside(&nodes[number * nodes.len() / count])
    })))
}

/// Lets a newcomer load their chunks, while the others go on reading.
fn admit(players: &mut Vec<Player>, mut newcomer: Player, land: &Land) -> Result<()> {
    newcomer.arrive(land)?;
    players.push(newcomer);
    players.iter_mut().try_for_each(Player::listen)
}

/// What a crowd did, and what it cost.
struct Played {
    count: usize,
    dropped: usize,
    tally: Tally,
    /// Cores kept busy, on average.
    host_cores: f64,
    own_cores: f64,
}

/// Gives each player their frames in turn, evenly spaced.
fn play(mut players: Vec<Player>, land: &mut Land, host: &Host) -> Result<Played> {
    let (count, host) = (players.len(), host.pid().context("the host has stopped")?);
    let busy = || Ok::<_, anyhow::Error>([cpu_seconds(host)?, cpu_seconds(std::process::id())?]);
    players.iter_mut().for_each(Player::begin);
    let (before, started) = (busy()?, Instant::now());
    let mut is_dropped = vec![false; count];
    for turn in (0..).take_while(|_| started.elapsed() < PLAY_TIME) {
        let due = FRAME * turn / count as u32;
        thread::sleep(due.saturating_sub(started.elapsed()));
        let number = turn as usize % count;
        is_dropped[number] = is_dropped[number] || players[number].frame(land).is_err();
    }
    let (after, seconds) = (busy()?, started.elapsed().as_secs_f64());
    Ok(Played {
        count,
        dropped: is_dropped.into_iter().filter(|&is| is).count(),
        tally: players.into_iter().map(Player::finish).sum(),
        host_cores: (after[0] - before[0]) / seconds,
        own_cores: (after[1] - before[1]) / seconds,
    })
}

impl std::fmt::Display for Played {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Tally {
            deeds: [moves, poses, harvests, torches],
            refusals,
            bytes,
            readers,
            ..
        } = self.tally;
        let kilobytes = bytes as f64 / f64::from(readers) / PLAY_TIME.as_secs_f64() / 1e3;
        let each = self.host_cores / self.count as f64 * MILLISECONDS;
        write!(
            f,
            "the host takes {:.2} cores and the crowd {:.2}; {each:.1} ms and {kilobytes:.0} kB a second for each; \
             {moves} moves, {poses} poses, {harvests} harvests, {torches} torches, {refusals} refusals",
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
