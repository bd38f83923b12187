//! Follows a player's trail from database to database, and carries their pass.

use std::time::Duration;

use hexfall_sim::{Command, Refusal};
use hexfall_wire::{Crossing, DURABLE_AFTER, Identity, Lead, Request, Row, Slot, Topic, Trail};

use super::Session;
use super::messages::{Errand, Event, Ticket};
use crate::Standing;

const PAUSE: Duration = Duration::from_secs(1);
/// A database that has not answered by then counts as down.
const PATIENCE: Duration = Duration::from_secs(8);
/// A refusal that will pass is waited out so often, before the player turns back.
const MOST_TRIES: u32 = 5;

/// The second connection.
#[derive(Default, PartialEq)]
enum Dial {
    #[default]
    None,
    Since(u8, Duration),
    Reached(u8),
    Failed,
}

#[derive(Default)]
pub(super) struct Journey {
    /// Whether the player is between databases, or in another than this connection's.
    pub is_away: bool,
    /// Whether any database has known them. From then on they are nobody else.
    is_found: bool,
    dial: Dial,
    errands: Vec<Errand>,
    /// The pass for this connection's database, and its number.
    pass: Option<(u64, Vec<u8>)>,
    tries: u32,
    /// The trail that a step has been taken on. No other is taken until that changes, or is refused.
    taken: Option<Trail>,
    /// Nothing is tried before this, and no pass is collected before the second.
    due: Duration,
    collect_at: Option<Duration>,
    obstacle: Option<String>,
    /// Why they have turned back, to be told once they are there.
    excuse: Option<String>,
    /// A join that waits until their database is found.
    joining: Option<(Ticket, Command)>,
}

impl Journey {
    /// Starts again, as on a new connection. The pass stays.
    pub fn reset(&mut self) {
        self.hang_up();
        (self.taken, self.collect_at) = (None, None);
    }

    fn hang_up(&mut self) {
        if std::mem::take(&mut self.dial) != Dial::None {
            self.errands.push(Errand::HangUp);
        }
    }
}

impl Session {
    /// What the transport is to do about other databases, in order.
    pub fn take_errands(&mut self) -> Vec<Errand> {
        std::mem::take(&mut self.journey.errands)
    }

    /// Hears how the latest [`Errand::Dial`] has ended: whom that database takes the player for, or why it does not.
    pub fn dialled(&mut self, outcome: Result<Identity, String>) {
        let Dial::Since(to, _) = self.journey.dial else {
            return;
        };
        let words = match outcome {
            Ok(identity) if !self.journey.is_found || Some(identity) == self.identity => {
                return self.journey.dial = Dial::Reached(to);
            }
            Ok(_) => "that server takes you for somebody else".to_owned(),
            Err(words) => words,
        };
        (self.journey.dial, self.journey.obstacle) = (Dial::Failed, Some(words));
    }

    /// Lets whoever has `code`, which is 32 random digits, adopt this player. They also need [`Self::database`].
    pub fn offer(&mut self, code: String) -> Ticket {
        self.ask(Crossing::Offer(code))
    }

    /// Carries on as the guest who is offered under `code` in `database`, with the items of both.
    pub fn adopt(&mut self, database: u8, code: String) -> Ticket {
        self.ask(Crossing::Adopt(database, code))
    }

    /// Whether the identity had been a player when it came to this database, even if it is in no world.
    pub fn has_joined(&self) -> bool {
        self.trail().is_some_and(|trail| trail.has_joined)
    }

    /// Which of the game's databases the connection is to.
    pub fn database(&self) -> u8 {
        self.state.cluster.as_ref().map_or(0, |cluster| cluster.own)
    }

    fn ask(&mut self, step: Crossing) -> Ticket {
        let ticket = self.line.ticket();
        match self.identity {
            Some(_) => self.line.call_as(ticket, None, Request::Cross(step)),
            None => self.refuse_as_lost(ticket),
        }
        ticket
    }

    fn trail(&self) -> Option<&Trail> {
        match self.slots.get(Topic::Own, Slot::TRAIL) {
            Some(Row::Trail(trail)) => Some(trail),
            _ => None,
        }
    }

    /// Keeps a refused join for the player's own database, if this is not it. Says whether it has.
    pub(super) fn defer_join(&mut self, ticket: Ticket, command: &Command) -> bool {
        let is_abroad = |trail: &Trail| {
            matches!(
                trail.lead,
                Lead::Leaving(_) | Lead::Pass(..) | Lead::Unknown
            )
        };
        let is_deferred = self.journey.joining.is_none() && self.trail().is_some_and(is_abroad);
        if is_deferred {
            self.journey.joining = Some((ticket, command.clone()));
        }
        is_deferred
    }

    /// Takes the next step of any journey, and gives the standing of a player who is on one.
    pub(super) fn cross(&mut self) -> Option<Standing> {
        let trail = self.trail().cloned().unwrap_or_default();
        let journey = &mut self.journey;
        journey.is_found |= trail.lead != Lead::Unknown;
        journey.pass.take_if(|pass| pass.0 <= trail.crossings);
        journey.is_away = !matches!(trail.lead, Lead::Here | Lead::Summons(..) | Lead::Adopted);
        let is_due = journey.due <= self.now && journey.taken.as_ref() != Some(&trail);
        match (trail.lead.clone(), journey.pass.clone()) {
            (Lead::Here | Lead::Adopted, _) => return self.end_journey(&trail),
            _ if !is_due => {}
            (_, Some((_, pass))) => {
                let turns_back = journey.tries >= MOST_TRIES;
                self.line.call(Request::Cross(Crossing::Show(pass)));
                let step = if turns_back {
                    Crossing::TurnBack
                } else {
                    Crossing::Arrive
                };
                self.take_step(step, &trail);
            }
            (Lead::Summons(to, _), _) => match self.reach(to) {
                Some(true) => self.take_step(Crossing::Depart, &trail),
                Some(false) => self.take_step(Crossing::Stay, &trail),
                None => {}
            },
            (Lead::Leaving(to), _) => {
                let due = *journey.collect_at.get_or_insert(self.now + DURABLE_AFTER);
                if due <= self.now {
                    journey.collect_at = Some(self.now + DURABLE_AFTER / 2);
                    self.line.call(Request::Cross(Crossing::Collect));
                }
                self.reach(to);
            }
            (Lead::Pass(to, pass), _) => self.go(to, Some((trail.crossings, pass))),
            (Lead::Unknown, _) => self.go(0, None),
        }
        let is_playing_on = !self.journey.is_away && self.state.me.is_some();
        (!is_playing_on).then(|| Standing::Crossing(self.journey.obstacle.clone()))
    }

    fn end_journey(&mut self, trail: &Trail) -> Option<Standing> {
        let journey = &mut self.journey;
        journey.reset();
        (journey.obstacle, journey.tries) = (None, 0);
        (self.events).extend(journey.excuse.take().map(Event::StepRefused));
        if let Some((ticket, command)) = journey.joining.take() {
            self.line.call_as(ticket, None, Request::Command(command));
        }
        (trail.lead == Lead::Adopted).then_some(Standing::Adopted)
    }

    fn take_step(&mut self, step: Crossing, trail: &Trail) {
        if matches!(step, Crossing::Stay | Crossing::TurnBack) {
            self.journey.excuse = self.journey.obstacle.clone();
        }
        self.journey.taken = Some(trail.clone());
        self.line.call(Request::Cross(step));
    }

    /// Has the database `to` dialled. Once that has ended, says whether it lets the player in.
    fn reach(&mut self, to: u8) -> Option<bool> {
        let journey = &mut self.journey;
        match journey.dial {
            Dial::Reached(reached) if reached == to => return Some(true),
            Dial::Failed => return Some(false),
            Dial::Since(dialled, since) if dialled == to => {
                if since + PATIENCE < self.now {
                    self.dialled(Err(Errand::NO_ANSWER.to_owned()));
                }
            }
            _ => {
                let member = self.state.cluster.as_ref()?.members.get(usize::from(to))?;
                journey.dial = Dial::Since(to, self.now);
                journey.errands.push(Errand::Dial {
                    server: member.server.clone(),
                    database: member.database.clone(),
                    is_entrance: !journey.is_found,
                });
            }
        }
        None
    }

    /// Goes on over a connection to the database `to`, as soon as there is one.
    fn go(&mut self, to: u8, pass: Option<(u64, Vec<u8>)>) {
        match self.reach(to) {
            Some(true) => {
                let journey = &mut self.journey;
                (journey.dial, journey.pass, journey.tries) = (Dial::None, pass, 0);
                journey.errands.push(Errand::Switch);
                // The next database names the others itself, so this one cannot lead its token astray.
                (self.state.cluster, self.state.me) = (None, None);
                self.state.worlds.clear();
                self.disconnect();
            }
            Some(false) => {
                self.journey.hang_up();
                self.journey.due = self.now + PAUSE;
            }
            None => {}
        }
    }

    /// Takes the answer to a step of its own.
    pub(super) fn end_step(&mut self, step: &Crossing, refusal: Option<String>) {
        let (journey, Some(words)) = (&mut self.journey, refusal) else {
            return;
        };
        (journey.taken, journey.due) = (None, self.now + PAUSE);
        let is_temporary = Refusal::is_temporary(&words);
        match step {
            // Its database has another, and the trail leads there.
            Crossing::Show(_) if !is_temporary => journey.pass = None,
            Crossing::Arrive | Crossing::TurnBack if journey.pass.is_none() => return,
            Crossing::Arrive if is_temporary => journey.tries += 1,
            Crossing::Arrive => (journey.tries, journey.due) = (MOST_TRIES, self.now),
            Crossing::TurnBack if !is_temporary => return journey.tries = 0,
            Crossing::TurnBack | Crossing::Stay => return,
            Crossing::Depart if !is_temporary => {
                (journey.dial, journey.due) = (Dial::Failed, self.now);
            }
            _ => {}
        }
        journey.obstacle = Some(words);
    }
}
