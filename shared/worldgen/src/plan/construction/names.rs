//! Names for settlements.

use std::collections::BTreeSet;

use crate::Recipe;
use crate::definition::Settlement;
use crate::seed::Key;

const HEADS: &str = "Alder Apple Ash Barley Beech Birch Black Bram Broad Clay Cold Crow Deep East Elm Fair Fern Fox \
                     Green Hart Hazel High Holly Kings Lang Marsh Mill Moss North Oak Otter Raven Red Rush Sand \
                     South Stan Swan Thorn West White Willow Wolf Yew";
const TAILS: &str = "bourne brook bury by combe cote croft dale den field ford gate ham holt hurst ley mead mere \
                     stead stow thorpe ton well wick wood worth";
/// Each name's head is so many after the last one's, so all are used before any comes again.
const HEAD_STRIDE: usize = 7;
/// After so many tails that are taken, a number is added.
const TRIES: u64 = 12;

pub struct Names {
    key: Key,
    taken: BTreeSet<String>,
    /// Whether a head and a tail share the letters at which they meet, as in Southam.
    elides: bool,
}

impl Names {
    pub fn new(recipe: &Recipe) -> Self {
        let places = recipe.definition().places().iter();
        Self {
            key: recipe.key("names"),
            taken: places.map(|place| place.name.clone()).collect(),
            elides: recipe.definition().edition() >= 3,
        }
    }

    /// A new name for the settlement with this number among its kind.
    pub fn draw(&mut self, kind: &Settlement, number: usize) -> String {
        let word = |words: &'static str, place: usize| {
            let mut words = words.split_whitespace();
            words.nth(place % words.clone().count()).unwrap_or_default()
        };
        let (count, first) = (self.taken.len(), self.key.below(1 << 16) as usize);
        let (head, key) = (
            word(HEADS, first + count * HEAD_STRIDE),
            self.key.with(count as u64),
        );
        let made_up = |draw| {
            let tail = word(TAILS, key.with(draw).below(1 << 16) as usize);
            let shared =
                (1..tail.len()).rfind(|&letters| self.elides && head.ends_with(&tail[..letters]));
            [head, &tail[shared.unwrap_or(0)..]].concat()
        };
        let numbered = (2..).map(|count| format!("{} {count}", made_up(0)));
        let mut names = kind
            .names
            .get(number)
            .cloned()
            .into_iter()
            .chain((0..TRIES).map(made_up))
            .chain(numbered);
        names
            .find(|name| self.taken.insert(name.clone()))
            .unwrap_or_default()
    }
}
