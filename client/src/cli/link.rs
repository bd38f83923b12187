//! `hexfall link`: makes several databases one game.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, anyhow, bail, ensure};
use hexfall_hex::MAX_DIMENSION;
use hexfall_wire::{Cluster, Listing, Member, Row, Secret, to_stored};

use crate::bindings::link_databases;
use crate::net::{Address, Connection, NetError};
use crate::output::report;

#[derive(clap::Args)]
#[command(
    after_help = "The first database takes in newcomers, and has every dimension that no other has. With no DIMENSIONS, \
                  the second has dimension 1, the third 2, and so on. To add one, give them all again, in the same order.\n\n\
                  Example: hexfall link example.org/hexfall example.org/caves eu.example.org/isles=2,100-199"
)]
pub struct Args {
    /// Each as players reach it
    #[arg(value_name = "SERVER/DATABASE[=DIMENSIONS]", required = true, num_args = 2..=Cluster::MOST_MEMBERS, value_parser = entry)]
    databases: Vec<Entry>,

    /// The token of their owner
    #[arg(long, env = "HEXFALL_TOKEN", hide_env_values = true)]
    token: String,
}

#[derive(Clone)]
struct Entry {
    address: Address,
    dimensions: Vec<RangeInclusive<u32>>,
}

fn entry(text: &str) -> Result<Entry> {
    let (place, list) = text.split_once('=').unwrap_or((text, ""));
    let halves = place.trim_end_matches('/').rsplit_once('/');
    let (server, database) = (halves.filter(|(server, _)| !server.ends_with('/')))
        .context("write one like http://127.0.0.1:3000/hexfall")?;
    let range = |part: &str| {
        let (first, last) = part.split_once('-').unwrap_or((part, part));
        let range = first.trim().parse().ok()?..=last.trim().parse().ok()?;
        (*range.start() > 0 && *range.end() <= MAX_DIMENSION && !range.is_empty()).then_some(range)
    };
    let ranges = list.split_terminator(',').map(range).collect::<Option<_>>();
    Ok(Entry {
        address: Address::new(server, database)?,
        dimensions: ranges.with_context(|| {
            format!("write dimensions from 1 to {MAX_DIMENSION}, like 1,100-199")
        })?,
    })
}

pub fn run(args: Args) -> Result<()> {
    let mut cluster = plan(&args.databases)?;
    let (mut connections, mut notes) = (Vec::new(), Vec::new());
    for (own, Entry { address, .. }) in (0..).zip(&args.databases) {
        let mut connection = connect(address, args.token.trim(), own)?;
        let rows = connection.lobby()?;
        notes.extend(survey(&mut cluster, own, rows).with_context(|| address.to_string())?);
        connections.push(connection);
    }
    let mut secret = Secret::default();
    getrandom::fill(&mut secret).map_err(|error| anyhow!("cannot make a secret: {error}"))?;
    // The first sends players to the others, so it is the last to hear.
    for (own, connection) in connections.iter_mut().enumerate().rev() {
        cluster.own = own as u8;
        let address = &args.databases[own].address;
        (connection.call(|call| call.link_databases(secret.into(), to_stored(&cluster))))
            .with_context(|| format!("cannot link {address}; mend that and link them all again"))?;
    }
    for (member, entry) in cluster.members.iter().zip(&args.databases) {
        report(&format!(
            "{} has {}.",
            entry.address,
            describe(&member.dimensions)
        ))?;
    }
    notes.iter().try_for_each(|note| report(note))
}

fn plan(entries: &[Entry]) -> Result<Cluster> {
    let mut members = Vec::<Member>::new();
    for (
        place,
        Entry {
            address,
            dimensions,
        },
    ) in (0..).zip(entries)
    {
        let dimensions = match (place, &dimensions[..]) {
            (0, [_, ..]) => {
                bail!("the first database has all that are left, so give it no dimensions")
            }
            (1.., []) => vec![place..=place],
            _ => dimensions.clone(),
        };
        for (earlier, entry) in members.iter().zip(entries) {
            let is_shared = |it: &u32| earlier.dimensions.iter().any(|range| range.contains(it));
            ensure!(entry.address != *address, "{address} is given twice");
            if let Some(shared) = dimensions.iter().cloned().flatten().find(is_shared) {
                bail!(
                    "{} and {address} cannot both have dimension {shared}",
                    entry.address
                );
            }
        }
        members.push(Member {
            server: address.server(),
            database: address.database().to_owned(),
            dimensions,
            worlds: Vec::new(),
        });
    }
    Ok(Cluster { own: 0, members })
}

fn connect(address: &Address, token: &str, place: u8) -> Result<Connection> {
    Connection::open(address, Some(token)).map_err(|error| match error {
        NetError::BadToken(_) if place > 0 => anyhow!(
            "{} does not accept the first host's token, and so would know none of its players; \
             start every host with the same folder of keys, by --jwt-key-dir",
            address.server()
        ),
        error => error.into(),
    })
}

/// Checks that the database `own` keeps its place, and lists its worlds. Gives a note for each that it loses.
fn survey(cluster: &mut Cluster, own: u8, rows: Vec<Row>) -> Result<Vec<String>> {
    let mut worlds = Vec::new();
    for row in &rows {
        match row {
            Row::Cluster(old) => ensure!(
                old.own == own && old.members.len() <= cluster.members.len(),
                "it is database {} of {} already; give them all, in that order, before any new one",
                old.own + 1,
                old.members.len()
            ),
            Row::Status(status) => worlds.push(status.dimension),
            _ => {}
        }
    }
    let listing = |dimension| {
        let stated = rows.iter().find_map(|row| match row {
            Row::Listing(listing) if listing.dimension == dimension => Some(listing.clone()),
            _ => None,
        });
        stated.unwrap_or_else(|| Listing::plain(dimension))
    };
    worlds.sort_unstable();
    let (kept, lost): (Vec<_>, _) = worlds
        .into_iter()
        .partition(|&it| cluster.holder(it) == own);
    let member = &mut cluster.members[usize::from(own)];
    member.worlds = Vec::from_iter(kept.into_iter().map(listing).filter(|it| it.is_offered));
    let note = |dimension| {
        let name = &member.database;
        format!(
            "The world that {name} has in dimension {dimension} is kept, but nobody is sent there."
        )
    };
    Ok(lost.into_iter().map(note).collect())
}

fn describe(dimensions: &[RangeInclusive<u32>]) -> String {
    let words = |range: &RangeInclusive<u32>| match range.clone().into_inner() {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first} to {last}"),
    };
    match dimensions {
        [] => "the newcomers, and every other dimension".to_owned(),
        [only] if only.start() == only.end() => format!("dimension {}", only.start()),
        _ => format!(
            "dimensions {}",
            Vec::from_iter(dimensions.iter().map(words)).join(", ")
        ),
    }
}
