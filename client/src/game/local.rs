//! The backend of `preview`: a world made in this process, and made again when its file is saved.

use std::sync::Arc;
use std::time::Duration;

use hexfall_play::{Session, Solo};
use hexfall_sample::SampleHooks;
use hexfall_worldgen::Planner;

use super::backend::{Backend, Notice};
use crate::watch::Watch;
use crate::world_source::WorldArgs;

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
    pub(super) solo: Solo,
    fixed_rain: Option<f32>,
    notice: Option<Notice>,
}

impl Local {
    /// Fails if the definition has a mistake now. Later ones are shown in the game.
    pub(crate) fn open(source: WorldArgs, sky: LocalSky) -> anyhow::Result<(Self, Session)> {
        let loaded = source.load();
        let local = Self {
            watch: Watch::new(loaded.files.clone()),
            planner: Some(Planner::new(Arc::new(source.recipe_of(loaded)?))),
            source,
            solo: Solo::new(SampleHooks, hexfall_sample::recipes(), sky.hour),
            fixed_rain: sky.rain,
            notice: None,
        };
        let mut session = Session::new(0);
        session.connect(Solo::PLAYER);
        session.follow_player();
        Ok((local, session))
    }

    fn reload(&mut self) {
        let loaded = self.source.load();
        self.watch.follow(loaded.files.clone());
        match self.source.recipe_of(loaded) {
            Ok(recipe) => self.planner = Some(Planner::new(Arc::new(recipe))),
            Err(error) => self.give_up(format!("{error:#}")),
        }
    }

    fn plan_some(&mut self) -> anyhow::Result<()> {
        let Some(mut planner) = self.planner.take() else {
            return Ok(());
        };
        let progress = planner.advance(PLANNING_PER_FRAME)?;
        if progress.is_done {
            self.solo.enter(planner.finish()?)?;
            self.notice = None;
        } else {
            self.notice = Some(Notice::Busy(
                "Planning the world".to_owned(),
                Some(progress.fraction),
            ));
            self.planner = Some(planner);
        }
        Ok(())
    }

    fn give_up(&mut self, problem: String) {
        self.planner = None;
        self.notice = Some(Notice::Problem(problem));
    }
}

impl Backend for Local {
    fn carry(&mut self, session: &mut Session, seconds: f64) -> anyhow::Result<()> {
        if self.watch.has_changed(seconds) {
            self.reload();
        }
        match self.plan_some() {
            Err(error) if self.solo.feet().is_some() => self.give_up(format!("{error:#}")),
            other => other?,
        }
        self.solo.advance(Duration::from_secs_f64(seconds))?;
        self.solo.carry(session);
        Ok(())
    }

    fn notice(&self) -> Option<Notice> {
        self.notice.clone()
    }

    fn fixed_rain(&self) -> Option<f32> {
        self.fixed_rain
    }
}
