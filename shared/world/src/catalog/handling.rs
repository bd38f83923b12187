//! What it takes to dig or harvest a thing. Rows can gain no field, so their properties carry it.

use std::time::Duration;

use hexfall_worldgen::definition;

use super::rows::{BlockRow, Property, ResourceRow};

const TOOL: &str = "hexfall:tool";
const SECONDS: &str = "hexfall:seconds";
const FASTER: &str = "hexfall:faster";
const VERB: &str = "hexfall:use";

/// The `tool`, `seconds`, `faster` and `use` of a block or a resource.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Handling<'a> {
    /// The items of which a player must hold one. With none, bare hands will do.
    pub tools: Vec<&'a str>,
    /// How long one dig or one harvest takes.
    pub time: Duration,
    /// The items that speed that up, each by so many times.
    pub faster: Vec<(&'a str, f64)>,
    /// What clients call using it, such as `open`.
    pub verb: Option<&'a str>,
}

impl<'a> Handling<'a> {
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
    pub fn handling(&self) -> Handling<'_> {
        Handling::read(&self.properties)
    }
}

impl ResourceRow {
    /// What harvesting it takes.
    pub fn handling(&self) -> Handling<'_> {
        Handling::read(&self.properties)
    }
}

pub(super) fn properties(source: &definition::Handling) -> impl Iterator<Item = Property> {
    let tools = source.tools.iter().map(|tool| (TOOL, tool.clone()));
    let seconds = (source.seconds > 0.0).then(|| (SECONDS, source.seconds.to_string()));
    let all = tools
        .chain(seconds)
        .chain((source.faster.iter()).map(|(item, times)| (FASTER, format!("{times} {item}"))))
        .chain(source.verb.clone().map(|verb| (VERB, verb)));
    all.map(|(key, value)| Property {
        key: key.to_owned(),
        value,
    })
}
