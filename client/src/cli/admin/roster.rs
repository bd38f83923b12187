//! A database's players, and which of them an admin means.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::bail;
use hexfall_sim::{name_key, plain_name};
use spacetimedb_sdk::{Identity, Table, Timestamp};

use crate::bindings::{Player, WorldTraveller, WorldTravellerTableAccess};
use crate::net::{Connection, NetError, rows};

/// An id is so many of an identity's last digits. Its first ones are the same for everybody.
const ID_DIGITS: usize = 8;

/// How many namesakes an error lists.
const LISTED: usize = 10;

const NO_CHUNK: i64 = 0;

pub(super) struct Roster(BTreeMap<Identity, Player>);

impl Roster {
    pub(super) fn fetch(connection: &mut Connection) -> Result<Self, NetError> {
        connection.subscribe(["SELECT * FROM player", "SELECT * FROM world_traveller"])?;
        let travellers = connection.db().world_traveller();
        let mut all =
            BTreeMap::from_iter(travellers.iter().map(|it| (it.identity, on_the_way(it))));
        all.extend(connection.mirror.players.clone());
        Ok(Self(all))
    }

    /// With the players of the game's other databases.
    pub(super) fn with(mut self, others: &[Self]) -> Self {
        for (&identity, player) in others.iter().flat_map(|other| &other.0) {
            if !self.has(identity) {
                self.0.insert(identity, player.clone());
            }
        }
        self
    }

    /// The one player with this name, in any letter case, or id, or both as the game shows them, or
    /// whole identity.
    ///
    /// Anybody may take any name, even another's id, so it never guesses between two that look alike.
    pub(super) fn find(&self, text: &str) -> anyhow::Result<Identity> {
        let wanted = plain_name(text);
        if let Ok(identity) = Identity::from_hex(wanted.trim_start_matches("0x")) {
            return Ok(identity);
        }
        let spellings = |player: &Player| {
            let id = id(player.identity);
            [format!("{} #{id}", player.name), player.name.clone(), id]
        };
        let key = name_key(text);
        let looks_meant =
            |player: &Player| spellings(player).iter().any(|name| name_key(name) == key);
        match self.matching(looks_meant).as_slice() {
            [] => {
                bail!("no player has the name or id {text:?}; `hexfall admin players` lists them")
            }
            [only]
                if spellings(only)
                    .iter()
                    .any(|name| plain_name(name) == wanted) =>
            {
                Ok(only.identity)
            }
            [alike] => bail!(
                "no player has the name {text:?}, but {} looks like it; give that id if you mean them",
                self.label(alike.identity)
            ),
            several => {
                let line =
                    |player: &&Player| format!("\n  {}  {}", player.identity, describe(player));
                let lines = String::from_iter(several.iter().take(LISTED).map(line));
                bail!(
                    "{text:?} could be any of {} players; give the identity of one:{lines}",
                    several.len()
                )
            }
        }
    }

    /// A line for each player whose name contains something that looks like `part`.
    pub(super) fn lines(&self, part: &str) -> Vec<String> {
        let part = name_key(part);
        let players = self.matching(|player| name_key(&player.name).contains(&part));
        if players.is_empty() {
            return vec!["No players.".to_owned()];
        }
        let line = |player: &Player| format!("{}  {}", id(player.identity), describe(player));
        players.into_iter().map(line).collect()
    }

    /// A player's name and id, or the whole identity of somebody who is in no world.
    pub(super) fn label(&self, identity: Identity) -> String {
        match self.0.get(&identity) {
            Some(player) => format!("{} ({})", player.name, id(identity)),
            None => identity.to_string(),
        }
    }

    /// Whether they are in a world.
    pub(super) fn has(&self, identity: Identity) -> bool {
        self.0
            .get(&identity)
            .is_some_and(|player| player.chunk_id != NO_CHUNK)
    }

    fn matching(&self, suits: impl Fn(&Player) -> bool) -> Vec<&Player> {
        let mut players = Vec::from_iter(self.0.values().filter(|player| suits(player)));
        players.sort_by_key(|player| Reverse((player.online, player.moved_at)));
        players
    }
}

fn on_the_way(WorldTraveller { identity, name }: WorldTraveller) -> Player {
    Player {
        identity,
        name,
        dimension: 0,
        hex_x: 0,
        y: 0,
        hex_z: 0,
        chunk_id: NO_CHUNK,
        offset_x: 0.0,
        offset_z: 0.0,
        yaw: 0.0,
        pitch: 0.0,
        moved_at: Timestamp::UNIX_EPOCH,
        online: false,
    }
}

fn id(identity: Identity) -> String {
    let mut digits = identity.to_string();
    digits.split_off(digits.len() - ID_DIGITS)
}

/// The name comes last, where it cannot pass for another column.
fn describe(player: &Player) -> String {
    let presence = if player.online { "online" } else { "offline" };
    let place = match player.chunk_id {
        NO_CHUNK => "between databases".to_owned(),
        _ => format!("dimension {} at {}", player.dimension, rows::feet(player)),
    };
    format!("{presence:7}  {place:32}  {}", player.name)
}
