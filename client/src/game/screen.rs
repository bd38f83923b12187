//! Draws a frame of the game: the view or the map, and the HUD over it.

use hexfall_play::{LoadedWorld, Notice, Prediction, Sky, State};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::backend::Backend;
use super::hud::{Card, Hud, Talk};
use super::map::Map;
use super::pack::{inventory_card, item_list};
use super::words::{clock_and_weather, compass, spaced};
use super::{Game, Panel, Work, avatar_of, camera_of, scenery_of, share_loaded};

/// A name hangs over this point, in voxels above its player's feet.
const NAME_HEIGHT: f64 = 2.1;

const LOADING: &str = "Loading the world";

impl<B: Backend> Game<B> {
    /// Fills every cell of `screen`, which starts at the origin.
    pub(super) fn draw(&mut self, screen: &mut Buffer) {
        if screen.area.is_empty() {
            return;
        }
        let mut hud = Hud {
            message: self.message.clone().map(|(message, _)| message),
            ..Hud::default()
        };
        let state = &*self.backend.state();
        let is_seen = |(body, world): &(&Prediction, &LoadedWorld)| {
            world.view(world.chunk_of(body.feet().to_hex())).is_some()
        };
        let Some((body, world)) = self.body.as_ref().zip(state.world.as_ref()).filter(is_seen)
        else {
            self.picture.draw_backdrop(screen);
            hud.card = Some(if self.panel == Some(Panel::Help) {
                Card::Help
            } else {
                waiting_card(state)
            });
            return hud.draw(screen);
        };

        if self.panel == Some(Panel::Map) {
            hud.tags = Map::new(world, body, self.zoom).draw(&self.others, screen);
        } else {
            let (camera, avatars) = (
                camera_of(body),
                Vec::from_iter(self.others.shown.iter().map(avatar_of)),
            );
            let mut scenery = scenery_of(world, body.feet());
            scenery.avatars = &avatars;
            scenery.herd = Some(&self.herd);
            scenery.highlight = self
                .aim
                .as_ref()
                .and_then(|aim| Some(aim.aim.in_reach()?.voxel));
            self.environment.snow = scenery.is_snowy(body.feet().to_hex());
            self.picture
                .draw(&scenery, &camera, &self.environment, screen);
            for other in &self.others.shown {
                let head = self
                    .picture
                    .frame
                    .project(&camera, other.feet.raised(NAME_HEIGHT));
                hud.tags.extend(
                    head.map(|(x, y)| (Position::new(x, y.saturating_sub(1)), other.name.clone())),
                );
            }
            hud.has_crosshair = true;
            hud.target = self.aim.as_ref().map(|aim| aim.label.clone());
            hud.progress = self.work.as_ref().map(Work::progress);
        }

        hud.place = Some(place_of(body, world));
        hud.sky = Some(clock_and_weather(
            Sky {
                rain: self.environment.rain,
                ..state.sky
            },
            self.environment.snow,
        ));
        hud.hotbar = self.pack.slots(world.catalog(), &state.items);
        hud.selected = self.pack.selected;
        hud.items = item_list(&state.items);
        hud.talk = Talk {
            lines: state.lines.clone(),
            typing: self.typing.clone(),
            meters: state.meters.clone(),
        };
        (hud.card, hud.banner) = show_notice(state.notice.as_ref(), &mut self.closed_problem);
        match self.panel {
            Some(Panel::Help) => hud.card = Some(Card::Help),
            Some(Panel::Inventory) => hud.card = Some(inventory_card(&state.items, &state.recipes)),
            Some(Panel::Map) | None => {}
        }
        hud.draw(screen);
    }
}

/// Why there is nothing to see yet.
fn waiting_card(state: &State) -> Card {
    match (&state.notice, state.world.as_ref().zip(state.feet)) {
        (Some(Notice::Problem(problem)), _) => Card::Problem(problem.clone()),
        (_, Some((world, feet))) if state.is_live => Card::Waiting {
            text: LOADING.to_owned(),
            fraction: Some(share_loaded(world, feet)),
        },
        (Some(Notice::Busy(text, fraction)), _) => Card::Waiting {
            text: text.clone(),
            fraction: *fraction,
        },
        (None, _) => Card::Waiting {
            text: LOADING.to_owned(),
            fraction: None,
        },
    }
}

/// A notice as a card or as a banner, while the game goes on behind it.
fn show_notice(
    notice: Option<&Notice>,
    closed_problem: &mut Option<String>,
) -> (Option<Card>, Option<String>) {
    closed_problem
        .take_if(|closed| !matches!(notice, Some(Notice::Problem(problem)) if problem == closed));
    match notice {
        None => (None, None),
        Some(Notice::Busy(text, None)) => (None, Some(text.clone())),
        Some(Notice::Busy(text, Some(done))) => {
            (None, Some(format!("{text}  {}%", (done * 100.0) as u8)))
        }
        Some(Notice::Problem(problem)) if closed_problem.is_none() => {
            (Some(Card::Problem(problem.clone())), None)
        }
        Some(Notice::Problem(problem)) => (None, problem.lines().next().map(str::to_owned)),
    }
}

/// The biome, then the axial coordinates that commands take, and the heading.
fn place_of(body: &Prediction, world: &LoadedWorld) -> (String, String) {
    let (feet, cell) = (body.feet(), body.feet().to_hex());
    let view = world.view(world.chunk_of(cell));
    let biome = view.and_then(|view| {
        world
            .catalog()
            .biome(view.terrain().cell(cell.cell_index()).biome_id)
    });
    let swimming = if body.is_swimming() { "  swimming" } else { "" };
    (
        biome.map_or_else(String::new, |biome| spaced(&biome.name)),
        format!(
            "{},{},{}  {}{swimming}",
            feet.x,
            feet.y,
            feet.z,
            compass(body.yaw)
        ),
    )
}
