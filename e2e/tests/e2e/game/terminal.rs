//! How the game treats its terminal, shown with `hexfall preview`.

use std::fs;
use std::process::Command;

use hexfall_e2e::programs;
use vt100::Color;

use super::*;

fn preview(args: &[&str]) -> Command {
    let mut command = programs::hexfall();
    command
        .args(["preview", "--size", "1", "--rain", "0"])
        .args(args);
    command
}

fn shown(command: &Command) -> Pty {
    let game = Pty::spawn(command, 80, 24);
    game.wait_for_text("[■ torch 8]");
    game
}

#[test]
fn the_terminal_is_restored_on_every_way_out() {
    // q and Ctrl-C, then Ctrl-C in the kitty protocol, then both on a Cyrillic layout.
    for keys in [
        "q",
        "\x03",
        "\x1b[99;5u",
        "\x1b[1089::99;5:1u",
        "\x1b[1081::113u",
    ] {
        let mut game = shown(&preview(&["flat"]));
        assert!(!game.is_restored());
        game.press(keys);
        assert!(
            game.finish().success() && game.is_restored(),
            "after {keys:?}"
        );
    }
    for signal in ["TERM", "HUP", "INT"] {
        let mut game = shown(&preview(&["flat"]));
        game.signal(signal);
        assert!(
            game.finish().signal().is_some() && game.is_restored(),
            "after SIG{signal}"
        );
    }
}

#[test]
fn the_game_survives_any_resize_and_fills_the_new_screen() {
    let mut game = shown(&preview(&["flat"]));
    for (columns, rows) in [(0, 0), (1, 1), (3, 200), (200, 50)] {
        game.resize(columns, rows);
        // A few frames pass at this size.
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
    game.wait_until("the hotbar on the last row", |game| {
        game.text().lines().nth(49).is_some_and(|row| {
            row.starts_with(" [■ torch 8]") && row.trim_end().ends_with("? help")
        })
    });
    game.press("q");
    assert!(game.finish().success());
}

#[test]
fn a_terminal_that_does_not_claim_true_colour_gets_only_the_palette() {
    let count_of = |command: &Command| {
        let game = shown(command);
        game.wait_for_text("? help");
        let screen = game.screen();
        let cells = (0..23).flat_map(|row| (0..80).map(move |column| (row, column)));
        let colors = cells.map(|(row, column)| screen.cell(row, column).unwrap().bgcolor());
        colors
            .filter(|color| matches!(color, Color::Idx(16..)))
            .count()
    };
    assert_eq!(
        count_of(preview(&["flat"]).env_remove("COLORTERM")),
        80 * 23
    );
    assert_eq!(count_of(&preview(&["flat", "--colors", "256"])), 80 * 23);
    assert_eq!(count_of(&preview(&["flat"])), 0);
}

#[test]
fn a_preview_shows_a_mistake_and_goes_on_when_it_is_mended() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("world.toml");
    fs::write(&file, STILL).unwrap();
    let game = shown(preview(&["world.toml"]).current_dir(folder.path()));

    fs::write(&file, STILL.replace("view_radius", "veiw_radius")).unwrap();
    game.wait_for_text("world.toml: line 4");
    let higher = "[[biomes]]\nid = 0\nname = \"plain\"\ndistance_to_sea_curve = [[0, 15]]";
    fs::write(&file, format!("{STILL}{higher}")).unwrap();
    game.wait_until("higher ground", |game| {
        game.text().contains(",15,") && !game.text().contains("line 4")
    });
}
