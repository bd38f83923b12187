//! The gate that every call passes: who is acting, whether they may, and at what rate.

use std::time::Duration;

use super::Sim;
use super::changing::Source;
use super::effort::{ACTION_ALLOWANCE, CHUNK_ALLOWANCE};
use crate::rate::Bucket;
use crate::{Cause, Dimension, Player, Rate, Refusal, Result, Role, Store};

/// The most chunks that one call may ask for.
pub const MAX_CHUNKS_PER_REQUEST: u32 = 81;

/// How many may come at once after a pause, so that a stalled connection loses none.
const ACTION_BURST: u32 = 10;
const CALLER_CHUNK_BURST: u32 = 2 * MAX_CHUNKS_PER_REQUEST;
const TOTAL_CHUNK_BURST: u32 = 6 * MAX_CHUNKS_PER_REQUEST;

const POSES: Rate = Rate::new(Bucket::Poses, 20.0, 20);

/// Joins and changes of dimension by one caller.
const ARRIVALS: Rate = Rate::new(Bucket::Joins, 2.0, 10);

/// First joins by all callers together. Each leaves rows for good.
const NEWCOMERS: Rate = Rate::new(Bucket::Joins, 20.0, 500);

const STARTS: Rate = Rate::new(Bucket::Starts, 20.0, 20);
const LINES: Rate = Rate::new(Bucket::Lines, 0.5, 5);
const GESTURES: Rate = Rate::new(Bucket::Gestures, 10.0, 20);

const RETURNS: Rate = Rate::new(Bucket::Returns, 1.0 / 30.0, 1);

/// What chunk requests may write, for strangers together and for players together: 40 MB at once
/// and 130 MB in a day, which leaves room under 200 MB for estimates that fall short.
const KILOBYTES_PER_SECOND: f64 = 1.5;
const KILOBYTE_BURST: u32 = 40_000;
const STRANGER_STORAGE: Rate = Rate::new(
    Bucket::StrangerKilobytes,
    KILOBYTES_PER_SECOND,
    KILOBYTE_BURST,
);
const PLAYER_STORAGE: Rate = Rate::new(
    Bucket::PlayerKilobytes,
    KILOBYTES_PER_SECOND,
    KILOBYTE_BURST,
);

/// What a call needs from the gate. Admins are held to no rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Permission {
    /// To join, which anybody may.
    Join,
    /// For a player to change dimension.
    Travel,
    /// For a player to go back to the start.
    Return,
    /// For a player to take a step.
    Move,
    /// For a player to change their pose.
    Pose,
    /// For a player or an admin to harvest, edit, craft, or do something of the game's own.
    Act,
    /// For a player or an admin to begin a dig or a harvest that takes time.
    StartWork,
    /// For a player to chat.
    Say,
    /// For a player to change what they hold, close a panel, or hand in a text for the game.
    Gesture,
    /// For anybody to take a small step of a crossing to another database.
    Crossing,
    /// For anybody to leave their first lasting rows.
    Newcomer,
    /// To have chunks made, which anybody may.
    RequestChunks {
        /// Their dimension.
        dimension: u32,
        /// How many requests the call counts as.
        count: u32,
    },
    /// To have so many kilobytes written by a request for chunks, which anybody may.
    Storage(u32),
    /// For an admin to make the call of this name.
    Admin(&'static str),
    /// For the owner to make the call of this name.
    Owner(&'static str),
}

/// A caller who has passed the gate.
#[derive(Clone)]
pub(super) struct Actor<Id> {
    pub id: Id,
    role: Role,
    pub player: Option<Player<Id>>,
}

impl<Id> Actor<Id> {
    pub fn is_admin(&self) -> bool {
        self.role >= Role::Admin
    }

    /// Their player, if they are held to reach and amounts. An admin is not.
    pub fn restricted(&self) -> Option<&Player<Id>> {
        self.player.as_ref().filter(|_| !self.is_admin())
    }

    /// The dimension that their coordinates refer to: their player's, or else 0.
    pub fn dimension(&self) -> u32 {
        self.player.as_ref().map_or(0, |player| player.dimension)
    }

    /// What their dig, placement or harvest is a change by.
    pub fn source(&self) -> Source<Id>
    where
        Id: Copy,
    {
        match self.is_admin() {
            true => Source::admin(self.id),
            false => Source::by(Cause::Player, self.id),
        }
    }

    pub fn into_player(self) -> Result<Player<Id>> {
        self.player.ok_or(Refusal::NotJoined)
    }
}

impl<S: Store> Sim<'_, S> {
    /// Takes a call that is no [`Command`](crate::Command) through the gate.
    pub fn authorize(&self, sender: S::Id, permission: Permission) -> Result {
        self.admit(sender, permission).map(drop)
    }

    pub(super) fn admit(&self, sender: S::Id, permission: Permission) -> Result<Actor<S::Id>> {
        let actor = Actor {
            id: sender,
            role: self.store.role(sender),
            player: self.store.player(sender),
        };
        check_access(&actor, permission)?;
        if actor.role == Role::User {
            if let Some(reason) = self.store.ban_reason(sender) {
                return Err(Refusal::Banned(reason));
            }
            self.check_rate(&actor, permission)?;
        }
        Ok(actor)
    }

    /// Counts what requested chunks turned out to write beyond their estimate. Nobody knows whose
    /// they were by then, so both strangers and players wait for it.
    pub fn charge_extra_storage(&self, kilobytes: u32) {
        let mut buckets = self.store.buckets(None);
        for rate in [STRANGER_STORAGE, PLAYER_STORAGE] {
            buckets.take(rate, kilobytes, self.now);
        }
        self.store.put_buckets(None, buckets);
    }

    /// Counts a first join, which only the join itself can tell from the others.
    pub(super) fn admit_newcomer(&self, actor: &Actor<S::Id>) -> Result {
        match actor.role {
            Role::User => self.charge(None, NEWCOMERS, 1),
            Role::Admin | Role::Owner => Ok(()),
        }
    }

    /// Counts a line that the game has a player say.
    pub(super) fn charge_line(&self, speaker: S::Id) -> Result {
        match self.store.role(speaker) {
            Role::User => self.charge(Some(speaker), LINES, 1),
            Role::Admin | Role::Owner => Ok(()),
        }
    }

    fn check_rate(&self, actor: &Actor<S::Id>, permission: Permission) -> Result {
        let charge = |rate| self.charge(Some(actor.id), rate, 1);
        match permission {
            Permission::Join | Permission::Travel => charge(ARRIVALS),
            Permission::Newcomer => self.admit_newcomer(actor),
            Permission::Pose => charge(POSES),
            Permission::StartWork => charge(STARTS),
            Permission::Say => charge(LINES),
            Permission::Gesture | Permission::Crossing => charge(GESTURES),
            Permission::Return => self
                .take(Some(actor.id), RETURNS, 1)
                .map_err(Refusal::ReturnedTooSoon),
            Permission::Storage(0) => Ok(()),
            Permission::Storage(kilobytes) => {
                let rate = actor
                    .player
                    .as_ref()
                    .map_or(STRANGER_STORAGE, |_| PLAYER_STORAGE);
                (self.take(None, rate, kilobytes)).map_err(|_| Refusal::StorageSpent)
            }
            Permission::Act => {
                let per_second = self.world(actor.dimension())?.rules().actions_per_second;
                self.admit_work(actor.id, per_second, ACTION_ALLOWANCE)?;
                charge(Rate::new(Bucket::Actions, per_second, ACTION_BURST))
            }
            Permission::RequestChunks { dimension, count } => {
                let settings = self.store.settings(dimension)?;
                let rate = |per_second, burst| Rate::new(Bucket::ChunkRequests, per_second, burst);
                self.admit_work(
                    actor.id,
                    settings.chunk_requests_per_second,
                    CHUNK_ALLOWANCE,
                )?;
                let own = rate(settings.chunk_requests_per_second, CALLER_CHUNK_BURST);
                self.charge(Some(actor.id), own, count)?;
                // Identities are free, so a limit on each one is not enough.
                let total = settings.total_chunk_requests_per_second;
                self.charge(None, rate(total, TOTAL_CHUNK_BURST), count)
            }
            // A move takes its time from the player's `Walker`.
            Permission::Move | Permission::Admin(_) | Permission::Owner(_) => Ok(()),
        }
    }

    fn charge(&self, payer: Option<S::Id>, rate: Rate, count: u32) -> Result {
        self.take(payer, rate, count).map_err(|_| match payer {
            Some(_) => Refusal::TooFast(rate),
            None => Refusal::Busy(rate),
        })
    }

    /// Takes `count` tokens from a caller's bucket, or with `None` from the one that all share. The
    /// error is how long until there are so many.
    fn take(
        &self,
        payer: Option<S::Id>,
        rate: Rate,
        count: u32,
    ) -> std::result::Result<(), Duration> {
        let mut buckets = self.store.buckets(payer);
        if let Some(wait) = buckets.take(rate, count, self.now) {
            return Err(wait);
        }
        self.store.put_buckets(payer, buckets);
        Ok(())
    }
}

fn check_access<Id: ToString>(actor: &Actor<Id>, permission: Permission) -> Result {
    let (role, has_joined) = (actor.role, actor.player.is_some());
    match permission {
        Permission::Travel
        | Permission::Return
        | Permission::Move
        | Permission::Pose
        | Permission::Say
        | Permission::Gesture
            if !has_joined =>
        {
            Err(Refusal::NotJoined)
        }
        Permission::Act | Permission::StartWork if !has_joined && role < Role::Admin => {
            Err(Refusal::NotJoined)
        }
        Permission::Admin(call) if role < Role::Admin => {
            let sender = actor.id.to_string();
            Err(Refusal::NotAdmin { call, sender })
        }
        Permission::Owner(call) if role < Role::Owner => Err(Refusal::NotOwner { call }),
        _ => Ok(()),
    }
}
