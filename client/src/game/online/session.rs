//! One connection's part in a game: finding the player, joining, and following them about.

use std::time::{Duration, Instant};

use hexfall_play::{Notice, State};
use hexfall_sim::{Command, Phase, Refusal};
use spacetimedb_sdk::{TimeDuration, Timestamp};

use super::report;
use super::visit::Visit;
use crate::bindings::*;
use crate::net::{Connection, NetError, Reply, Subscription, queries, rows};

/// How long to wait before joining again, when the server was too busy or the world went away.
const JOIN_PAUSE: Duration = Duration::from_secs(1);

/// After this long without an answer, the player is told why nothing happens.
const LONG_SILENCE: Duration = Duration::from_secs(2);

pub(super) struct Session {
    connection: Connection,
    name: Option<String>,
    basics: Subscription,
    /// The player's row, once `basics` has come.
    me: Option<Player>,
    join: Join,
    visit: Option<Visit>,
    /// What the server's clock is ahead of this one's.
    clock_lead: TimeDuration,
    /// When the server last answered, or last had nothing to answer.
    heard_at: Instant,
}

#[derive(Clone, Copy, PartialEq)]
enum Join {
    DueAt(Instant),
    Asked,
    Done,
}

impl Session {
    pub(super) fn new(mut connection: Connection, name: Option<String>) -> Self {
        let basics = connection.start_subscription(queries::basics(connection.identity()));
        Self {
            connection,
            name,
            basics,
            me: None,
            join: Join::DueAt(Instant::now()),
            visit: None,
            clock_lead: TimeDuration::ZERO,
            heard_at: Instant::now(),
        }
    }

    /// Waits to hear of the worlds, and fails if none can be entered now or once it is planned.
    pub(super) fn require_world(&mut self) -> Result<(), NetError> {
        self.connection.wait("the list of worlds", |connection| {
            connection.is_applied(self.basics)
        })?;
        report::home(&self.connection).map(drop)
    }

    /// Takes in what the server has sent, and asks for what is needed next.
    pub(super) fn update(
        &mut self,
        state: &mut State,
        seed: &mut Option<u64>,
    ) -> Result<(), NetError> {
        self.connection.receive(Duration::ZERO)?;
        let replies = self.connection.take_replies();
        if !replies.is_empty() || state.steps_under_way + state.actions_under_way == 0 {
            self.heard_at = Instant::now();
        }
        for reply in replies {
            self.take_reply(reply, state)?;
        }
        if self.connection.is_applied(self.basics) {
            let identity = self.connection.identity();
            self.me = self.connection.mirror.players.get(&identity).cloned();
            self.join_when_due()?;
            if self.me.is_none() {
                self.leave(state);
                state.notice = Some(report::outside_notice(&self.connection));
            }
        }
        if let Some(me) = self.me.clone().filter(|_| self.join == Join::Done) {
            self.follow(&me, state, seed)?;
        }
        if self.heard_at.elapsed() > LONG_SILENCE {
            state.notice = Some(Notice::Busy("Waiting for the server…".to_owned(), None));
        }
        Ok(())
    }

    pub(super) fn send(&mut self, command: Command, state: &mut State) {
        match command {
            Command::SetPose(_) => {}
            Command::Move(_) => state.steps_under_way += 1,
            _ => state.actions_under_way += 1,
        }
        // If the connection has ended, the next update finds that out.
        let _ = self.connection.send(|reducers| call(reducers, command));
    }

    fn take_reply(&mut self, reply: Reply, state: &mut State) -> Result<(), NetError> {
        let under_way = match reply.reducer {
            Reducer::Join { .. } => return self.take_join_reply(reply, state),
            // A pose that is lost is made good by the next.
            Reducer::SetPose { .. } => return Ok(()),
            Reducer::MoveTo { .. } => &mut state.steps_under_way,
            _ => &mut state.actions_under_way,
        };
        *under_way = under_way.saturating_sub(1);
        state.refusals.extend(reply.result.err());
        Ok(())
    }

    fn take_join_reply(&mut self, reply: Reply, state: &mut State) -> Result<(), NetError> {
        self.clock_lead = reply
            .timestamp
            .time_duration_since(Timestamp::now())
            .unwrap_or(TimeDuration::ZERO);
        self.join = Join::Done;
        if let Err(refusal) = reply.result {
            if !Refusal::is_temporary(&refusal) && self.has_open_world() {
                return Err(NetError::Refused(format!("cannot join: {refusal}")));
            }
            state.refusals.push(refusal);
            self.join = Join::DueAt(Instant::now() + JOIN_PAUSE);
        }
        Ok(())
    }

    fn has_open_world(&self) -> bool {
        report::home(&self.connection).is_ok_and(|status| rows::phase(status) != Phase::Planning)
    }

    fn join_when_due(&mut self) -> Result<(), NetError> {
        match self.join {
            // A ban hides a player, and the refusal of their join gives its reason.
            Join::Done if self.me.as_ref().is_none_or(rows::is_hidden) => {
                self.join = Join::DueAt(Instant::now());
            }
            Join::DueAt(due) if due <= Instant::now() && self.has_open_world() => {
                let known = self
                    .name
                    .clone()
                    .or_else(|| Some(self.me.as_ref()?.name.clone()));
                let name =
                    known.unwrap_or_else(|| report::made_up_name(self.connection.identity()));
                self.connection
                    .send(|reducers| call(reducers, Command::Join(name)))?;
                self.join = Join::Asked;
            }
            _ => {}
        }
        Ok(())
    }

    /// Ends the visit, and clears the screen of its world.
    fn leave(&mut self, state: &mut State) {
        if let Some(visit) = self.visit.take() {
            visit.end(&mut self.connection);
        }
        (state.world, state.feet, state.is_live) = (None, None, false);
    }

    /// Streams the world round `me` into `state`.
    fn follow(
        &mut self,
        me: &Player,
        state: &mut State,
        seed: &mut Option<u64>,
    ) -> Result<(), NetError> {
        if self
            .visit
            .as_ref()
            .is_some_and(|visit| visit.dimension != me.dimension)
        {
            self.leave(state);
        }
        let connection = &mut self.connection;
        let visit = self
            .visit
            .get_or_insert_with(|| Visit::begin(connection, me.dimension));
        if let Some(world) = visit.open_world(connection, &mut state.world, seed)? {
            let interest = world.interest(rows::feet(me).to_hex());
            visit.follow(connection, world, interest)?;
            report::fill(state, connection, me, Timestamp::now() + self.clock_lead);
        }
        Ok(())
    }
}

fn call(reducers: &RemoteReducers, command: Command) -> spacetimedb_sdk::Result<()> {
    match command {
        Command::Join(name) => reducers.join(name),
        Command::EnterDimension(dimension) => reducers.enter_dimension(dimension),
        Command::ReturnToStart => reducers.return_to_start(),
        Command::Move(to) => reducers.move_to(to.x, to.y, to.z),
        Command::SetPose(pose) => {
            reducers.set_pose(pose.offset_x, pose.offset_z, pose.yaw, pose.pitch)
        }
        Command::Harvest {
            resource_id,
            amount,
        } => reducers.harvest_resource(resource_id, amount),
        Command::Dig(at) => reducers.dig(at.x, at.y, at.z),
        Command::Place { at, block } => reducers.place_block(at.x, at.y, at.z, block),
        Command::Craft(item) => reducers.craft(item),
        Command::StartWork(target) => reducers.start_work(rows::target(target)),
        Command::Use(target) => reducers.use_target(rows::target(target)),
        Command::Say(text) => reducers.say_in_chat(text),
        // The others are a game's own, which this client never asks for.
        _ => Ok(()),
    }
}
