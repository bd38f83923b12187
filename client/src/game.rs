//! The game, written once over a [`Backend`]: a database for `play`, this process for `preview`.
//!
//! Each frame takes the keys, lets the backend catch up, moves the player and draws.

mod actions;
mod aim;
mod backend;
mod controls;
mod hud;
mod local;
mod map;
mod online;
mod pack;
mod picture;
mod run;
mod screen;
mod typing;
mod words;
mod work;

use glam::Vec2;
use hexfall_hex::{CHUNK_SIZE, ROW_SPACING, VoxelCoordinates};
use hexfall_play::{
    Aim, Herd, LoadedWorld, Prediction, RemotePlayer, RemotePlayers, Sky, State, eased,
};
use hexfall_world::WorldStore;

pub(crate) use local::{Local, LocalSky};
pub(crate) use online::{Joining, Online};
pub(crate) use run::{ScreenArgs, run};

use crate::view::{self, Avatar, Camera, Environment, Scenery};
use aim::LabelledAim;
use backend::Backend;
use controls::Controls;
use hud::Message;
use map::Zoom;
use pack::Pack;
use picture::Picture;
use work::Work;

/// The player appears once this many chunks on each side of theirs can be drawn.
const ARRIVAL_RADIUS: u32 = 2;
/// The time constant, in seconds, with which the weather changes.
const WEATHER_EASING: f64 = 4.0;
/// A message stays this many seconds, and longer for each character.
const MESSAGE_SECONDS: f64 = 2.0;
const READING_SECONDS: f64 = 0.08;

const WELCOME: &str = "w a s d walks, the arrows look, and ? shows every key";

/// Everything that one player's game remembers from frame to frame.
struct Game<B> {
    backend: B,
    controls: Controls,
    /// `None` until the player is in a world that can be seen.
    body: Option<Prediction>,
    aim: Option<LabelledAim>,
    pack: Pack,
    others: RemotePlayers,
    herd: Herd,
    work: Option<Work>,
    /// The line of chat that is being written.
    typing: Option<String>,
    environment: Environment,
    picture: Picture,
    panel: Option<Panel>,
    zoom: Zoom,
    /// With the seconds that it has left.
    message: Option<(Message, f64)>,
    is_welcomed: bool,
    /// Seconds until the player's hands are free again.
    rest: f64,
    /// A problem that the player has closed, and that now takes only the banner.
    closed_problem: Option<String>,
}

/// What the player has opened over the view.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Panel {
    Help,
    Inventory,
    Map,
}

impl<B: Backend> Game<B> {
    fn new(backend: B) -> Self {
        Self {
            backend,
            controls: Controls::default(),
            body: None,
            aim: None,
            pack: Pack::default(),
            others: RemotePlayers::default(),
            herd: Herd::default(),
            work: None,
            typing: None,
            environment: Environment::new(0.0),
            picture: Picture::new(),
            panel: None,
            zoom: Zoom::default(),
            message: None,
            is_welcomed: false,
            rest: 0.0,
            closed_problem: None,
        }
    }

    /// Lives through a frame of `seconds`.
    fn advance(&mut self, seconds: f64) -> anyhow::Result<()> {
        self.backend.update(seconds)?;
        self.pass_time(seconds);
        self.follow_arrival()?;
        self.move_player(seconds);
        self.take_news();
        let state = self.backend.state();
        self.others.follow(&state.others, seconds);
        self.herd
            .follow(&state.entity_kinds, &state.entities, seconds);
        self.take_aim();
        self.go_on_working(seconds);
        Ok(())
    }

    fn pass_time(&mut self, seconds: f64) {
        self.rest -= seconds;
        self.message = self
            .message
            .take()
            .map(|(message, left)| (message, left - seconds))
            .filter(|(_, left)| *left > 0.0);
        self.picture.pass_time(seconds);

        let Sky { hour, rain, wind } = self.backend.state().sky;
        let share = if self.body.is_some() {
            eased(seconds, WEATHER_EASING) as f32
        } else {
            1.0
        };
        let environment = &mut self.environment;
        environment.hour = hour;
        environment.rain += (rain - environment.rain) * share;
        environment.wind = Vec2::from(environment.wind).lerp(wind.into(), share).into();
        environment.seconds += seconds;
    }

    /// Decodes the player's surroundings, and gives them a body once there is enough to see.
    fn follow_arrival(&mut self) -> anyhow::Result<()> {
        let State {
            world: Some(world),
            feet: Some(feet),
            last_yaw,
            ..
        } = self.backend.state()
        else {
            self.body = None;
            return Ok(());
        };
        world.decode(world.interest(feet.to_hex()))?;
        if self.body.is_none() && share_loaded(world, *feet) == 1.0 {
            let finest =
                || view::outlook(&scenery_of(world, *feet), *feet, self.environment.hour).into();
            self.body = Some(Prediction::new(*feet, last_yaw.unwrap_or_else(finest)));
            if !std::mem::replace(&mut self.is_welcomed, true) {
                self.say(Message::Hint(WELCOME.to_owned()));
            }
        }
        Ok(())
    }

    fn move_player(&mut self, seconds: f64) {
        let motion = self.controls.advance(seconds);
        let requests = self
            .body
            .as_mut()
            .map(|body| body.advance(motion, seconds, self.backend.state().authority()));
        requests
            .into_iter()
            .flatten()
            .for_each(|request| self.backend.request(request));
    }

    /// Tells the player what they have gained and what was refused.
    fn take_news(&mut self) {
        let state = self.backend.state();
        // After a refused step the rest are refused too, and the first says why.
        let refusal = std::mem::take(&mut state.refusals).into_iter().next();
        self.work.take_if(|_| refusal.is_some());
        let world = state.world.as_ref().filter(|_| state.is_live);
        let gain = world.and_then(|world| self.pack.update(world.catalog(), &state.items));
        if let Some(message) = refusal.map(Message::Refusal).or(gain.map(Message::Gain)) {
            self.say(message);
        }
    }

    fn take_aim(&mut self) {
        let state = self.backend.state();
        self.aim = self
            .body
            .as_ref()
            .zip(state.world.as_ref())
            .and_then(|(body, world)| {
                let aim = Aim::along(world, &self.herd, camera_of(body).crosshair(), body.feet())?;
                LabelledAim::new(world, &self.herd, &state.items, aim)
            });
    }

    fn say(&mut self, message: Message) {
        let (Message::Hint(text) | Message::Gain(text) | Message::Refusal(text)) = &message;
        let seconds = MESSAGE_SECONDS + READING_SECONDS * text.chars().count().min(100) as f64;
        self.message = Some((message, seconds));
    }
}

fn camera_of(body: &Prediction) -> Camera {
    Camera::new(body.eye(), body.yaw as f32, body.pitch as f32)
}

fn avatar_of(player: &RemotePlayer) -> Avatar {
    Avatar::new(player.feet, player.yaw as f32, player.id)
}

/// What a player at `feet` can see.
fn scenery_of(world: &LoadedWorld, feet: VoxelCoordinates) -> Scenery<'_> {
    let interest = world.interest(feet.to_hex());
    let views = interest
        .chunks()
        .into_iter()
        .filter_map(|chunk| world.view(chunk));
    let mut scenery = Scenery::new(world.catalog(), world.memory().size(), views);
    // Rows lie closer than columns, so this is as far as the player can always see.
    scenery.view_distance =
        (f64::from(interest.radius()) * f64::from(CHUNK_SIZE) * ROW_SPACING) as f32;
    scenery
}

/// How much of what a player needs on arriving at `feet` can be drawn, from 0 to 1.
fn share_loaded(world: &LoadedWorld, feet: VoxelCoordinates) -> f32 {
    let needed = world.interest(feet.to_hex()).chunks_within(ARRIVAL_RADIUS);
    let loaded = needed.iter().filter(|&&chunk| world.view(chunk).is_some());
    loaded.count() as f32 / needed.len().max(1) as f32
}

#[cfg(test)]
mod tests;
