//! What the player does: walking, acting, work that takes time, and talking.

use std::f64::consts::TAU;
use std::time::Duration;

use hexfall_hex::{Point, Ray, VoxelCoordinates};
use hexfall_sim::{Command, Target};
use hexfall_wire::{Identity, Request};
use hexfall_world::EYE_HEIGHT;

use super::Session;
use super::admission::Role;
use super::messages::{Event, Ticket};
use crate::{Authority, LoadedWorld, Motion, Prediction, Standing, pick};

const LOST: &str = "the connection was lost; try again shortly";
const ELSEWHERE: &str = "you are playing in another window";
/// The player has a body once this many chunks on each side of theirs are here.
const ARRIVAL_RADIUS: u32 = 1;
/// A longer frame, as after a hidden tab, counts as this many seconds.
const LONGEST_FRAME: f64 = 0.5;
/// The least time between two strokes up or down.
const STROKE: Duration = Duration::from_millis(180);

#[derive(Default)]
pub(super) struct Acting {
    work: Option<Work>,
    was_step_refused: bool,
    next_stroke: Duration,
    /// Each line that has had no answer, and the id of the latest in the chat when it was sent.
    lines: Vec<(Ticket, u64)>,
}

/// A dig or a harvest that takes time. It goes on by itself for as long as the crosshair stays.
struct Work {
    /// That of the command which finishes it, and that of its start.
    ticket: Ticket,
    start: Ticket,
    target: Target,
    command: Command,
    time: Duration,
    /// When the server's answer came, so that the time is never too short.
    since: Option<Duration>,
}

impl Session {
    /// Lives through a frame of `seconds`, in which the player wants to move so.
    pub fn walk(&mut self, motion: Motion, seconds: f64) {
        let seconds = seconds.clamp(0.0, LONGEST_FRAME);
        self.move_body(|body, server| body.advance(motion, seconds, server));
        self.acting.was_step_refused = false;
        self.go_on_working();
    }

    /// Swims one voxel up, or with -1 down, if the rules allow it.
    pub fn swim(&mut self, rise: i32) {
        if self.now >= self.acting.next_stroke {
            self.acting.next_stroke = self.now + STROKE;
            self.move_body(|body, server| Vec::from_iter(body.swim(rise, server)));
        }
    }

    /// The player's body, to turn.
    pub fn body_mut(&mut self) -> Option<&mut Prediction> {
        self.state.body.as_mut()
    }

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
        let is_work = matches!(command, Command::Dig(_) | Command::Harvest { .. });
        let aimed = self
            .state
            .aim()
            .zip(self.state.world.as_ref())
            .filter(|_| is_work);
        let timed =
            aimed.map(|(aim, world)| (aim.to_work_on(), aim.handling(world.catalog()).time));
        let Some((target, time)) =
            timed.filter(|(_, time)| !time.is_zero() && self.state.is_live())
        else {
            return self.act(command);
        };
        let (start, ticket) = (self.act(Command::StartWork(target)), self.line.ticket());
        self.acting.work = Some(Work {
            ticket,
            start,
            target,
            command,
            time,
            since: None,
        });
        self.state.work = Some(0.0);
        ticket
    }

    /// Whether the player can act: they are in the game, and nothing that they began is under way.
    pub fn is_free(&self) -> bool {
        let is_action = |request: &Request| matches!(request, Request::Command(command) if !matches!(command, Command::Move(_) | Command::SetPose(_)));
        self.state.is_live()
            && self.acting.work.is_none()
            && !self.line.under_way.values().any(is_action)
    }

    fn act_as(&mut self, ticket: Ticket, command: Command) {
        match command {
            _ if self.identity.is_none() => return self.refuse(ticket, LOST),
            Command::Join(_) => self.play_here(),
            _ if self.state.standing == Standing::Elsewhere => {
                return self.refuse(ticket, ELSEWHERE);
            }
            Command::Say(_) => (self.acting.lines)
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
        self.line.call_as(ticket, Request::Command(command));
        self.show();
    }

    fn refuse(&mut self, ticket: Ticket, words: &str) {
        self.events
            .push(Event::Answer(ticket, Some(words.to_owned())));
    }

    fn move_body(&mut self, moving: impl FnOnce(&mut Prediction, Authority) -> Vec<Command>) {
        let is_step = |request: &&Request| matches!(request, Request::Command(Command::Move(_)));
        let (is_live, state) = (self.state.is_live(), &mut self.state);
        let server = Authority {
            world: self.borrowed.as_deref().or(state.world.as_ref()),
            feet: state.me.as_ref().map(|me| me.feet),
            is_live,
            steps_under_way: self.line.under_way.values().filter(is_step).count(),
            was_refused: self.acting.was_step_refused,
        };
        for command in state
            .body
            .as_mut()
            .map(|body| moving(body, server))
            .unwrap_or_default()
        {
            self.line.call(Request::Command(command));
        }
    }

    fn go_on_working(&mut self) {
        let Some(work) = &self.acting.work else {
            return;
        };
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

    pub(super) fn take_answer(
        &mut self,
        mut ticket: Ticket,
        command: &Command,
        refusal: Option<String>,
    ) {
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
            work.since = Some(self.now);
            if refusal.is_none() {
                return;
            }
            (ticket, self.acting.work, self.state.work) = (work.ticket, None, None);
        }
        match command {
            // A pose that is lost is made good by the next.
            Command::SetPose(_) => {}
            Command::Move(_) => {
                self.acting.was_step_refused |= refusal.is_some();
                (self.events).extend(
                    refusal
                        .filter(|words| !Request::is_correction(words))
                        .map(Event::StepRefused),
                );
            }
            _ => self.events.push(Event::Answer(ticket, refusal)),
        }
    }

    /// Undoes what a lost connection leaves unanswered. A line may have been said all the same, so
    /// its answer waits for the chat.
    pub(super) fn abandon_calls(&mut self) {
        self.give_up_work();
        for (ticket, request) in std::mem::take(&mut self.line.under_way) {
            match request {
                Request::Command(Command::Say(_) | Command::Move(_) | Command::SetPose(_)) => {}
                Request::Command(_) if !self.admission.answer(ticket, Some(LOST), self.now) => {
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

    /// Gives the player a body once there is land to stand on, and takes it if they are in no world.
    pub(super) fn embody(&mut self) {
        let me = self
            .state
            .me
            .as_ref()
            .filter(|_| self.admission.role > Role::Viewer);
        let Some((me, world)) = me.zip(self.state.world.as_ref()) else {
            return self.state.body = None;
        };
        if self.state.body.is_none() && self.state.is_live() && self.is_loaded(ARRIVAL_RADIUS) {
            let is_new = me.yaw == 0.0 || !me.yaw.is_finite();
            let yaw = if is_new {
                openest(world, me.feet)
            } else {
                me.yaw.into()
            };
            self.state.body = Some(Prediction::new(me.feet, yaw));
            self.events.push(Event::Arrived { is_new });
        }
    }
}

/// The bearing in which a player at `feet` sees furthest.
fn openest(world: &LoadedWorld, feet: VoxelCoordinates) -> f64 {
    const RANGE: f64 = 30.0;
    let eye = Point::on_floor_of(feet).raised(EYE_HEIGHT);
    let sight = |&yaw: &f64| {
        let along = |turn| {
            pick(world, Ray::looking(eye, yaw + turn, 0.0), RANGE).map_or(RANGE, |hit| hit.distance)
                as u32
        };
        [-0.4, -0.2, 0.0, 0.2, 0.4].map(along).iter().sum::<u32>()
    };
    let bearings = (0..24).map(|step| f64::from(step) * TAU / 24.0);
    bearings.max_by_key(sight).unwrap_or_default()
}
