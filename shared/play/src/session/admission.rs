//! Gets the player into a world and back into one, and says what stands in the way.

use std::time::Duration;

use hexfall_sim::{Command, Refusal};
use hexfall_wire::{Identity, Request, Row, Seat, Slot, Topic};

use super::Session;
use super::messages::Ticket;
use crate::Standing;

/// How long to wait before asking again: after a refusal that will pass, and after one that
/// somebody must lift.
const SHORT_PAUSE: Duration = Duration::from_secs(1);
const LONG_PAUSE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(super) enum Role {
    #[default]
    Viewer,
    /// Moves the identity's player, if it has one.
    Follower,
    /// Also joins whenever that is needed.
    Player,
}

/// A request that is made until it is granted.
#[derive(Clone, Copy, PartialEq)]
enum Asking {
    DueAt(Duration),
    UnderWay(Ticket),
    Granted,
}

impl Default for Asking {
    fn default() -> Self {
        Self::DueAt(Duration::ZERO)
    }
}

#[derive(Default)]
pub(super) struct Admission {
    pub role: Role,
    /// The name to join under. Once they have, it is whatever they were last called.
    name: Option<String>,
    attending: Asking,
    joining: Asking,
    refusal: Option<String>,
    has_had_seat: bool,
    /// Whether another session has taken the seat. Then only the player can ask for it back.
    is_displaced: bool,
}

impl Admission {
    /// Starts again, on a new connection.
    pub fn reset(&mut self) {
        (self.attending, self.joining, self.refusal) = Default::default();
    }

    /// Takes an answer, and says whether it was to one of its own calls.
    pub fn answer(&mut self, ticket: Ticket, refusal: Option<&str>, now: Duration) -> bool {
        let mut requests = [&mut self.attending, &mut self.joining].into_iter();
        let Some(asking) = requests.find(|asking| **asking == Asking::UnderWay(ticket)) else {
            return false;
        };
        *asking = match refusal {
            None => Asking::Granted,
            Some(words) if Refusal::is_temporary(words) => Asking::DueAt(now + SHORT_PAUSE),
            Some(_) => Asking::DueAt(now + LONG_PAUSE),
        };
        self.refusal = refusal.map(str::to_owned);
        true
    }

    fn obstacle(&self) -> Option<Standing> {
        self.refusal
            .clone()
            .map(|words| match Refusal::is_temporary(&words) {
                true => Standing::Joining(Some(words)),
                false => Standing::Refused(words),
            })
    }
}

impl Session {
    /// Moves the identity's player from now on, whenever it has one, and joins nothing unasked.
    pub fn follow_player(&mut self) {
        self.take_role(Role::Follower);
    }

    /// Joins as soon as that can be done, and again after a lost connection or a deleted world.
    /// With no `name`, they keep the one that they have, or get one that is made up.
    pub fn play(&mut self, name: Option<String>) {
        self.admission.name = name;
        if let Asking::DueAt(_) = self.admission.joining {
            (self.admission.joining, self.admission.refusal) = Default::default();
        }
        self.take_role(Role::Player);
    }

    /// Moves no player from now on.
    pub fn stop_playing(&mut self) {
        (self.admission.role, self.state.body) = (Role::Viewer, None);
        self.journey.is_away = false;
    }

    /// Takes the player over from any other session of the same identity.
    pub fn play_here(&mut self) {
        self.take_role(Role::Follower);
        self.admission.is_displaced = false;
        if self.identity.is_some() && self.seat() != Some(self.number) {
            self.attend(true);
        }
    }

    fn take_role(&mut self, role: Role) {
        if self.admission.role < role {
            self.admission.role = role;
        }
    }

    fn seat(&self) -> Option<u64> {
        match self.slots.get(Topic::Own, Slot::SEAT) {
            Some(&Row::Seat(session)) => session,
            _ => None,
        }
    }

    fn attend(&mut self, insists: bool) {
        let wants_seat = self.admission.role > Role::Viewer && !self.admission.is_displaced;
        let seat = wants_seat.then_some(Seat {
            session: self.number,
            insists,
        });
        self.admission.attending = Asking::UnderWay(self.line.call(Request::Attend(seat)));
    }

    /// Asks for whatever is needed next.
    pub(super) fn admit(&mut self, identity: Identity) -> Standing {
        let is_known = self.line.knows(Topic::Own) && self.line.knows(Topic::Lobby);
        if matches!(self.admission.attending, Asking::DueAt(due) if due <= self.now) {
            self.attend(false);
        }
        if self.admission.attending != Asking::Granted || !is_known {
            return self.admission.obstacle().unwrap_or_default();
        }
        self.failures = 0;
        let (seat, admission) = (self.seat(), &mut self.admission);
        match seat {
            _ if admission.role == Role::Viewer => return Standing::Watching,
            Some(session) if session == self.number => admission.has_had_seat = true,
            None if !admission.is_displaced => {
                self.attend(false);
                return Standing::Connecting;
            }
            _ => {
                admission.is_displaced = admission.has_had_seat;
                return Standing::Elsewhere;
            }
        }
        if let Some(standing) = self.cross() {
            return standing;
        }
        let admission = &mut self.admission;
        // A ban hides a player, and the refusal of their join gives its reason.
        let me = self.state.me.as_ref().filter(|me| !me.is_hidden);
        match (admission.role, admission.joining, me) {
            (Role::Follower, _, None) => Standing::Watching,
            (Role::Follower, _, Some(me)) | (_, Asking::Granted, Some(me)) => {
                // A player whose only world is deleted loses their row, and the name in it.
                admission.name = Some(me.name.clone());
                Standing::Playing
            }
            _ => self.join(identity),
        }
    }

    fn join(&mut self, identity: Identity) -> Standing {
        let (is_first, admission) = (self.database() == 0, &mut self.admission);
        if admission.joining == Asking::Granted {
            admission.joining = Asking::default();
        }
        let has_home = self.state.home().is_some_and(|home| home.phase.is_open());
        if is_first && !has_home && self.state.me.is_none() {
            (admission.joining, admission.refusal) = Default::default();
            return Standing::Waiting;
        }
        if matches!(admission.joining, Asking::DueAt(due) if due <= self.now) {
            let known =
                (admission.name.clone()).or_else(|| Some(self.state.me.as_ref()?.name.clone()));
            // It tells players apart, and gives away nothing about them.
            let name = known.unwrap_or_else(|| format!("Walker {}", identity.number() % 1000));
            admission.joining =
                Asking::UnderWay(self.line.call(Request::Command(Command::Join(name))));
        }
        admission.obstacle().unwrap_or(Standing::Joining(None))
    }
}
