//! The game: a front end of a [`Session`], whose [`Backend`] is a database for `play`, this process for `preview`.
//!
//! Each frame takes the keys, lets the backend catch up, moves the player and draws.

mod actions;
mod aim;
mod backend;
mod controls;
mod dialog;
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

use std::time::Duration;

use glam::Vec2;
use hexfall_hex::{CHUNK_SIZE, ROW_SPACING, VoxelCoordinates};
use hexfall_play::{Event, LoadedWorld, Post, Prediction, RemotePlayer, Session, Sky, eased};
use hexfall_sim::Verb;
use hexfall_world::WorldStore;

pub(crate) use local::{Local, LocalSky};
pub(crate) use online::{Joining, Online};
pub(crate) use run::{ScreenArgs, run};

use crate::net::NetError;
use crate::view::{Avatar, Camera, Environment, Scenery};
use aim::LabelledAim;
use backend::Backend;
use controls::Controls;
use dialog::Dialog;
use hud::Message;
use map::Zoom;
use pack::Pack;
use picture::Picture;

/// The time constant, in seconds, with which the weather changes.
const WEATHER_EASING: f64 = 4.0;
/// A message stays this many seconds, and longer for each character.
const MESSAGE_SECONDS: f64 = 2.0;
const READING_SECONDS: f64 = 0.08;
/// The edges of regions are laid out this often.
const POST_SECONDS: f64 = 0.5;

const WELCOME: &str = "w a s d walks, space jumps, the arrows look, and ? shows every key";

/// Everything that one player's game remembers from frame to frame.
struct Game<B> {
    backend: B,
    session: Session,
    controls: Controls,
    aim: Option<LabelledAim>,
    pack: Pack,
    dialog: Dialog,
    /// The edges of the game's regions, and the seconds until they are laid out again.
    posts: (Vec<Post>, f64),
    /// The line of chat that is being written.
    typing: Option<String>,
    environment: Environment,
    picture: Picture,
    panel: Option<Panel>,
    /// The first of the recipes that have the number keys.
    first_recipe: usize,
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
    fn new(backend: B, session: Session) -> Self {
        Self {
            backend,
            session,
            controls: Controls::default(),
            aim: None,
            pack: Pack::default(),
            dialog: Dialog::default(),
            posts: Default::default(),
            typing: None,
            environment: Environment::new(0.0),
            picture: Picture::new(),
            panel: None,
            first_recipe: 0,
            zoom: Zoom::default(),
            message: None,
            is_welcomed: false,
            rest: 0.0,
            closed_problem: None,
        }
    }

    /// Lives through a frame of `seconds`.
    fn advance(&mut self, seconds: f64) -> anyhow::Result<()> {
        self.backend.carry(&mut self.session, seconds)?;
        self.pass_time(seconds);
        self.session
            .tick(Duration::from_secs_f64(self.environment.seconds));
        self.take_news()?;
        self.session.walk(self.controls.advance(seconds), seconds);
        self.take_aim();
        self.follow_screen(seconds);
        // The steps go before the frame is drawn.
        self.backend.carry(&mut self.session, 0.0)
    }

    fn pass_time(&mut self, seconds: f64) {
        self.rest -= seconds;
        self.message = self
            .message
            .take()
            .map(|(message, left)| (message, left - seconds))
            .filter(|(_, left)| *left > 0.0);
        self.picture.pass_time(seconds);

        let Sky { hour, rain, wind } = self.session.state().sky;
        let rain = self.backend.fixed_rain().unwrap_or(rain);
        let share = if self.session.state().body.is_some() {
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

    /// Tells the player what they have gained and what was refused.
    fn take_news(&mut self) -> anyhow::Result<()> {
        let state = self.session.state();
        if let Some(gain) = (state.is_live() && state.world.is_some())
            .then(|| self.pack.update(state))
            .flatten()
        {
            self.say(Message::Gain(gain));
        }
        self.session.hold(self.pack.chosen().map(str::to_owned));
        for event in self.session.take_events() {
            match event {
                Event::Answer(_, Some(words)) | Event::StepRefused(words) => {
                    self.say(Message::Refusal(words));
                }
                Event::Arrived { .. } => self.welcome(),
                Event::Fault(fault) => return Err(NetError::Incompatible(fault).into()),
                _ => {}
            }
        }
        Ok(())
    }

    fn welcome(&mut self) {
        if let Some(body) = self.session.body_mut() {
            body.dip = Camera::dip().into();
        }
        if !std::mem::replace(&mut self.is_welcomed, true) {
            self.say(Message::Hint(WELCOME.to_owned()));
        }
    }

    fn take_aim(&mut self) {
        let state = self.session.state();
        self.aim = LabelledAim::new(state, self.session.range(&Verb::Attack));
    }

    fn follow_screen(&mut self, seconds: f64) {
        let state = self.session.state();
        self.dialog.follow(state);
        if state.screen.panel.is_some() {
            // No release is heard while the keys are the panel's.
            self.controls.halt();
        }
        self.posts.1 -= seconds;
        if self.posts.1 <= 0.0 {
            let mut posts = state.outline_posts();
            posts.retain(|post| (post.at.x + post.at.z * 2).rem_euclid(3) == 0);
            self.posts = (posts, POST_SECONDS);
        }
    }

    fn say(&mut self, message: Message) {
        let text = message.text();
        let seconds = MESSAGE_SECONDS + READING_SECONDS * text.chars().count().min(100) as f64;
        self.message = Some((message, seconds));
    }
}

fn camera_of(body: &Prediction) -> Camera {
    Camera::new(body.eye(), body.yaw as f32, body.pitch as f32)
}

fn avatar_of(player: &RemotePlayer) -> Avatar {
    Avatar::new(player.feet, player.yaw as f32, player.id.number())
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

#[cfg(test)]
mod tests;
