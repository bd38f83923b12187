//! What the player does: acting, work that takes time, and talking.

use std::time::Duration;

use hexfall_sim::{Command, Target};
use hexfall_wire::{Crossing, Identity, Request, Walk};

use super::Session;
use super::messages::{Event, Ticket};
use crate::{Aim, Standing};

const LOST: &str = "the connection was lost; try again shortly";
const MOVED: &str = "you were put back; try again shortly";
const ELSEWHERE: &str = "you are playing in another window";

#[derive(Default)]
pub(super) struct Acting {
    work: Option<TimedAction>,
    /// Each line that has had no answer, and the id of the latest in the chat when it was sent.
    lines: Vec<(Ticket, u64)>,
}

/// A dig or a harvest that takes time. It goes on by itself for as long as the crosshair stays.
struct TimedAction {
    /// That of the command which finishes it, and that of its start.
    ticket: Ticket,
    start: Ticket,
    target: Target,
    command: Command,
    time: Duration,
    is_answered: bool,
    /// The first tick after the server's answer, so that the time is never too short.
    since: Option<Duration>,
}

/// Whether a front end awaits the answer to it.
pub(super) fn is_action(request: &Request) -> bool {
    match request {
        Request::Command(command) => !matches!(command, Command::Hold(_) | Command::Close(_)),
        Request::Cross(step) => matches!(step, Crossing::Offer(_) | Crossing::Adopt(..)),
        _ => matches!(request, Request::Confided(_)),
    }
}

impl Session {
    /// Asks for something. A dig, a block or a harvest shows at once, and is taken back if it is refused.
    pub fn act(&mut self, command: Command) -> Ticket {
        let ticket = self.line.ticket();
        self.act_as(ticket, command);
        ticket
    }

    /// The same, but if it digs or harvests what the player aims at and that takes time, this
    /// begins the work that it will finish.
    pub fn work(&mut self, command: Command) -> Ticket {
        self.give_up_work();
        let is_its_target = |aim: &Aim| match command {
            Command::Dig(at) => aim.in_reach().is_some_and(|it| it.voxel == at),
            Command::Harvest { resource_id, .. } => aim.to_work_on() == Target::Node(resource_id),
            _ => false,
        };
        let aimed = (self.state.aim().filter(is_its_target)).zip(self.state.world.as_ref());
        let is_held = |item: &str| self.state.items.contains_key(item);
        let timed = aimed.map(|(aim, world)| {
            (
                aim.to_work_on(),
                aim.interaction(world.catalog()).time_with(is_held),
            )
        });
        let Some((target, time)) =
            timed.filter(|(_, time)| !time.is_zero() && self.state.is_live())
        else {
            return self.act(command);
        };
        let (start, ticket) = (self.act(Command::StartWork(target)), self.line.ticket());
        self.acting.work = Some(TimedAction {
            ticket,
            start,
            target,
            command,
            time,
            is_answered: false,
            since: None,
        });
        self.state.work = Some(0.0);
        ticket
    }

    /// Whether the player can act: they are in the game, and nothing that they began is under way.
    pub fn is_free(&self) -> bool {
        self.state.is_live()
            && self.acting.work.is_none()
            && !self
                .line
                .under_way
                .values()
                .any(|call| is_action(&call.request))
    }

    fn act_as(&mut self, ticket: Ticket, command: Command) {
        match command {
            _ if self.identity.is_none() => return self.refuse(ticket, LOST),
            Command::Join(_) => self.play_here(),
            Command::Hold(name) => {
                self.hold(name);
                return self.events.push(Event::Answer(ticket, None));
            }
            Command::Close(_) => {
                self.close_panel();
                return self.events.push(Event::Answer(ticket, None));
            }
            _ if self.state.standing == Standing::Elsewhere => {
                return self.refuse(ticket, ELSEWHERE);
            }
            Command::Say(_) if !command.is_for_game() => (self.acting.lines)
                .push((ticket, self.state.lines.last().map_or(0, |line| line.id))),
            _ => {}
        }
        if let (Some(visit), Some(world), Some(body)) =
            (&mut self.visit, &self.state.world, &self.state.body)
        {
            visit
                .guesses
                .add(ticket, &command, world, (body.feet(), &self.state.items));
        }
        let request = match command.is_secret() {
            true => Request::Confided(self.line.call(Request::Confide(command)).0),
            false => Request::Command(command),
        };
        // The server must have them where they act from. But a walk changes a public row, and so
        // would tell others what goes through a container's window.
        let is_private = matches!(
            request,
            Request::Command(Command::Store(_) | Command::Take(_))
        );
        let walk = (!is_private).then(|| self.take_walk()).flatten();
        self.line.call_as(ticket, walk, request);
        self.show();
    }

    pub(super) fn refuse_as_lost(&mut self, ticket: Ticket) {
        self.refuse(ticket, LOST);
    }

    fn refuse(&mut self, ticket: Ticket, words: &str) {
        self.events
            .push(Event::Answer(ticket, Some(words.to_owned())));
    }

    pub(super) fn go_on_working(&mut self) {
        let Some(work) = &mut self.acting.work else {
            return;
        };
        work.since = work.since.or(work.is_answered.then_some(self.now));
        let done = work.since.map_or(Duration::ZERO, |since| self.now - since);
        self.state.work = Some(done.div_duration_f32(work.time).min(1.0));
        if !self.state.is_live()
            || self.state.aim().map(|aim| aim.to_work_on()) != Some(work.target)
        {
            self.give_up_work();
        } else if let Some(work) = self.acting.work.take_if(|work| done > work.time) {
            self.state.work = None;
            self.act_as(work.ticket, work.command);
        }
    }

    fn give_up_work(&mut self) {
        self.state.work = None;
        (self.events).extend(
            self.acting
                .work
                .take()
                .map(|work| Event::Answer(work.ticket, None)),
        );
    }

    pub(super) fn take_answer(&mut self, mut ticket: Ticket, refusal: Option<String>) {
        let refusal = refusal.map(|words| match Walk::cause_in(&words) {
            Some("") => MOVED.to_owned(),
            Some(cause) => cause.to_owned(),
            None => words,
        });
        self.acting.lines.retain(|line| line.0 != ticket);
        if let Some(visit) = &mut self.visit {
            visit.guesses.answer(ticket, refusal.is_none(), self.now);
        }
        if let Some(work) = self
            .acting
            .work
            .as_mut()
            .filter(|work| work.start == ticket)
        {
            work.is_answered = true;
            if refusal.is_none() {
                return;
            }
            (ticket, self.acting.work, self.state.work) = (work.ticket, None, None);
        }
        self.events.push(Event::Answer(ticket, refusal));
    }

    /// Undoes what a lost connection leaves unanswered. A line may have been said all the same, so
    /// its answer waits for the chat.
    pub(super) fn abandon_calls(&mut self) {
        self.give_up_work();
        self.abandon_walk();
        self.holding.forget_calls();
        for (ticket, call) in std::mem::take(&mut self.line.under_way) {
            match call.request {
                _ if self.acting.lines.iter().any(|line| line.0 == ticket) => {}
                ref request
                    if is_action(request)
                        && !self.admission.answer(ticket, Some(LOST), self.now) =>
                {
                    self.refuse(ticket, LOST);
                }
                _ => {}
            }
        }
        self.visit
            .iter_mut()
            .for_each(|visit| visit.guesses.clear());
    }

    /// Answers the lines that an earlier connection left in doubt, by whether the chat has them.
    pub(super) fn look_for_lines(&mut self, identity: Identity) {
        let mut last_found = 0;
        for (ticket, after) in std::mem::take(&mut self.acting.lines) {
            let is_it = |line: &&crate::Line| {
                line.id > after.max(last_found)
                    && line
                        .author
                        .as_ref()
                        .is_some_and(|author| author.0 == identity.tag())
            };
            match self.state.lines.iter().find(is_it) {
                _ if self.line.under_way.contains_key(&ticket) => {
                    self.acting.lines.push((ticket, after));
                }
                Some(line) => {
                    last_found = line.id;
                    self.events.push(Event::Answer(ticket, None));
                }
                None => self.refuse(ticket, LOST),
            }
        }
    }
}
