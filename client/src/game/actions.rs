//! What each action does.

use std::ops::ControlFlow;

use hexfall_play::Standing;
use hexfall_sim::{Command, MAX_LINE_CHARS, Verb};
use ratatui::crossterm::event::{Event, KeyCode, KeyModifiers};

use super::backend::{Backend, Notice};
use super::controls::Action;
use super::hud::Message;
use super::pack::RECIPE_KEYS;
use super::typing::{Ending, type_into};
use super::{Game, Panel};

/// The least seconds between two actions, so that a held key digs at a pace one can follow.
const LEAST_REST: f64 = 0.12;

impl<B: Backend> Game<B> {
    /// Takes in an event from the terminal, and breaks if the player quits.
    pub(super) fn handle(&mut self, event: &Event) -> ControlFlow<()> {
        if let (Some(line), Event::Key(key)) = (&mut self.typing, event) {
            match type_into(line, key, MAX_LINE_CHARS) {
                Some(Ending::Quit) => return ControlFlow::Break(()),
                Some(Ending::Send) => self.send_line(),
                Some(Ending::Cancel) => self.typing = None,
                None => {}
            }
            return ControlFlow::Continue(());
        }
        if let (Some(_), Event::Key(key)) = (&self.session.state().screen.panel, event) {
            if (key.modifiers, key.code) == (KeyModifiers::CONTROL, KeyCode::Char('c')) {
                return ControlFlow::Break(());
            }
            match self.dialog.press(self.session.state(), key) {
                Some(close @ Command::Close(_)) => drop(self.session.act(close)),
                Some(command) if self.session.is_free() => drop(self.session.act(command)),
                _ => {}
            }
            return ControlFlow::Continue(());
        }
        let Some(action) = self.controls.handle(event) else {
            return ControlFlow::Continue(());
        };
        match action {
            Action::Quit => return ControlFlow::Break(()),
            Action::Help => self.toggle(Panel::Help),
            Action::Inventory => self.toggle(Panel::Inventory),
            Action::Map => self.toggle(Panel::Map),
            Action::Close => self.close(),
            Action::ReturnToStart => self.offer_return(),
            Action::Confirm => self.confirm_or_chat(),
            Action::Slash => self.start_typing("/"),
            Action::Zoom(by) => self.zoom.change(by),
            Action::LookAhead => self
                .session
                .body_mut()
                .into_iter()
                .for_each(|body| body.look_ahead()),
            Action::Cycle(_) if self.panel == Some(Panel::Inventory) => {
                let next = self.first_recipe + RECIPE_KEYS;
                self.first_recipe = if next < self.session.state().recipes.len() {
                    next
                } else {
                    0
                };
            }
            Action::Cycle(by) => self.pack.cycle(by),
            Action::Choose(place) if self.panel != Some(Panel::Inventory) => {
                self.pack.choose(place);
            }
            Action::Choose(_)
            | Action::Harvest
            | Action::Dig
            | Action::Place
            | Action::Craft
            | Action::Other(_)
            | Action::Use => {
                self.act(action);
            }
        }
        ControlFlow::Continue(())
    }

    fn toggle(&mut self, panel: Panel) {
        self.panel = (self.panel != Some(panel)).then_some(panel);
    }

    fn close(&mut self) {
        if let (None, Some(Notice::Problem(problem))) = (self.panel.take(), self.backend.notice()) {
            self.closed_problem = Some(problem);
        }
    }

    /// A slip of the finger must not undo a long walk, so it takes a second key.
    fn offer_return(&mut self) {
        self.say(Message::ReturnOffer);
    }

    fn confirm_or_chat(&mut self) {
        let is_offer = |(message, _): &mut _| matches!(message, Message::ReturnOffer);
        if self.message.take_if(is_offer).is_some() {
            self.session.act(Command::ReturnToStart);
        } else if self.session.state().standing == Standing::Elsewhere {
            self.session.play_here();
        } else {
            self.start_typing("");
        }
    }

    fn start_typing(&mut self, start: &str) {
        if self.session.state().body.is_some() {
            // No release is heard while they type.
            self.controls.let_go();
            self.typing = Some(start.to_owned());
        }
    }

    /// The line stays while the connection is down.
    fn send_line(&mut self) {
        let is_live = self.session.state().is_live();
        let line = self.typing.take_if(|line| is_live || line.is_empty());
        if let Some(line) = line.filter(|line| !line.trim().is_empty()) {
            self.session.act(Command::Say(line));
        }
    }

    /// One action goes at a time: a second would be aimed at a world that is about to change.
    fn act(&mut self, action: Action) {
        let state = self.session.state();
        let is_free = self.session.is_free() && self.rest <= 0.0;
        let Some(world) = state
            .world
            .as_ref()
            .filter(|_| is_free && state.body.is_some())
        else {
            return;
        };
        let rest = LEAST_REST.max(1.0 / world.catalog().rules().actions_per_second);
        if let Some(verb) = self.verb_for(action) {
            if self.session.perform(verb).is_some() {
                (self.rest, self.message) = (rest, None);
            }
            return;
        }
        match self.request_for(action) {
            Some(Ok(request)) => {
                (self.rest, self.message) = (rest, None);
                self.session.work(request);
            }
            Some(Err(advice)) => self.say(Message::Refusal(advice)),
            None => {}
        }
    }

    /// What an action stands for just now, if that is an attack, a use of the held item, or the game's own.
    fn verb_for(&self, action: Action) -> Option<Verb> {
        let state = Some(self.session.state()).filter(|_| self.panel.is_none())?;
        match action {
            Action::Other(letter) => (state.kit.actions.iter())
                .find(|it| it.key.starts_with(letter))
                .map(|it| Verb::Named(it.name.clone())),
            Action::Dig => self
                .aim
                .as_ref()
                .filter(|aim| aim.is_quarry)
                .map(|_| Verb::Attack),
            Action::Place => {
                (state.kit.item(state.held.as_ref()?)?.verb.as_ref()).map(|_| Verb::UseItem)
            }
            _ => None,
        }
    }

    /// The request that an action stands for just now, or advice on why there is none.
    fn request_for(&mut self, action: Action) -> Option<Result<Command, String>> {
        let state = self.session.state();
        let world = state.world.as_ref()?;
        let aim = self
            .aim
            .as_ref()
            .ok_or_else(|| "nothing is in reach; aim with the arrows".to_owned());
        let block = self
            .pack
            .chosen()
            .ok_or_else(|| "you have no blocks; dig some with f".to_owned());
        Some(match action {
            Action::Choose(place) => Ok(Command::Craft(
                state.recipes.get(self.first_recipe + place)?.name.clone(),
            )),
            Action::Craft => block.and_then(|block| {
                match self
                    .pack
                    .recipe(world.catalog(), &state.items, &state.recipes)
                {
                    Some(recipe) => Ok(Command::Craft(recipe.name.clone())),
                    None => Err(format!(
                        "{} has no recipe; i lists those there are",
                        state.kit.label(block)
                    )),
                }
            }),
            // The crosshair is hidden.
            _ if self.panel.is_some() => return None,
            Action::Harvest => aim.and_then(|aim| aim.harvest(world)),
            Action::Use => aim.and_then(|aim| Ok(Command::Use(aim.aim()?.to_use()))),
            Action::Dig => aim.and_then(|aim| aim.dig()),
            Action::Place => {
                block.and_then(
                    |name| match world.catalog().placeable().any(|it| it.name == name) {
                        true => aim?.place(name),
                        false => Err(format!(
                            "the {} cannot be placed; f strikes",
                            state.kit.label(name)
                        )),
                    },
                )
            }
            _ => return None,
        })
    }
}
