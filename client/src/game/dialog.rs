//! The game's panel or a container's window: its rows, and what the keys do to them.

use std::collections::{BTreeMap, BTreeSet};

use hexfall_play::State;
use hexfall_sim::{Command, ItemStack, MAX_FIELD_CHARS, Panel, PanelPart};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::hud::{Card, DialogRow};
use super::typing::type_into;

/// Where the player is in the panel that is open, and what they have typed there.
#[derive(Default)]
pub(super) struct Dialog {
    /// The panel's name and place.
    of: Option<(String, Option<hexfall_sim::Target>)>,
    /// The name of the button or the field, or the item, that the arrows are on.
    chosen: Option<String>,
    /// For each field, the game's value and what the player has made of it.
    fields: BTreeMap<String, (String, String)>,
    /// How many to move. If it is empty, all go.
    amount: String,
}

impl Dialog {
    /// Starts afresh for another panel. An update keeps what is typed, unless it gives that field another value.
    pub(super) fn follow(&mut self, state: &State) {
        let of = (state.screen.panel.as_ref()).map(|panel| (panel.name.clone(), panel.beside));
        if of != self.of {
            *self = Self {
                of,
                ..Self::default()
            };
        }
        for part in state.screen.panel.iter().flat_map(|panel| &panel.parts) {
            if let PanelPart::Field { name, value, .. } = part
                && self.fields.get(name).is_none_or(|known| known.0 != *value)
            {
                self.fields
                    .insert(name.clone(), (value.clone(), value.clone()));
            }
        }
        let choices = choices(state);
        if self.chosen.as_ref().is_none_or(|it| !choices.contains(it)) {
            self.chosen = choices.into_iter().next();
        }
    }

    /// Takes a key, and gives what it asks of the server.
    pub(super) fn press(&mut self, state: &State, key: &KeyEvent) -> Option<Command> {
        let panel = state
            .screen
            .panel
            .as_ref()
            .filter(|_| key.kind != KeyEventKind::Release)?;
        let choices = choices(state);
        let place = choices
            .iter()
            .position(|it| Some(it) == self.chosen.as_ref());
        let step = match key.code {
            KeyCode::Esc => return Some(Command::Close(panel.name.clone())),
            KeyCode::Down | KeyCode::Tab => 1,
            KeyCode::Up | KeyCode::BackTab => choices.len().checked_sub(1)?,
            _ if panel.holder().is_some() => return self.move_items(state, panel, key),
            _ => return self.fill_in(panel, key),
        };
        self.chosen = Some(choices[(place? + step) % choices.len()].clone());
        None
    }

    fn move_items(&mut self, state: &State, panel: &Panel, key: &KeyEvent) -> Option<Command> {
        let item = self.chosen.clone()?;
        let (most, command): (_, fn(_) -> _) = match key.code {
            KeyCode::Right => (*state.items.get(&item)?, Command::Store),
            KeyCode::Left => (stored(panel, &item), Command::Take),
            _ => {
                type_into(&mut self.amount, key, 9);
                self.amount.retain(|typed| typed.is_ascii_digit());
                return None;
            }
        };
        let amount = self
            .amount
            .parse()
            .unwrap_or(u64::MAX)
            .min(most)
            .min(u32::MAX.into()) as u32;
        (amount > 0).then(|| command(ItemStack { item, amount }))
    }

    /// Enter in a field presses the next button.
    fn fill_in(&mut self, panel: &Panel, key: &KeyEvent) -> Option<Command> {
        let chosen = self.chosen.as_ref()?;
        if key.code != KeyCode::Enter || key.modifiers.contains(KeyModifiers::CONTROL) {
            type_into(&mut self.fields.get_mut(chosen)?.1, key, MAX_FIELD_CHARS);
            return None;
        }
        let mut rest = panel
            .parts
            .iter()
            .skip_while(|part| name_of(part) != Some(chosen));
        let button = rest
            .find(|part| matches!(part, PanelPart::Button { .. }))
            .and_then(name_of)?;
        let names = panel
            .parts
            .iter()
            .filter(|it| matches!(it, PanelPart::Field { .. }))
            .filter_map(name_of);
        Some(Command::Press {
            panel: panel.name.clone(),
            button: button.clone(),
            fields: (names
                .filter_map(|name| Some((name.clone(), self.fields.get(name)?.1.clone()))))
            .collect(),
        })
    }

    pub(super) fn card(&self, state: &State) -> Option<Card> {
        let panel = state.screen.panel.as_ref()?;
        let row = |name: Option<&String>, text| DialogRow {
            is_chosen: name.is_some() && name == self.chosen.as_ref(),
            is_control: name.is_some(),
            text,
        };
        let (mut rows, mut items) = (Vec::new(), String::new());
        let help = if panel.holder().is_some() {
            rows.push(row(
                None,
                format!("  {:18} {:>7} {:>7}", "", "yours", "inside"),
            ));
            for item in choices(state) {
                let (label, own) = (state.kit.label(&item), state.items.get(&item).unwrap_or(&0));
                rows.push(row(
                    Some(&item),
                    format!("{label:18.18} {own:7} {:7}", stored(panel, &item)),
                ));
            }
            let amount = if self.amount.is_empty() {
                "all"
            } else {
                &self.amount
            };
            format!("→ stores and ← takes {amount}; type an amount. Esc closes")
        } else {
            for part in &panel.parts {
                if !matches!(part, PanelPart::Item { .. } | PanelPart::Button { .. })
                    && !items.is_empty()
                {
                    rows.push(row(None, std::mem::take(&mut items)));
                }
                let text = match part {
                    PanelPart::Item { item, amount } => {
                        items += &format!("{amount} {}  ", state.kit.label(item));
                        continue;
                    }
                    PanelPart::Button { label, .. } => {
                        format!("{}[{label}]", std::mem::take(&mut items))
                    }
                    PanelPart::Field { name, label, .. } => {
                        format!("{label}: {}_", self.fields.get(name).map_or("", |it| &it.1))
                    }
                    PanelPart::Text(text) => text.clone(),
                    _ => continue,
                };
                rows.push(row(name_of(part), text));
            }
            rows.extend((!items.is_empty()).then(|| row(None, items)));
            "↑ ↓ choose, Enter presses, Esc closes".to_owned()
        };
        Some(Card::Dialog {
            title: panel.title.clone(),
            rows,
            help,
        })
    }
}

/// What the arrows can be on, in order.
fn choices(state: &State) -> Vec<String> {
    let Some(panel) = &state.screen.panel else {
        return Vec::new();
    };
    if panel.holder().is_none() {
        return panel.parts.iter().filter_map(name_of).cloned().collect();
    }
    let inside = panel.parts.iter().filter_map(|part| match part {
        PanelPart::Item { item, .. } => Some(item),
        _ => None,
    });
    BTreeSet::from_iter(inside.chain(state.items.keys()))
        .into_iter()
        .cloned()
        .collect()
}

fn name_of(part: &PanelPart) -> Option<&String> {
    match part {
        PanelPart::Button { name, .. } | PanelPart::Field { name, .. } => Some(name),
        _ => None,
    }
}

fn stored(panel: &Panel, wanted: &str) -> u64 {
    let amount = |part: &PanelPart| match part {
        PanelPart::Item { item, amount } if item == wanted => *amount,
        _ => 0,
    };
    panel.parts.iter().map(amount).sum()
}
