//! What a game puts on one player's screen. All of it is text, never markup.

use hexfall_hex::{
    CHUNK_SIZE, CellIndex, ChunkCoordinates, HexCoordinates, OffsetCoordinates, VoxelCoordinates,
};

use crate::{Holder, Meter, Target};

/// All that one player is shown, beside their meters and messages.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Screen {
    /// The panel or the container's window that is open.
    pub panel: Option<Panel>,
    /// The lines that stay in a corner.
    pub notes: Vec<String>,
    /// The regions that are outlined.
    pub outlines: Vec<Outline>,
}

/// A titled box of text, items, buttons and text fields. Its parts are shown in order, and the
/// items before a button share its row.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Panel {
    /// What the game's code calls it. A container's window has an empty one.
    pub name: String,
    /// What the player sees it called.
    pub title: String,
    /// What is in it.
    pub parts: Vec<PanelPart>,
    /// What the player must stay within reach of, if anything.
    pub beside: Option<Target>,
    /// The dimension and the voxel in which that was when this was shown.
    pub place: Option<(u32, VoxelCoordinates)>,
}

/// One part of a [`Panel`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[expect(
    missing_docs,
    reason = "the methods of `Panel` say what the fields are"
)]
pub enum PanelPart {
    Text(String),
    Item {
        item: String,
        amount: u64,
    },
    Button {
        name: String,
        label: String,
    },
    Field {
        name: String,
        label: String,
        value: String,
    },
}

impl Panel {
    /// An empty one.
    pub fn new(name: &str, title: &str) -> Self {
        Self {
            name: name.to_owned(),
            title: title.to_owned(),
            parts: Vec::new(),
            beside: None,
            place: None,
        }
    }

    /// Adds a paragraph.
    #[must_use]
    pub fn text(self, text: &str) -> Self {
        self.with(PanelPart::Text(text.to_owned()))
    }

    /// Adds some of an item, which is shown with its label and its colour.
    #[must_use]
    pub fn item(self, item: &str, amount: u64) -> Self {
        let item = item.to_owned();
        self.with(PanelPart::Item { item, amount })
    }

    /// Adds a button, which a [`Press`] gives by its `name`.
    #[must_use]
    pub fn button(self, name: &str, label: &str) -> Self {
        let [name, label] = [name, label].map(str::to_owned);
        self.with(PanelPart::Button { name, label })
    }

    /// Adds a line to write, which starts as `value`.
    #[must_use]
    pub fn field(self, name: &str, label: &str, value: &str) -> Self {
        let [name, label, value] = [name, label, value].map(str::to_owned);
        self.with(PanelPart::Field { name, label, value })
    }

    /// Has it work only within reach of a block, a node or an entity, and close when the player leaves.
    #[must_use]
    pub fn beside(self, target: Target) -> Self {
        let beside = Some(target);
        Self { beside, ..self }
    }

    /// The container whose window it is, if it is one.
    pub fn holder(&self) -> Option<Holder> {
        Holder::of(self.place?.0, self.beside?).filter(|_| self.name.is_empty())
    }

    fn with(mut self, part: PanelPart) -> Self {
        self.parts.push(part);
        self
    }
}

/// A press of a button of the panel that is open for that player.
#[derive(Debug)]
#[non_exhaustive]
pub struct Press<'a, Id> {
    /// The player.
    pub by: Id,
    /// The panel, with what they have written in its fields.
    pub panel: &'a Panel,
    /// The button's name.
    pub button: &'a str,
}

impl<Id> Press<'_, Id> {
    /// What the field of this name holds. It is empty if there is none.
    pub fn field(&self, wanted: &str) -> &str {
        let value = self.panel.parts.iter().find_map(|part| match part {
            PanelPart::Field { name, value, .. } if name == wanted => Some(value),
            _ => None,
        });
        value.map_or("", |value| value)
    }
}

/// A region whose edge one player sees on the ground.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Outline {
    /// Its world.
    pub dimension: u32,
    /// Its cells.
    pub region: Region,
    /// As `0xRRGGBB`.
    pub color: u32,
}

impl Outline {
    /// One with these fields.
    pub fn new(dimension: u32, region: Region, color: u32) -> Self {
        Self {
            dimension,
            region,
            color,
        }
    }
}

/// Some cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Region {
    /// The rows and columns from one corner to the other, both included.
    Rectangle(HexCoordinates, HexCoordinates),
    /// Those within so many steps of one.
    Hexagon(HexCoordinates, u32),
}

impl From<ChunkCoordinates> for Region {
    fn from(chunk: ChunkCoordinates) -> Self {
        let corner = |place| chunk.hex_at(CellIndex::from_row_col(place, place));
        Self::Rectangle(corner(0), corner(CHUNK_SIZE as usize - 1))
    }
}

impl Region {
    /// Whether it has this cell.
    pub fn contains(self, cell: HexCoordinates) -> bool {
        match self {
            Self::Rectangle(first, last) => {
                let [first, last, cell] = [first, last, cell].map(HexCoordinates::to_offset);
                let is_between = |part: fn(OffsetCoordinates) -> i32| {
                    (part(first).min(part(last))..=part(first).max(part(last)))
                        .contains(&part(cell))
                };
                is_between(|it| it.row) && is_between(|it| it.col)
            }
            Self::Hexagon(middle, radius) => middle.distance_to(cell) <= radius,
        }
    }
}

/// What everybody sees over an entity.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Label {
    /// Its own name.
    pub name: Option<String>,
    /// A bar, such as its health.
    pub meter: Option<Meter>,
}
