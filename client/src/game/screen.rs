//! Draws a frame of the game: the view or the map, and the HUD over it.

use hexfall_hex::Point;
use hexfall_play::{Link, LoadedWorld, Prediction, ShownEntity, Sky, Standing, State};
use hexfall_sim::Phase;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::backend::{Backend, Notice};
use super::hud::{Card, Hud, Talk};
use super::map::Map;
use super::online::require_home;
use super::pack::{inventory_card, item_list};
use super::words::{clock_and_weather, compass, spaced};
use super::{Game, Panel, avatar_of, camera_of, scenery_of};

/// A name hangs over this point, in voxels above its player's feet.
const NAME_HEIGHT: f64 = 2.1;

const LOADING: &str = "Loading the world";
const ELSEWHERE: &str =
    "Playing in another window. Enter plays here; --profile NAME plays as somebody else";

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
        let state = self.session.state();
        let notice = self.backend.notice().or_else(|| notice_of(state));
        let is_seen = |(body, world): &(&Prediction, &LoadedWorld)| {
            world.view(world.chunk_of(body.feet().to_hex())).is_some()
        };
        let Some((body, world)) = state
            .body
            .as_ref()
            .zip(state.world.as_ref())
            .filter(is_seen)
        else {
            self.picture.draw_backdrop(screen);
            hud.card = Some(if self.panel == Some(Panel::Help) {
                Card::Help
            } else {
                waiting_card(notice)
            });
            return hud.draw(screen);
        };

        if self.panel == Some(Panel::Map) {
            hud.tags = Map::new(world, body, self.zoom).draw(&state.others, screen);
        } else {
            let (camera, avatars) = (
                camera_of(body),
                Vec::from_iter(state.others.shown.iter().map(|other| {
                    avatar_of(other).holding(other.held.as_ref().map(|it| state.color_of(it)))
                })),
            );
            let mut scenery = scenery_of(world, body.feet());
            scenery.avatars = &avatars;
            scenery.herd = Some(&state.herd);
            scenery.posts = &self.posts.0;
            scenery.highlight = self
                .aim
                .as_ref()
                .and_then(|aim| Some(aim.aim?.in_reach()?.voxel));
            self.environment.snow = scenery.is_snowy(body.feet().to_hex());
            self.picture
                .draw(&scenery, &camera, &self.environment, screen);
            let others = state.others.shown.iter();
            let others = others.map(|it| (it.feet.raised(NAME_HEIGHT), it.name.clone()));
            for (head, name) in others.chain(state.herd.iter().filter_map(tag_of)) {
                let head = self.picture.frame.project(&camera, head);
                (hud.tags).extend(head.map(|(x, y)| (Position::new(x, y.saturating_sub(1)), name)));
            }
            hud.has_crosshair = true;
            hud.target = self.aim.as_ref().map(|aim| aim.label.clone());
            hud.progress = state.work.or(state.cooling);
        }

        hud.place = Some(place_of(body, world));
        hud.sky = Some(clock_and_weather(
            Sky {
                rain: self.environment.rain,
                ..state.sky
            },
            self.environment.snow,
        ));
        hud.hotbar = self.pack.slots(state);
        hud.selected = self.pack.selected;
        hud.items = item_list(state);
        hud.talk = talk_of(state, self.typing.clone());
        (hud.card, hud.banner) = show_notice(notice.as_ref(), &mut self.closed_problem);
        match self.panel {
            Some(Panel::Help) => hud.card = Some(Card::Help),
            Some(Panel::Inventory) => hud.card = Some(inventory_card(state, self.first_recipe)),
            Some(Panel::Map) | None => {}
        }
        hud.card = self.dialog.card(state).or(hud.card);
        hud.draw(screen);
    }
}

/// The point over an entity that has a name or a bar, and those as text.
fn tag_of(shown: &ShownEntity) -> Option<(Point, String)> {
    const BAR: u64 = 6;
    let bar = shown.label.meter.as_ref().map(|meter| {
        let filled = (u64::from(meter.value) * BAR)
            .div_ceil(meter.max.max(1).into())
            .min(BAR);
        "━".repeat(filled as usize) + &"─".repeat((BAR - filled) as usize)
    });
    let words = Vec::from_iter(shown.label.name.clone().into_iter().chain(bar));
    let head = shown.feet.raised(f64::from(shown.kind.height) + 0.1);
    (!words.is_empty()).then(|| (head, words.join(" ")))
}

fn talk_of(state: &State, typing: Option<String>) -> Talk {
    let held = state.held.as_ref().and_then(|name| state.kit.item(name));
    let using = held.and_then(|item| Some(("r".to_owned(), item.verb.clone()?)));
    let actions = state
        .kit
        .actions
        .iter()
        .map(|it| (it.key.clone(), it.label.clone()));
    let lines = state.lines.iter();
    Talk {
        lines: lines
            .map(|line| (line.clone(), state.age_of(line)))
            .collect(),
        typing,
        meters: state.meters.clone(),
        notes: state.screen.notes.clone(),
        keys: using.into_iter().chain(actions).collect(),
    }
}

/// What the session has to say of itself.
fn notice_of(state: &State) -> Option<Notice> {
    let is_here = |dimension| {
        state
            .me
            .as_ref()
            .is_some_and(|me| me.dimension == dimension)
    };
    let (text, done) = match (state.link, &state.standing) {
        (Link::Down, _) => ("Connection lost. Reconnecting…".to_owned(), None),
        (Link::Slow | Link::Dead, _) => ("Waiting for the server…".to_owned(), None),
        (_, Standing::Playing) => {
            let world = state
                .worlds
                .iter()
                .find(|world| is_here(world.dimension) && world.phase == Phase::Generating)?;
            ("Generating the world".to_owned(), Some(world.progress))
        }
        (_, Standing::Waiting) => match require_home(state) {
            Ok(()) => (
                "Planning the world".to_owned(),
                Some(state.home()?.progress),
            ),
            Err(error) => (format!("Waiting for a world: {error}"), None),
        },
        (_, Standing::Elsewhere) => (ELSEWHERE.to_owned(), None),
        (_, Standing::Joining(Some(words))) => (format!("Joining: {words}"), None),
        (_, Standing::Crossing(Some(words))) => (format!("Travelling: {words}"), None),
        (_, Standing::Crossing(None)) => ("Travelling".to_owned(), None),
        _ => ("Joining".to_owned(), None),
    };
    Some(Notice::Busy(text, done))
}

/// Why there is nothing to see yet.
fn waiting_card(notice: Option<Notice>) -> Card {
    match notice.unwrap_or_else(|| Notice::Busy(LOADING.to_owned(), None)) {
        Notice::Problem(problem) => Card::Problem(problem),
        Notice::Busy(text, fraction) => Card::Waiting { text, fraction },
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
