//! Linking databases, and the steps by which a player goes from one to another. `docs/databases.md`
//! says why none of them can lose a player or make two.

use std::cell::RefCell;
use std::num::NonZeroUsize;

use anyhow::{Context, Result, anyhow, bail, ensure};
use hexfall_sim::{Permission, Store};
use hexfall_wire::{Cargo, Cluster, Crossing, Goal, Pass, from_stored};
use lru::LruCache;
use spacetimedb::{Identity, ReducerContext, Table, reducer};

use super::adoption;
use crate::compat::sender;
use crate::game::{hook, sim};
use crate::store::cluster::{self, Whereabouts};
use crate::store::counters::Counter;
use crate::store::{feed, format, inventory, players, time};
use crate::tables::{WorldMute, WorldTraveller, account, world_mute, world_offer, world_traveller};

/// Each waits for a few milliseconds.
const MOST_SHOWN: NonZeroUsize = NonZeroUsize::new(256).unwrap();
const MOST_CLUSTER_BYTES: usize = 256 << 10;

thread_local! {
    static SHOWN: RefCell<LruCache<Identity, Vec<u8>>> = RefCell::new(LruCache::new(MOST_SHOWN));
}

/// Makes this database one of a [`Cluster`]. `hexfall link` calls it in each.
#[reducer]
pub fn link_databases(ctx: &ReducerContext, secret: Vec<u8>, cluster: Vec<u8>) -> Result<()> {
    sim(ctx).authorize(sender(ctx), Permission::Owner("link_databases"))?;
    format::require_current(ctx)?;
    let new = Some(&cluster).filter(|bytes| bytes.len() <= MOST_CLUSTER_BYTES);
    let new = new.and_then(|bytes| from_stored::<Cluster>(bytes).ok());
    let new = new.filter(|new| usize::from(new.own) < new.members.len());
    let new = new.context("this is no list of databases; `hexfall link` makes one")?;
    let secret = (secret.try_into()).map_err(|_| anyhow!("a secret has 32 bytes"))?;
    match cluster::find(ctx) {
        Some(old) => ensure!(
            old.own == new.own && old.members.len() <= new.members.len(),
            "it is linked as database {} of {}, and must keep its place among them all",
            old.own + 1,
            old.members.len()
        ),
        None => ensure!(
            new.own == 0 || ctx.db.account().count() == 0,
            "somebody has joined it, and only the first database may have players before it is linked"
        ),
    }
    cluster::put(ctx, secret, &new);
    Ok(())
}

pub(super) fn take_step(ctx: &ReducerContext, step: Crossing) -> Result<()> {
    let id = sender(ctx);
    let permission = match step {
        Crossing::Arrive | Crossing::Adopt(..) => Permission::Join,
        _ => Permission::Crossing,
    };
    sim(ctx).authorize(id, permission)?;
    let (crossings, place) = cluster::trail(ctx, id)?;
    let read = |bytes: &[u8]| -> Result<Pass> {
        let pass = Pass::verify(bytes, &cluster::secret(ctx)?, time::now(ctx))?;
        pass.admits(feed::identity(id), cluster::own(ctx), crossings)?;
        Ok(pass)
    };
    let shown = || {
        let bytes = SHOWN.with_borrow_mut(|shown| shown.get(&id).cloned());
        read(&bytes.context("the server has not kept your pass; try again shortly")?)
    };
    match (step, place) {
        (Crossing::Depart, Whereabouts::Summoned { to, goal, until })
            if time::now(ctx) <= until =>
        {
            let pass = Pass {
                holder: feed::identity(id),
                from: cluster::own(ctx),
                to,
                crossings: crossings + 1,
                left_at: time::now(ctx),
                goal,
                cargo: pack(ctx, id)?,
            };
            let bytes = pass.sign(&cluster::secret(ctx)?, time::now(ctx)).len();
            ensure!(bytes <= Pass::MOST_BYTES, "you carry too much to travel");
            issue(ctx, id, pass);
        }
        (Crossing::Depart, _) => bail!("the way there has closed"),
        (Crossing::Stay, Whereabouts::Summoned { .. }) => {
            cluster::put_trail(ctx, id, crossings, &Whereabouts::Here);
        }
        (Crossing::Stay | Crossing::Collect, _) => cluster::tell(ctx, id),
        (Crossing::Show(bytes), _) => {
            read(&bytes)?;
            SHOWN.with_borrow_mut(|shown| shown.put(id, bytes));
        }
        (Crossing::Arrive, _) => arrive(ctx, id, shown()?)?,
        (Crossing::TurnBack, _) => {
            let pass = shown()?;
            ensure!(pass.goal != Goal::Back, "there is no other way back");
            let back = Pass {
                from: pass.to,
                to: pass.from,
                crossings: pass.crossings + 1,
                goal: Goal::Back,
                ..pass
            };
            issue(ctx, id, back);
        }
        (Crossing::Offer(code), _) => adoption::offer(ctx, id, code)?,
        (Crossing::Adopt(database, code), _) => adoption::adopt(ctx, id, database, code)?,
    }
    Ok(())
}

fn issue(ctx: &ReducerContext, id: Identity, pass: Pass) {
    ctx.db.world_traveller().identity().delete(id);
    if let Some(name) = pass.cargo.body.as_ref().map(|body| body.name.clone()) {
        ctx.db
            .world_traveller()
            .insert(WorldTraveller { identity: id, name });
    }
    let (since, crossings, pass) = (time::now(ctx), pass.crossings, Box::new(pass));
    cluster::put_trail(ctx, id, crossings, &Whereabouts::Gone { since, pass });
}

/// Takes out all that is the player's own.
fn pack(ctx: &ReducerContext, id: Identity) -> Result<Cargo> {
    let (sim, has_joined) = (sim(ctx), ctx.db.account().identity().find(id).is_some());
    let luggage = has_joined.then(|| hook(|game| game.on_leave(ctx, id)));
    let (luggage, body) = (luggage.transpose()?, sim.take_out(id)?);
    let meters = sim.store().meters(id);
    sim.store().put_meters(id, Vec::new());
    ctx.db.world_offer().identity().delete(id);
    let [items, debts] = inventory::take_all(ctx, id)?;
    Ok(Cargo {
        body,
        items,
        debts,
        meters,
        is_muted: ctx.db.world_mute().identity().delete(id),
        guests: Vec::from_iter(cluster::guests(ctx, id).into_iter().map(feed::identity)),
        luggage,
    })
}

fn arrive(ctx: &ReducerContext, id: Identity, pass: Pass) -> Result<()> {
    let (sim, cargo) = (sim(ctx), pass.cargo);
    cluster::put_trail(ctx, id, pass.crossings, &Whereabouts::Here);
    ctx.db.world_traveller().identity().delete(id);
    sim.store().put_meters(id, cargo.meters);
    if cargo.is_muted && !sim.store().is_muted(id) {
        ctx.db.world_mute().insert(WorldMute { identity: id });
    }
    let guests = cargo.guests.iter();
    let mut guests = Vec::from_iter(guests.map(|guest| Identity::from_be_byte_array(guest.0)));
    // A dimension may have been given to another party's world while they were on their way.
    let is_new = |dimension| Counter::MadeAt(dimension).get(ctx) > pass.left_at.0.unsigned_abs();
    // They land where a guest of theirs last stood.
    (guests.iter()).for_each(|&guest| players::hand_over_places(ctx, guest, id));
    match (pass.goal, &cargo.body) {
        (Goal::Guest(code), _) => guests.extend(adoption::take_over(ctx, id, &code)?),
        (Goal::World(dimension, landing), Some(body)) => {
            let is_strange = is_new(dimension) && !sim.store().is_listed(dimension);
            ensure!(!is_strange, "that world has gone");
            sim.put_in(id, body, dimension, landing)?;
        }
        (Goal::Back, Some(body)) if !is_new(body.dimension) => sim.put_back(id, body)?,
        // Their next join finds them a world.
        _ => {}
    }
    inventory::add_all(ctx, id, [cargo.items, cargo.debts])?;
    if let Some(luggage) = cargo.luggage {
        sim.store().open_account(id, time::now(ctx));
        hook(|game| game.on_arrive(ctx, id, &luggage))?;
    }
    cluster::tell(ctx, id);
    adoption::inherit(ctx, id, guests)
}
