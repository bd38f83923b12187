//! What each command does.

use std::ops::ControlFlow;

use ratatui::crossterm::event::Event;

use super::backend::{Backend, Notice, Request};
use super::controls::Command;
use super::hud::Message;
use super::words::spaced;
use super::{Game, Panel};

/// The least seconds between two actions, so that a held key digs at a pace one can follow.
const LEAST_REST: f64 = 0.12;

impl<B: Backend> Game<B> {
    /// Takes in an event from the terminal, and breaks if the player quits.
    pub(super) fn handle(&mut self, event: &Event) -> ControlFlow<()> {
        let Some(command) = self.controls.handle(event) else {
            return ControlFlow::Continue(());
        };
        match command {
            Command::Quit => return ControlFlow::Break(()),
            Command::Help => self.toggle(Panel::Help),
            Command::Inventory => self.toggle(Panel::Inventory),
            Command::Map => self.toggle(Panel::Map),
            Command::Close => self.close(),
            Command::Zoom(by) => self.zoom.change(by),
            Command::LookAhead => self.body.iter_mut().for_each(|body| body.look_ahead()),
            Command::Swim(rise) => self.swim(rise),
            Command::Cycle(by) => self.pack.cycle(by),
            Command::Choose(place) if self.panel != Some(Panel::Inventory) => {
                self.pack.choose(place);
            }
            Command::Choose(_)
            | Command::Harvest
            | Command::Dig
            | Command::Place
            | Command::Craft => self.act(command),
        }
        ControlFlow::Continue(())
    }

    fn toggle(&mut self, panel: Panel) {
        self.panel = (self.panel != Some(panel)).then_some(panel);
    }

    fn close(&mut self) {
        if let (None, Some(Notice::Problem(problem))) =
            (self.panel.take(), &self.backend.state().notice)
        {
            self.closed_problem = Some(problem.clone());
        }
    }

    fn swim(&mut self, rise: i32) {
        let body = self.body.as_mut().filter(|_| self.rest <= 0.0);
        if let Some(request) = body.and_then(|body| body.swim(rise, self.backend.state())) {
            self.rest = LEAST_REST;
            self.backend.request(request);
        }
    }

    /// One action goes at a time: a second would be aimed at a world that is about to change.
    fn act(&mut self, command: Command) {
        let state = self.backend.state();
        let is_free = state.is_live && state.actions_under_way == 0 && self.rest <= 0.0;
        let Some(world) = state
            .world
            .as_ref()
            .filter(|_| is_free && self.body.is_some())
        else {
            return;
        };
        let rest = LEAST_REST.max(1.0 / world.catalog().rules().actions_per_second);
        match self.request_for(command) {
            Some(Ok(request)) => {
                (self.rest, self.message) = (rest, None);
                self.backend.request(request);
            }
            Some(Err(advice)) => self.say(Message::Refusal(advice)),
            None => {}
        }
    }

    /// The request that a command stands for just now, or advice on why there is none.
    fn request_for(&mut self, command: Command) -> Option<Result<Request, String>> {
        let state = self.backend.state();
        let world = state.world.as_ref()?;
        let aim = self
            .aim
            .as_ref()
            .ok_or_else(|| "nothing is in reach; aim with the arrows".to_owned());
        let block = self
            .pack
            .block()
            .ok_or_else(|| "you have no blocks; dig some with f".to_owned());
        Some(match command {
            Command::Choose(place) => Ok(Request::Craft(state.recipes.get(place)?.name.clone())),
            Command::Craft => block.and_then(|block| {
                match self
                    .pack
                    .recipe(world.catalog(), &state.items, &state.recipes)
                {
                    Some(recipe) => Ok(Request::Craft(recipe.name.clone())),
                    None => Err(format!(
                        "{} has no recipe; i lists those there are",
                        spaced(block)
                    )),
                }
            }),
            // The crosshair is hidden.
            _ if self.panel.is_some() => return None,
            Command::Harvest => aim.and_then(|aim| aim.harvest(world)),
            Command::Dig => aim.and_then(|aim| aim.dig()),
            Command::Place => block.and_then(|block| aim?.place(block)),
            _ => return None,
        })
    }
}
