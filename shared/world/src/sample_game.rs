//! The sample game's starter kit and recipes.
//!
//! The module's `game.rs` plays by them, and so does `hexfall preview`, which has no server to ask.

/// An item's name, and how many of it.
pub type Items = (&'static str, u32);

/// A way to turn some items into others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// The item that it makes.
    pub name: &'static str,
    /// How many of them.
    pub makes: u32,
    /// What it uses up.
    pub ingredients: &'static [Items],
}

/// What each identity is given, once.
pub const STARTER_KIT: &[Items] = &[("torch", 8)];

/// What players can craft.
pub const RECIPES: &[Recipe] = &[
    Recipe {
        name: "torch",
        makes: 4,
        ingredients: &[("wood", 1)],
    },
    Recipe {
        name: "planks",
        makes: 4,
        ingredients: &[("wood", 1)],
    },
    Recipe {
        name: "bricks",
        makes: 2,
        ingredients: &[("dirt", 1), ("stone", 1)],
    },
    Recipe {
        name: "glass",
        makes: 2,
        ingredients: &[("sand", 2), ("wood", 1)],
    },
];
