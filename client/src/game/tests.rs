//! The whole game, on the local backend, with keys in and screens out.

mod building;
mod moving;
mod reloading;

use std::collections::VecDeque;
use std::fs;

use hexfall_hex::ChunkCoordinates;
use hexfall_play::{Identity, Incoming, Outgoing, Solo};
use hexfall_sim::{MemoryStore, Refusal, Sim, Timestamp};
use hexfall_wire::{Area, Call, Figure, Row, Topic, Walk};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent};
use ratatui::layout::Rect;
use tempfile::TempDir;

use super::hud::tests::lines_of;
use super::*;
use crate::world_source::WorldArgs;

const FRAME: f64 = 1.0 / 30.0;

/// Level ground at elevation 8, dry weather, and a clock that all but stands still.
const FLAT: &str = r#"extends = "flat"
[rules]
day_seconds = 604800
view_radius = 1
weather = { rain = [0, 0] }
"#;

/// The local backend at the end of a slow link.
struct Distant {
    local: Local,
    frames_away: usize,
    /// For each frame, the requests made in it.
    under_way: VecDeque<Vec<Outgoing>>,
    /// Whether walks are refused, by a rule that the client does not know.
    is_fenced: bool,
}

impl Backend for Distant {
    fn carry(&mut self, session: &mut Session, seconds: f64) -> anyhow::Result<()> {
        if seconds > 0.0 || self.under_way.is_empty() {
            self.under_way.push_back(Vec::new());
        }
        self.under_way
            .back_mut()
            .unwrap()
            .extend(session.take_outgoing());
        let arrived = self.under_way.len().saturating_sub(self.frames_away);
        for message in self.under_way.drain(..arrived).flatten() {
            if let Outgoing::Call(bytes) = &message
                && self.is_fenced
                && Call::read(bytes)?
                    .walk
                    .is_some_and(|walk| !walk.steering.runs.is_empty())
            {
                let words = Walk::words_for(&Refusal::Game("that is private land".to_owned()));
                session.receive(Incoming::Answer(bytes.clone(), Some(words)));
                continue;
            }
            let answers = self.local.solo.answer(Solo::PLAYER, message);
            answers
                .into_iter()
                .for_each(|incoming| session.receive(incoming));
        }
        self.local.carry(session, seconds)
    }

    fn notice(&self) -> Option<backend::Notice> {
        self.local.notice()
    }
}

/// A game on a definition in a file.
struct Trial {
    game: Game<Distant>,
    folder: TempDir,
}

impl Trial {
    /// Stands in cell (10, 20) of a world of 2 x 2 chunks, facing east.
    fn new(definition: &str) -> Self {
        Self::sized(definition, "2x2")
    }

    fn sized(definition: &str, size: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("world.toml");
        fs::write(&file, definition).unwrap();
        let source = WorldArgs {
            world: Some(file),
            seed: Some(1),
            size: size.parse().ok(),
        };
        let (mut local, mut session) = Local::open(
            source,
            LocalSky {
                hour: 12.0,
                rain: None,
            },
        )
        .unwrap();
        while local.solo.feet().is_none() {
            local.carry(&mut session, 0.0).unwrap();
        }
        let start = |sim: &Sim<_>| {
            sim.teleport(
                Solo::PLAYER,
                Solo::DIMENSION,
                VoxelCoordinates::new(10, 100, 20),
            )
        };
        local.solo.transaction(start).unwrap();
        let backend = Distant {
            local,
            frames_away: 0,
            under_way: VecDeque::new(),
            is_fenced: false,
        };
        let mut trial = Self {
            game: Game::new(backend, session),
            folder,
        };
        while trial.game.session.state().body.is_none() || !trial.game.session.is_settled() {
            trial.wait(1);
        }
        trial.game.session.body_mut().unwrap().yaw = std::f64::consts::FRAC_PI_2;
        trial.game.message = None;
        trial
    }

    fn wait(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.game.advance(FRAME).unwrap());
    }

    /// Presses each key, with a third of a second after it. `^v<>` are the arrows.
    fn press(&mut self, keys: &str) {
        for key in keys.chars() {
            let code = match key {
                '^' => KeyCode::Up,
                'v' => KeyCode::Down,
                '<' => KeyCode::Left,
                '>' => KeyCode::Right,
                '\x1b' => KeyCode::Esc,
                '\n' => KeyCode::Enter,
                _ => KeyCode::Char(key),
            };
            assert!(
                self.game
                    .handle(&Event::Key(KeyEvent::from(code)))
                    .is_continue()
            );
            self.wait(10);
        }
    }

    fn feet(&self) -> (i32, i32, i32) {
        let feet = self.body().feet();
        (feet.x, feet.y, feet.z)
    }

    fn body(&self) -> &Prediction {
        self.game.session.state().body.as_ref().unwrap()
    }

    fn world(&self) -> &LoadedWorld {
        self.game.session.state().world.as_ref().unwrap()
    }

    /// Sets blocks as an admin would.
    fn fill(&mut self, from: [i32; 3], to: [i32; 3], block: &str) {
        let [from, to] = [from, to].map(|[x, y, z]| VoxelCoordinates::new(x, y, z));
        let voxels = hexfall_world::VoxelBox::new(from, to).voxels();
        let blocks = Vec::from_iter(voxels.map(|at| (at, block)));
        self.arrange(|sim| sim.set_blocks(Solo::DIMENSION, &blocks));
    }

    /// Changes the world behind the player's back.
    fn arrange(&mut self, work: impl FnOnce(&Sim<MemoryStore<Identity>>) -> hexfall_sim::Result) {
        self.game.backend.local.solo.transaction(work).unwrap();
        self.wait(1);
    }

    fn items(&mut self) -> String {
        let items = self.game.session.state().items.iter();
        items
            .map(|(item, amount)| format!("{amount} {item}"))
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn message(&self) -> &str {
        let shown = self.game.message.as_ref();
        shown.map_or("", |(message, _)| message.text())
    }

    fn buffer(&mut self, width: u16, height: u16) -> Buffer {
        let mut screen = Buffer::empty(Rect::new(0, 0, width, height));
        self.game.draw(&mut screen);
        screen
    }

    fn screen(&mut self, width: u16, height: u16) -> Vec<String> {
        lines_of(&self.buffer(width, height))
    }
}

#[test]
fn the_map_shows_the_player_and_the_others_with_north_up() {
    let mut trial = Trial::new(FLAT);
    let feet = crate::view::Point::on_floor_of(VoxelCoordinates::new(20, 8, 16));
    let (ana, area) = (Identity([1; 32]), Area::of(ChunkCoordinates::default()));
    for row in [
        Row::Name(ana, "Ana".to_owned(), None),
        Row::Figures(vec![Figure::new(ana, area, feet, 0.0, None)]),
    ] {
        let bytes = row.to_bytes(Topic::Bodies(area), Timestamp::default());
        trial.game.session.receive(Incoming::Row(bytes));
    }
    trial.press("m");
    assert_eq!(
        trial.screen(36, 8),
        [
            " plain  10,8,20  E ~~~~~ 12:00  dry ",
            "~~~~~~~~~~~~~~~~~~~~~~~~ Ana ~~~~~~~",
            "~~~~~~~~~~~~~~~~~~~~~~~~~~↑~~~~~~~~~",
            "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
            "~~~~~~~~~~~~~~~~~~→~~~~~~~~~~~~~~~~~",
            "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
            "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
            " [■ torch 8] ~~~~~~~~~~~~~~~ ? help ",
        ]
    );
}

#[test]
fn every_panel_fills_a_screen_of_any_size_in_the_rain() {
    let mut trial = Trial::new(&FLAT.replace("[0, 0]", "[1, 1]"));
    for panel in ["", "m", "i", "?"] {
        trial.press(panel);
        let huge = panel.is_empty().then_some((1_000, 300));
        for (width, height) in [(0, 0), (1, 1), (0, 9), (9, 0), (2, 3), (80, 24)]
            .into_iter()
            .chain(huge)
        {
            trial.wait(1);
            let screen = trial.buffer(width, height);
            let unpainted = screen
                .content
                .iter()
                .filter(|cell| cell.bg == ratatui::style::Color::Reset);
            assert_eq!(unpainted.count(), 0, "{panel:?} at {width} x {height}");
        }
    }
}
