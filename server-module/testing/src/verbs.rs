//! What a player does through a session's call, and what the game shows them there.

use hexfall_sim::{ActionTarget, Command, PanelPart, Screen, Verb};
use hexfall_wire::{Call, Header, Request, Row};
use serde_json::json;

use crate::{Caller, Outcome, Target, needed};

impl From<Target> for ActionTarget {
    fn from(target: Target) -> Self {
        Self::Thing(match target {
            Target::Block(at) => hexfall_sim::Target::Block(at),
            Target::Node(id) => hexfall_sim::Target::Node(id),
            Target::Entity(id) => hexfall_sim::Target::Entity(id),
        })
    }
}

impl From<&Caller> for ActionTarget {
    fn from(player: &Caller) -> Self {
        Self::Player(player.identity().to_string()[2..].to_owned())
    }
}

impl Caller {
    /// Asks for any command as a stock client does. A refusal is in a player's words.
    pub fn run(&self, command: Command) -> Outcome {
        match command.is_secret() {
            true => (self.request(Request::Confide(command)))
                .and_then(|()| self.request(Request::Confided(0))),
            false => self.request(Request::Command(command)),
        }
    }

    /// Takes an item or a block in hand.
    pub fn hold(&self, item: &str) -> Outcome {
        self.run(Command::Hold(Some(item.to_owned())))
    }

    /// Attacks a [`Target`], another [`Caller`] or [`ActionTarget::Nothing`].
    pub fn attack(&self, target: impl Into<ActionTarget>) -> Outcome {
        self.run(Command::Perform(Verb::Attack, target.into()))
    }

    /// Uses the held item on one.
    pub fn use_item(&self, target: impl Into<ActionTarget>) -> Outcome {
        self.run(Command::Perform(Verb::UseItem, target.into()))
    }

    /// Does a named action to one.
    pub fn perform(&self, action: &str, target: impl Into<ActionTarget>) -> Outcome {
        self.run(Command::Perform(
            Verb::Named(action.to_owned()),
            target.into(),
        ))
    }

    /// Presses a button, with each field's name and text.
    pub fn press(&self, panel: &str, button: &str, fields: &[(&str, &str)]) -> Outcome {
        self.run(Command::Press {
            panel: panel.to_owned(),
            button: button.to_owned(),
            fields: (fields
                .iter()
                .map(|&(name, text)| (name.into(), text.into())))
            .collect(),
        })
    }

    /// Moves items into the container that they have opened with `use_target`.
    pub fn store(&self, item: &str, amount: u32) -> Outcome {
        let item = item.to_owned();
        self.run(Command::Store(hexfall_sim::ItemStack { item, amount }))
    }

    /// Moves items out of it.
    pub fn take(&self, item: &str, amount: u32) -> Outcome {
        let item = item.to_owned();
        self.run(Command::Take(hexfall_sim::ItemStack { item, amount }))
    }

    /// The panel, the notes and the outlines that their session is sent. They must be online.
    #[track_caller]
    pub fn screen(&self) -> Screen {
        let read = || {
            let rows = self.sql(&format!(
                "SELECT data FROM world_own_feed WHERE owner = {}",
                self.identity()
            ));
            rows.iter().find_map(|row| {
                let bytes = ::hex::decode(row["data"].as_str()?).ok()?;
                match Row::read(Header::read(&bytes).ok()?.1) {
                    Ok(Some(Row::Screen(screen))) => Some(screen),
                    _ => None,
                }
            })
        };
        if read().is_none() {
            needed(self.request(Request::Attend(None)));
        }
        needed(read().ok_or("a player who is offline has no screen"))
    }

    /// The open panel or window as text: `chest: 3 gold, 2 wood`, or `Inn: Welcome, [Rest], <Name>`.
    #[track_caller]
    pub fn panel(&self) -> Option<String> {
        let panel = self.screen().panel?;
        let text = |part: &PanelPart| match part {
            PanelPart::Item { item, amount } => format!("{amount} {item}"),
            PanelPart::Button { label, .. } => format!("[{label}]"),
            PanelPart::Field { label, .. } => format!("<{label}>"),
            PanelPart::Text(text) => text.clone(),
            _ => String::new(),
        };
        Some(format!(
            "{}: {}",
            panel.title,
            Vec::from_iter(panel.parts.iter().map(text)).join(", ")
        ))
    }

    fn request(&self, request: Request) -> Outcome {
        let (serial, walk) = (0, None);
        self.call(
            "call_world",
            json!([Call {
                serial,
                walk,
                request
            }
            .to_bytes()]),
        )
    }
}
