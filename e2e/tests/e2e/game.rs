//! The real `hexfall` command in a pseudo-terminal.

mod failures;
mod interruptions;
mod memory;
mod playing;
mod terminal;

use std::f32::consts::FRAC_PI_2;

use hexfall::bindings::Player;
use hexfall_e2e::{Bound, Caller, Database, Pty};
use hexfall_hex::VoxelCoordinates;
use serde_json::json;

/// The down arrow key.
const DOWN: &str = "\x1b[B";

/// Level ground at elevation 8, with no rain over the text and a clock that all but stands still.
const STILL: &str = r#"extends = "flat"
[rules]
day_seconds = 604800
view_radius = 1
weather = { rain = [0, 0] }
"#;

/// Where feet rest at `x` in row 20, along which these tests play.
fn in_row(x: i32) -> VoxelCoordinates {
    VoxelCoordinates::new(x, 8, 20)
}

/// Joins as `name`, and stands at `x` in the row, facing east or west.
fn player_at(database: &Database, name: &str, x: i32, faces_east: bool) -> Caller {
    let player = database.join(name);
    database.teleport(&player, in_row(x));
    let yaw = if faces_east {
        FRAC_PI_2
    } else {
        3.0 * FRAC_PI_2
    };
    player.must("set_pose", json!([0, 0, yaw, 0]));
    player
}

/// Starts `hexfall play`, and waits until it shows the world.
fn play(database: &Database, args: &[&str]) -> Pty {
    let game = Pty::spawn(database.hexfall("play").args(args), 60, 12);
    game.wait_for_text("[■ torch");
    game
}

fn players(database: &Database) -> Vec<Player> {
    database.owner().rows("SELECT * FROM player")
}

/// Waits for the screen's text to be `lines`, with the picture as blanks.
#[track_caller]
fn wait_for_lines(game: &Pty, lines: &[&str]) {
    game.wait_until(&lines.join("\n"), |game| {
        let text = game.text().replace('▀', " ");
        text.split('\n')
            .map(str::trim_end)
            .eq(lines.iter().copied())
    });
}
