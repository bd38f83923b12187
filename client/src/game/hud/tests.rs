use ratatui::buffer::Cell;
use ratatui::layout::Rect;

use super::*;

/// The text of each row, with the picture as `~` and the right half of a wide character left out.
pub(in crate::game) fn lines_of(screen: &Buffer) -> Vec<String> {
    let row = |row: Rect| {
        let (mut text, mut column) = (String::new(), 0);
        while column < row.width {
            let symbol = screen[(column, row.y)].symbol();
            text += if symbol == "▀" { "~" } else { symbol };
            column += Span::raw(symbol).width() as u16;
        }
        text
    };
    screen.area.rows().map(row).collect()
}

fn drawn(hud: &Hud, width: u16, height: u16) -> Vec<String> {
    let mut screen = Buffer::filled(Rect::new(0, 0, width, height), Cell::new("▀"));
    hud.draw(&mut screen);
    lines_of(&screen)
}

fn in_play() -> Hud {
    let slot = |name: &str, count| Slot {
        name: name.to_owned(),
        color: [9; 3],
        count,
    };
    Hud {
        place: Some(("meadow".to_owned(), "12,8,-3  NE".to_owned())),
        sky: Some(("09:40".to_owned(), "rain".to_owned())),
        has_crosshair: true,
        target: Some(Label {
            lack: None,
            verb: None,
            name: "oak".to_owned(),
            detail: Some("12 wood left".to_owned()),
            action: Some(('e', "harvest")),
        }),
        tags: vec![(Position::new(8, 4), "雨 Ana".to_owned())],
        hotbar: vec![
            slot("torch", 8),
            slot("stone", 0),
            slot("glass", 3),
            slot("planks", 20),
        ],
        items: vec![("torch".to_owned(), 8), ("wood".to_owned(), 120)],
        message: Some(Message::Gain("+5 wood".to_owned())),
        ..Hud::default()
    }
}

fn inventory() -> Card {
    let recipe = |makes: &str, takes: &str| RecipeLine {
        makes: makes.to_owned(),
        takes: takes.to_owned(),
        is_affordable: true,
    };
    Card::Inventory {
        items: in_play().items,
        recipes: vec![
            recipe("torch ×4", "1 wood"),
            recipe("glass ×2", "2 sand, 1 wood"),
        ],
        has_more: false,
    }
}

fn with_card(card: Card) -> Hud {
    Hud {
        card: Some(card),
        ..Hud::default()
    }
}

#[test]
fn the_hud_in_play() {
    assert_eq!(
        drawn(&in_play(), 60, 12),
        [
            " meadow  12,8,-3  NE ~~~~~~~~~~~~~~~~~~~~~~~~~~ 09:40  rain ",
            "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
            "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
            "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
            "~~~~ 雨 Ana ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
            "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
            "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~+~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
            "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
            "~~~~~~~~~~~~~~~ oak  12 wood left  e harvest ~~~~~~~~~~~~~~~",
            "~~~~~~~~~~~~~~~~~~~~~~~~~~ +5 wood ~~~~~~~~~~~~~~~~~~~~~~~~~",
            "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
            " [■ torch 8] ■ stone 0  ■ glass 3  ■ planks 20  ~~~~ ? help ",
        ]
    );
}

#[test]
fn a_small_screen_keeps_the_crosshair_and_the_chosen_block() {
    let hud = Hud {
        selected: 3,
        tags: Vec::new(),
        ..in_play()
    };
    assert_eq!(
        drawn(&hud, 24, 7),
        [
            "~~~~~~~~~~~~~~~~~~~~~~~~",
            "~~~~~~~~~~~~~~~~~~~~~~~~",
            "~~~~~~~~~~~~~~~~~~~~~~~~",
            "~~~~~~~~~~~~+~~~~~~~~~~~",
            " oak  12 wood left  e … ",
            "~~~~~~~~ +5 wood ~~~~~~~",
            " [■ planks 20] ~ ? help ",
        ]
    );
    assert_eq!(drawn(&hud, 1, 1), ["+"]);
}

#[test]
fn the_help_lists_every_key() {
    assert_eq!(
        drawn(&with_card(Card::Help), 70, 12),
        [
            "~╭ Keys ────────────────────────────────────────────────────────────╮~",
            "~│ w a s d  walk, climb and swim          e  harvest                │~",
            "~│       g  walk on, or stop              f  dig, or attack         │~",
            "~│  arrows  look; Shift is quicker        r  place, or use the item │~",
            "~│   space  jump, or swim up        1-9 Tab  choose what to hold    │~",
            "~│       z  sneak, or dive                c  craft what you hold    │~",
            "~│       v  sprint, or stop               l  look straight ahead    │~",
            "~│       m  map; + and - zoom             i  items and recipes      │~",
            "~│   Enter  chat; / for a command         u  use                    │~",
            "~│       t  go back to the start          ?  this help              │~",
            "~│     Esc  close                         q  quit                   │~",
            "~╰──────────────────────────────────────────────────────────────────╯ ",
        ]
    );
}

#[test]
fn the_inventory_lists_items_and_recipes() {
    assert_eq!(
        drawn(&with_card(inventory()), 40, 12)[1..11],
        [
            "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
            "~~╭ Items ───────────────────────────╮~~",
            "~~│ torch  8                         │~~",
            "~~│ wood 120                         │~~",
            "~~│                                  │~~",
            "~~│ Press a number to craft          │~~",
            "~~│ 1  torch ×4  from 1 wood         │~~",
            "~~│ 2  glass ×2  from 2 sand, 1 wood │~~",
            "~~╰──────────────────────────────────╯~~",
            "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
        ]
    );
}

#[test]
fn waiting_shows_how_much_is_done() {
    let card = Card::Waiting {
        text: "Planning the world".to_owned(),
        fraction: Some(0.5),
    };
    assert_eq!(
        drawn(&with_card(card), 30, 4),
        [
            "╭ Hexfall ───────────────────╮",
            "│ Planning the world         │",
            "│ ━━━━━━━━━━───────────  50% │",
            "╰────────────────────────────╯",
        ]
    );
}

#[test]
fn a_long_refusal_wraps_and_its_control_codes_are_shown_as_text() {
    let refusal = "\x1b[2J is out of reach, which is 5 cells".to_owned();
    let hud = Hud {
        message: Some(Message::Refusal(refusal)),
        ..Hud::default()
    };
    assert_eq!(
        drawn(&hud, 26, 6)[3..5],
        ["~~ �[2J is out of reach, ~", "~~~~ which is 5 cells ~~~~",]
    );
}

#[test]
fn everything_stays_within_a_screen_of_any_size() {
    let long = "雨".repeat(70) + "\nand\tmore ";
    let cards = [
        None,
        Some(Card::Help),
        Some(inventory()),
        Some(Card::Problem(long.clone())),
        Some(Card::Waiting {
            text: long.clone(),
            fraction: Some(f32::NAN),
        }),
    ];
    let small = (0..14).flat_map(|width| (0..10).map(move |height| (width, height)));
    for (width, height) in small.chain([(1_000, 300), (1_000, 1), (1, 300), (120, 8)]) {
        for card in cards.clone() {
            let hud = Hud {
                card,
                banner: Some(long.clone()),
                selected: 9,
                ..in_play()
            };
            let widths: Vec<_> = drawn(&hud, width, height)
                .iter()
                .map(|line| Span::raw(line).width())
                .collect();
            assert_eq!(widths, vec![usize::from(width); usize::from(height)]);
        }
    }
}
