//! The boxes that open over the middle of the picture.

use ratatui::buffer::Buffer;
use ratatui::text::{Line, Span};

use super::paint::{BAD, BRIGHT, FAINT, GOOD, KEY, bar, card, span, wrap};

/// The keys in two columns: those that move, and those that act.
const KEYS: [[(&str, &str); 2]; 10] = [
    [("w a s d", "walk, climb and swim"), ("e", "harvest")],
    [("g", "walk on, or stop"), ("f", "dig, or attack")],
    [
        ("arrows", "look; Shift is quicker"),
        ("r", "place, or use the item"),
    ],
    [
        ("space", "jump, or swim up"),
        ("1-9 Tab", "choose what to hold"),
    ],
    [("z", "sneak, or dive"), ("c", "craft what you hold")],
    [("v", "sprint, or stop"), ("l", "look straight ahead")],
    [("m", "map; + and - zoom"), ("i", "items and recipes")],
    [("Enter", "chat; / for a command"), ("u", "use")],
    [("t", "go back to the start"), ("?", "this help")],
    [("Esc", "close"), ("q", "quit")],
];
const TWO_COLUMNS_FROM_WIDTH: u16 = 68;

const PROGRESS_BAR_WIDTH: u16 = 40;
const WIDEST_WAITING: u16 = 60;
const WIDEST_PROBLEM: u16 = 100;

/// A box and its contents.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::game) enum Card {
    Help,
    Inventory {
        items: Vec<(String, u64)>,
        recipes: Vec<RecipeLine>,
        /// Whether there are other recipes.
        has_more: bool,
    },
    /// What the player is waiting for, and how much of it is done if that is known.
    Waiting {
        text: String,
        fraction: Option<f32>,
    },
    /// A mistake that the player can mend while the game runs.
    Problem(String),
    /// The game's panel, or a container's window.
    Dialog {
        title: String,
        rows: Vec<DialogRow>,
        help: String,
    },
}

/// A paragraph, or something that the arrows can be on.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::game) struct DialogRow {
    pub(in crate::game) text: String,
    pub(in crate::game) is_control: bool,
    pub(in crate::game) is_chosen: bool,
}

/// A recipe, in words.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::game) struct RecipeLine {
    pub(in crate::game) makes: String,
    pub(in crate::game) takes: String,
    pub(in crate::game) is_affordable: bool,
}

impl Card {
    pub(super) fn draw(&self, screen: &mut Buffer) {
        let room = screen.area.width.saturating_sub(4);
        match self {
            Self::Help => card(screen, "Keys", &help_lines(screen.area.width)),
            Self::Inventory {
                items,
                recipes,
                has_more,
            } => {
                let height = usize::from(screen.area.height).saturating_sub(recipes.len() + 8);
                card(
                    screen,
                    "Items",
                    &inventory_lines(items, recipes, *has_more, height.max(1)),
                );
            }
            Self::Waiting { text, fraction } => {
                let mut lines = wrap(text, room.min(WIDEST_WAITING), BRIGHT);
                lines.extend(fraction.map(|done| progress_bar(done, room.min(PROGRESS_BAR_WIDTH))));
                card(screen, "Hexfall", &lines);
            }
            Self::Dialog { title, rows, help } => {
                let (width, mut lines, mut chosen_end) = (room.min(WIDEST_WAITING), Vec::new(), 0);
                for row in rows {
                    let (mark, color) = match (row.is_chosen, row.is_control) {
                        (true, _) => ("▸ ", KEY),
                        (false, true) => ("  ", BRIGHT),
                        (false, false) => ("", BRIGHT),
                    };
                    lines.extend(wrap(&format!("{mark}{}", row.text), width, color));
                    chosen_end = if row.is_chosen {
                        lines.len()
                    } else {
                        chosen_end
                    };
                }
                // It scrolls to keep the chosen row in view.
                let help = wrap(help, width, FAINT);
                let height = usize::from(screen.area.height)
                    .saturating_sub(help.len() + 5)
                    .max(1);
                let shown = lines
                    .into_iter()
                    .skip(chosen_end.saturating_sub(height))
                    .take(height);
                card(
                    screen,
                    title,
                    &Vec::from_iter(shown.chain([Line::default()]).chain(help)),
                );
            }
            Self::Problem(text) => {
                let mut lines = wrap(text, room.min(WIDEST_PROBLEM), BAD);
                lines.push(Line::default());
                lines.extend(wrap(
                    "Save the file to try again. Esc closes this.",
                    room,
                    FAINT,
                ));
                card(screen, "Not loaded", &lines);
            }
        }
    }
}

fn help_lines(width: u16) -> Vec<Line<'static>> {
    let entry = |(key, action): (&str, &str)| {
        span(format!("{key:>7}  "), KEY) + span(format!("{action:22}"), BRIGHT)
    };
    if width >= TWO_COLUMNS_FROM_WIDTH {
        let row = |[left, right]: [(&str, &str); 2]| {
            entry(left)
                .into_iter()
                .chain([Span::raw("  ")])
                .chain(entry(right))
                .collect()
        };
        KEYS.map(row).into()
    } else {
        let column = |side: usize| KEYS.iter().map(move |row| row[side]);
        column(0).chain(column(1)).map(entry).collect()
    }
}

/// One line for each item, all of the same width.
pub(super) fn item_lines(items: &[(String, u64)]) -> Vec<Line<'static>> {
    let pairs = items
        .iter()
        .map(|(item, amount)| (span(item, FAINT), span(amount.to_string(), BRIGHT)));
    let width = pairs
        .clone()
        .map(|(item, amount)| item.width() + amount.width() + 1)
        .max()
        .unwrap_or(0);
    let line = |(item, amount): (Span<'static>, Span<'static>)| {
        let gap = Span::raw(" ".repeat(width - item.width() - amount.width()));
        item + gap + amount
    };
    pairs.map(line).collect()
}

/// The items, in as many columns as keep them within `height` lines, then the recipes.
fn inventory_lines(
    items: &[(String, u64)],
    recipes: &[RecipeLine],
    has_more: bool,
    height: usize,
) -> Vec<Line<'static>> {
    let mut lines = vec![Line::default(); items.len().min(height)];
    for (index, item) in item_lines(items).into_iter().enumerate() {
        let gap = (index >= height).then(|| Span::raw("    "));
        lines[index % height]
            .spans
            .extend(gap.into_iter().chain(item));
    }
    if items.is_empty() {
        lines.push(span("Nothing yet. Harvest with e, or dig with f.", FAINT).into());
    }
    if !recipes.is_empty() {
        lines.extend([
            Line::default(),
            span("Press a number to craft", FAINT)
                + span(if has_more { ", or Tab for more" } else { "" }, FAINT),
        ]);
    }
    let widest = recipes
        .iter()
        .map(|recipe| recipe.makes.chars().count())
        .max()
        .unwrap_or(0);
    lines.extend(recipes.iter().zip(1..).map(|(recipe, number)| {
        let color = if recipe.is_affordable { GOOD } else { FAINT };
        span(format!("{number}  "), KEY)
            + span(format!("{:widest$}", recipe.makes), color)
            + span(format!("  from {}", recipe.takes), FAINT)
    }));
    lines
}

fn progress_bar(fraction: f32, width: u16) -> Line<'static> {
    let fraction = fraction.clamp(0.0, 1.0);
    let percent = span(format!(" {:3}%", (fraction * 100.0) as u8), BRIGHT);
    let length = usize::from(width).saturating_sub(percent.width());
    bar(fraction, length, KEY)
        .into_iter()
        .chain([percent])
        .collect()
}
