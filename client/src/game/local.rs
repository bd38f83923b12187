//! The backend of `preview`: a world made in this process, and made again when its file is saved.

mod realm;
mod watch;

use std::f64::consts::TAU;
use std::sync::Arc;

use hexfall_worldgen::definition::Interval;
use hexfall_worldgen::{Definition, Planner, Recipe};

use super::backend::{Backend, Notice, Request, Sky, State};
use crate::world_source::{LoadedDefinition, WorldArgs};
use realm::Realm;
use watch::Watch;

/// Planning takes about this long in each frame.
const PLANNING_PER_FRAME: u64 = 40 * Planner::WORK_PER_MILLISECOND;

/// Where the sky starts.
#[derive(Clone, Copy)]
pub(crate) struct LocalSky {
    pub(crate) hour: f32,
    /// A strength to keep to, in place of the definition's changing weather.
    pub(crate) rain: Option<f32>,
}

/// A world with one player and no server.
pub(crate) struct Local {
    source: WorldArgs,
    watch: Watch,
    /// The next world. The player stays in the last one until it is ready.
    planner: Option<Planner>,
    realm: Option<Realm>,
    fixed_rain: Option<f32>,
    hour: f64,
    /// How many changes of weather have gone by.
    weather_age: f64,
    state: State,
}

impl Local {
    /// Fails if the definition has a mistake now. Later ones are shown in the game.
    pub(crate) fn open(source: WorldArgs, sky: LocalSky) -> anyhow::Result<Self> {
        let LoadedDefinition { definition, files } = source.load();
        let mut local = Self {
            source,
            watch: Watch::new(files),
            planner: None,
            realm: None,
            fixed_rain: sky.rain,
            hour: sky.hour.into(),
            weather_age: 0.0,
            state: realm::new_player(),
        };
        local.begin_planning(definition?);
        Ok(local)
    }

    fn reload(&mut self) {
        let LoadedDefinition { definition, files } = self.source.load();
        self.watch.follow(files);
        match definition {
            Ok(definition) => self.begin_planning(definition),
            Err(error) => self.give_up(format!("{error:#}")),
        }
    }

    fn begin_planning(&mut self, definition: Arc<Definition>) {
        let recipe = Recipe::new(definition, self.source.seed, self.source.size);
        self.planner = Some(Planner::new(Arc::new(recipe)));
    }

    fn plan_some(&mut self) -> anyhow::Result<()> {
        let Some(mut planner) = self.planner.take() else {
            return Ok(());
        };
        let progress = planner.advance(PLANNING_PER_FRAME)?;
        if progress.is_done {
            self.realm = Some(Realm::enter(planner.finish()?, &mut self.state)?);
            self.state.notice = None;
        } else {
            self.state.notice = Some(Notice::Busy(
                "Planning the world".to_owned(),
                Some(progress.fraction),
            ));
            self.planner = Some(planner);
        }
        Ok(())
    }

    fn give_up(&mut self, problem: String) {
        self.planner = None;
        self.state.notice = Some(Notice::Problem(problem));
    }

    /// The day turns, and the weather swings through the range that the definition gives it.
    fn turn_sky(&mut self, seconds: f64) {
        let Some(realm) = &self.realm else { return };
        let rules = realm.definition().rules();
        self.hour = (self.hour + 24.0 * seconds / f64::from(rules.day_seconds)).rem_euclid(24.0);
        self.weather_age += seconds / f64::from(rules.weather.change_seconds);
        let swing = |range: &Interval<f64>, changes_per_cycle: f64| {
            let share = 0.5 + 0.5 * (self.weather_age / changes_per_cycle * TAU + 0.3).sin();
            (range.min + (range.max - range.min) * share) as f32
        };
        self.state.sky = Sky {
            hour: self.hour as f32,
            rain: self.fixed_rain.unwrap_or(swing(&rules.weather.rain, 5.0)),
            wind: [swing(&rules.weather.wind, 3.0), 0.0],
        };
    }
}

impl Backend for Local {
    fn update(&mut self, seconds: f64) -> anyhow::Result<()> {
        if self.watch.has_changed(seconds) {
            self.reload();
        }
        match self.plan_some() {
            Err(error) if self.realm.is_some() => self.give_up(format!("{error:#}")),
            other => other?,
        }
        self.turn_sky(seconds);
        self.realm
            .as_mut()
            .map_or(Ok(()), |realm| realm.update(seconds, &mut self.state))
    }

    fn request(&mut self, request: Request) {
        if let Some(Err(refusal)) = self
            .realm
            .as_mut()
            .map(|realm| realm.answer(request, &mut self.state))
        {
            self.state.refusals.push(refusal.to_string());
        }
    }

    fn state(&mut self) -> &mut State {
        &mut self.state
    }
}
