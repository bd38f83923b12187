//! How a player handles a thing. Rows can gain no field, so their properties carry it.

use std::time::Duration;

use hexfall_terrain::{Fitting, Form};

use super::rows::{BlockRow, Property, ResourceRow};

pub(super) const TOOL: &str = "hexfall:tool";
pub(super) const SECONDS: &str = "hexfall:seconds";
pub(super) const FASTER: &str = "hexfall:faster";
pub(super) const VERB: &str = "hexfall:use";
pub(super) const FORM: &str = "hexfall:form";
pub(super) const VARIANT: &str = "hexfall:variant";
pub(super) const SLOTS: &str = "hexfall:slots";
pub(super) const TEXTURED: &str = "hexfall:textured";
pub(super) const MATERIAL: &str = "hexfall:material";

/// The `tool`, `seconds`, `faster` and `use` of a block or a resource.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Interaction<'a> {
    /// The items of which a player must hold one. With none, bare hands will do.
    pub tools: Vec<&'a str>,
    /// How long one dig or one harvest takes.
    pub time: Duration,
    /// The items that speed that up, each by so many times.
    pub faster: Vec<(&'a str, f64)>,
    /// What clients call using it, such as `open`.
    pub verb: Option<&'a str>,
}

impl<'a> Interaction<'a> {
    fn read(properties: &'a [Property]) -> Self {
        let all = |key| {
            let matching = properties
                .iter()
                .filter(move |property| property.key == key);
            matching.map(|property| property.value.as_str())
        };
        let time =
            all(SECONDS).find_map(|text| Duration::try_from_secs_f64(text.parse().ok()?).ok());
        let speeding = |text: &'a str| {
            let (times, item) = text.split_once(' ')?;
            Some((item, times.parse().ok()?))
        };
        Self {
            tools: all(TOOL).collect(),
            time: time.unwrap_or_default(),
            faster: all(FASTER).filter_map(speeding).collect(),
            verb: all(VERB).next(),
        }
    }

    /// How long it takes with the best of the items that are `held`.
    pub fn time_with(&self, is_held: impl Fn(&str) -> bool) -> Duration {
        let held = self.faster.iter().filter(|(item, _)| is_held(item));
        self.time
            .div_f64(held.fold(1.0, |best, &(_, times)| times.max(best)))
    }

    /// The tools in words, such as `pickaxe or drill`, if one is needed and none `is_held`.
    pub fn lacking_tool(&self, is_held: impl Fn(&str) -> bool) -> Option<String> {
        let is_equipped = self.tools.is_empty() || self.tools.iter().any(|tool| is_held(tool));
        (!is_equipped).then(|| self.tools.join(" or "))
    }
}

impl BlockRow {
    /// What digging it takes.
    pub fn interaction(&self) -> Interaction<'_> {
        Interaction::read(&self.properties)
    }

    /// How it stands, if it is a door or a ladder.
    pub fn fitting(&self) -> Option<Fitting> {
        let name = self.property(FORM)?;
        let (_, form) = Form::ALL.into_iter().find(|form| form.0 == name)?;
        Some(Fitting::new(form, self.id, self.variant()))
    }

    /// How many kinds of item it holds. With any, it is a container.
    pub fn slots(&self) -> u8 {
        self.count(SLOTS)
    }

    /// Which of the ways to stand it is. Only a door or a ladder has any but 0.
    pub fn variant(&self) -> u8 {
        self.count(VARIANT)
    }

    /// Whether it has a texture, whose mean its colour then is.
    pub fn is_textured(&self) -> bool {
        self.count(TEXTURED) > 0
    }

    /// What it sounds like: its `material`, or else a guess from its name and its look.
    pub fn material(&self) -> &str {
        const CLUES: [(&str, &[&str]); 7] = [
            ("water", &["water"]),
            ("snow", &["snow"]),
            ("sand", &["sand", "gravel", "ash"]),
            ("earth", &["dirt", "mud", "clay", "soil", "earth"]),
            ("glass", &["glass", "ice", "crystal", "lantern"]),
            (
                "grass",
                &[
                    "grass", "leaves", "moss", "thatch", "foliage", "plant", "flower",
                ],
            ),
            (
                "wood",
                &["wood", "log", "bark", "planks", "torch", "door", "ladder"],
            ),
        ];
        let words = (self.name.rsplit(['_', ' '])).chain(self.property("look"));
        let mut guesses = words.filter_map(|word| {
            let is_word = |clue: &&str| clue.eq_ignore_ascii_case(word);
            CLUES.iter().find(|clues| clues.1.iter().any(is_word))
        });
        (self.property(MATERIAL)).unwrap_or_else(|| guesses.next().map_or("stone", |clue| clue.0))
    }

    fn count(&self, key: &str) -> u8 {
        (self.property(key).and_then(|text| text.parse().ok())).unwrap_or(0)
    }
}

impl ResourceRow {
    /// What harvesting it takes.
    pub fn interaction(&self) -> Interaction<'_> {
        Interaction::read(&self.properties)
    }
}
