//! The player's hand, what they do with it, and the panel that they have open.

use std::collections::BTreeMap;
use std::time::Duration;

use hexfall_sim::{Command, Panel, Target, Verb};
use hexfall_wire::Request;

use super::Session;
use super::messages::Ticket;
use crate::times_affordable;

/// A wheel passes many places in the hotbar, and the server need hear only of the last.
const HOLD_PAUSE: Duration = Duration::from_millis(250);
/// A panel closes once what it is beside is so many cells out of reach.
const LEAVING: u32 = 2;

#[derive(Default)]
pub(super) struct Holding {
    chosen: Option<String>,
    /// What this connection has said that they hold, and when.
    told: Option<Option<String>>,
    told_at: Duration,
    closed_at: Duration,
    /// The calls whose answers are the session's own affair.
    telling: Option<Ticket>,
    pub closing: Option<Ticket>,
    /// When each item, or with `true` each named action, was last done, and its cool-down.
    cooling: BTreeMap<(bool, String), (Duration, Duration)>,
}

impl Holding {
    /// Has the next connection told afresh.
    pub fn forget_calls(&mut self) {
        (self.told, self.telling, self.closing) = (None, None, None);
    }
}

impl Session {
    /// Chooses the item or the block to hold. The hand is empty whenever the player has none of it.
    pub fn hold(&mut self, name: Option<String>) {
        self.holding.chosen = name;
        self.follow_hand();
    }

    /// How far `verb` goes with what the player holds.
    pub fn range(&self, verb: &Verb) -> u32 {
        self.reach_of(verb).1
    }

    /// Attacks, uses the held item or does a named action, at whatever they aim at within its range.
    /// It does nothing while that is cooling down.
    pub fn perform(&mut self, verb: Verb) -> Option<Ticket> {
        let (key, range, time) = self.reach_of(&verb);
        let is_cooling = |&(since, time): &(Duration, Duration)| self.now < since + time;
        if self.holding.cooling.get(&key).is_some_and(is_cooling) {
            return None;
        }
        self.holding.cooling.insert(key, (self.now, time));
        self.tell_hand();
        Some(self.act(Command::Perform(verb, self.state.action_target(range))))
    }

    /// Closes the panel or the window that is open. It is back if the game refuses.
    pub fn close_panel(&mut self) {
        let is_live = self.state.is_live();
        if let Some(Panel { name, .. }) = self.state.screen.panel.take().filter(|_| is_live) {
            self.holding.closing = Some(self.line.call(Request::Command(Command::Close(name))));
            self.events.push(super::Event::Own);
        }
    }

    fn reach_of(&self, verb: &Verb) -> ((bool, String), u32, Duration) {
        let (kit, held) = (&self.state.kit, self.state.held.as_deref());
        let listed = match verb {
            Verb::Named(name) => (kit.actions.iter().find(|it| it.name == *name))
                .map(|it| ((true, name.clone()), it.range, it.cool_down)),
            _ => (held.and_then(|name| kit.item(name)))
                .map(|it| ((false, it.name.clone()), it.range, it.cool_down)),
        };
        let reach = (self.state.world.as_ref()).map_or(0, |it| it.catalog().rules().reach);
        let (key, range, seconds) = listed.unwrap_or((Default::default(), reach, 0.0));
        (
            key,
            range,
            Duration::try_from_secs_f64(seconds).unwrap_or_default(),
        )
    }

    /// Keeps the hand to what they have, and the panel to where they are.
    pub(super) fn follow_hand(&mut self) {
        let state = &self.state;
        let can_pay = |name: &str| {
            let block = state
                .world
                .as_ref()
                .and_then(|it| it.catalog().block_named(name));
            block.is_some_and(|block| times_affordable(&state.items, &block.cost) > 0)
        };
        let chosen = self.holding.chosen.clone();
        self.state.held = chosen.filter(|name| state.items.contains_key(name) || can_pay(name));
        let cooling = self.holding.cooling.get(&self.reach_of(&Verb::Attack).0);
        let cooled = cooling.map(|&(since, time)| (self.now - since).div_duration_f32(time));
        self.state.cooling = cooled.filter(|&share| share < 1.0);
        if self.now >= self.holding.told_at + HOLD_PAUSE {
            self.tell_hand();
        }
        if self.has_left_panel() == Some(true) && self.now >= self.holding.closed_at + HOLD_PAUSE {
            self.holding.closed_at = self.now;
            self.close_panel();
        }
    }

    /// A session that never chooses says nothing.
    fn tell_hand(&mut self) {
        let (holding, held) = (&mut self.holding, &self.state.held);
        let is_news = match &holding.told {
            Some(told) => told != held,
            None => holding.chosen.is_some() || !holding.cooling.is_empty(),
        };
        if is_news && self.state.is_live() {
            (holding.told, holding.told_at) = (Some(held.clone()), self.now);
            holding.telling = Some(
                self.line
                    .call(Request::Command(Command::Hold(held.clone()))),
            );
        }
    }

    fn has_left_panel(&self) -> Option<bool> {
        let state = &self.state;
        let (panel, feet) = (state.screen.panel.as_ref()?, state.body.as_ref()?.feet());
        let (dimension, mut at) = panel.place?;
        let (catalog, mut slack) = (state.world.as_ref()?.catalog(), LEAVING);
        match panel.beside? {
            Target::Entity(id) => at = state.herd.get(id).map_or(at, |it| it.entity.feet),
            // Any part of it may be the one that is in reach.
            Target::Node(_) => slack += hexfall_hex::CHUNK_SIZE.unsigned_abs(),
            Target::Block(_) => {}
        }
        let is_far = feet.to_hex().distance_to(at.to_hex()) > catalog.rules().reach + slack;
        Some(is_far || state.me.as_ref()?.dimension != dimension)
    }

    /// Takes the answer to a change of hand or a closing. One that the game refuses is asked for no more.
    pub(super) fn end_gesture(&mut self, ticket: Ticket, refusal: Option<&str>) {
        let holding = &mut self.holding;
        if holding.closing.take_if(|it| *it == ticket).is_some() {
            self.slots.changed.insert(hexfall_wire::Topic::Own);
        } else if holding.telling == Some(ticket)
            && refusal.is_some_and(hexfall_sim::Refusal::is_temporary)
        {
            holding.told = None;
        }
    }
}
