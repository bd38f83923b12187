//! The rows of the link, of players' trails, and of adopted guests.

use std::time::Duration;

use anyhow::{Context, Result};
use hexfall_sim::{Refusal, Timestamp};
use hexfall_wire::{
    Cluster, DURABLE_AFTER, Goal, Lead, Pass, Row, Secret, Topic, Trail, from_stored, to_stored,
};
use serde::{Deserialize, Serialize};
use spacetimedb::{Identity, ReducerContext, Table};

use super::{feed, own_feed, time};
use crate::tables::{WorldLink, WorldTrail, account, world_heir, world_link, world_trail};

const ONLY_ROW: u32 = 0;

/// Time enough to reach another host, and too little to save a way out for later.
const SUMMONS_LASTS: Duration = Duration::from_secs(12);

/// Where an identity's player is, as far as this database knows.
#[derive(Serialize, Deserialize)]
pub enum Whereabouts {
    Here,
    Summoned {
        to: u8,
        goal: Goal,
        until: Timestamp,
    },
    Gone {
        since: Timestamp,
        pass: Box<Pass>,
    },
    Unknown,
    Adopted,
}

/// The linked databases, if this is one of them.
pub fn find(ctx: &ReducerContext) -> Option<Cluster> {
    from_stored(&ctx.db.world_link().id().find(ONLY_ROW)?.cluster).ok()
}

/// Which of them this is. A database by itself is the first.
pub fn own(ctx: &ReducerContext) -> u8 {
    find(ctx).map_or(0, |cluster| cluster.own)
}

pub fn secret(ctx: &ReducerContext) -> Result<Secret> {
    let link = ctx.db.world_link().id().find(ONLY_ROW);
    let secret = link.and_then(|link| link.secret.try_into().ok());
    secret.context("this database is linked with no other")
}

/// Stores the link, and changes no public row until [`publish`].
pub fn put(ctx: &ReducerContext, secret: Secret, cluster: &Cluster) {
    ctx.db.world_link().id().delete(ONLY_ROW);
    ctx.db.world_link().insert(WorldLink {
        id: ONLY_ROW,
        secret: secret.into(),
        cluster: to_stored(cluster),
        is_published: false,
    });
    time::wake_jobs(ctx);
}

pub fn unpublished(ctx: &ReducerContext) -> Option<WorldLink> {
    (ctx.db.world_link().id().find(ONLY_ROW)).filter(|link| !link.is_published)
}

pub fn publish(ctx: &ReducerContext, mut link: WorldLink) {
    if let Ok(cluster) = from_stored(&link.cluster) {
        feed::put(ctx, Topic::Lobby, &Row::Cluster(cluster));
    }
    link.is_published = true;
    ctx.db.world_link().id().update(link);
}

/// The database that has `dimension`, if that is another.
pub fn holder_abroad(ctx: &ReducerContext, dimension: u32) -> Option<u8> {
    find(ctx).and_then(|cluster| Some(cluster.holder(dimension)).filter(|&it| it != cluster.own))
}

/// How often `id` had crossed when they were last here, and where they are.
pub fn trail(ctx: &ReducerContext, id: Identity) -> hexfall_sim::Result<(u64, Whereabouts)> {
    match ctx.db.world_trail().identity().find(id) {
        Some(row) => (from_stored(&row.data).map(|place| (row.crossings, place)))
            .map_err(|error| Refusal::Store(format!("the trail of {id} is lost: {error}"))),
        None if own(ctx) == 0 => Ok((0, Whereabouts::Here)),
        None => Ok((0, Whereabouts::Unknown)),
    }
}

/// Refuses unless the player of `id` is in this database, or would be if they joined. Gives their crossings.
pub fn require_here(ctx: &ReducerContext, id: Identity) -> hexfall_sim::Result<u64> {
    match trail(ctx, id)? {
        (crossings, Whereabouts::Here | Whereabouts::Summoned { .. }) => Ok(crossings),
        (_, Whereabouts::Adopted) => Err(Refusal::Adopted),
        _ => Err(Refusal::Abroad),
    }
}

pub fn put_trail(ctx: &ReducerContext, identity: Identity, crossings: u64, place: &Whereabouts) {
    ctx.db.world_trail().identity().delete(identity);
    ctx.db.world_trail().insert(WorldTrail {
        identity,
        crossings,
        data: to_stored(place),
    });
    tell(ctx, identity);
}

/// Asks the session of `id` to take them to the database `to`.
pub fn summon(ctx: &ReducerContext, id: Identity, to: u8, goal: Goal) -> hexfall_sim::Result {
    let until = time::now(ctx) + SUMMONS_LASTS;
    let summons = Whereabouts::Summoned { to, goal, until };
    put_trail(ctx, id, require_here(ctx, id)?, &summons);
    Ok(())
}

/// Tells the sessions of `id` of their trail, with any pass newly signed.
pub fn tell(ctx: &ReducerContext, id: Identity) {
    let (now, Ok((crossings, place))) = (time::now(ctx), trail(ctx, id)) else {
        return;
    };
    let lead = match (place, secret(ctx)) {
        (Whereabouts::Summoned { to, until, .. }, _) if now <= until => Lead::Summons(to, until),
        (Whereabouts::Here | Whereabouts::Summoned { .. }, _) => Lead::Here,
        (Whereabouts::Gone { since, pass }, Ok(secret)) if since + DURABLE_AFTER <= now => {
            Lead::Pass(pass.to, pass.sign(&secret, now))
        }
        (Whereabouts::Gone { pass, .. }, _) => Lead::Leaving(pass.to),
        (Whereabouts::Unknown, _) => Lead::Unknown,
        (Whereabouts::Adopted, _) => Lead::Adopted,
    };
    let has_joined = ctx.db.account().identity().find(id).is_some();
    own_feed::tell(ctx, id, || {
        Row::Trail(Trail {
            crossings,
            has_joined,
            lead,
        })
    });
}

/// The account that has adopted `id`, or else `id`.
pub fn heir(ctx: &ReducerContext, id: Identity) -> Identity {
    (ctx.db.world_heir().guest().find(id)).map_or(id, |row| row.account)
}

/// The guests whom `account` has adopted.
pub fn guests(ctx: &ReducerContext, account: Identity) -> Vec<Identity> {
    let rows = ctx.db.world_heir().account().filter(account);
    rows.map(|row| row.guest).collect()
}
