//! Blocks: what voxels are made of.

use serde::{Serialize, Serializer};

use super::{Color, Handling, Names, Properties, Result, Table, Value, limits};

/// The id of `air`, in every definition.
pub const AIR: u16 = 0;

const MAX_LIGHT: u8 = 15;
const MAX_STACK: u32 = 1_000_000;

/// A kind of voxel.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Block {
    /// What edits store.
    pub id: u16,
    /// What reducers and the rest of the definition call it.
    pub name: String,
    /// Its colour in full light.
    pub color: Color,
    /// How light passes through it.
    pub opacity: Opacity,
    /// The light that it emits, 0 to 15.
    pub light: u8,
    /// Whether it stops a player.
    pub solid: bool,
    /// What placing it takes, and digging it up again returns. If empty, players cannot place it.
    #[serde(serialize_with = "write_items")]
    pub cost: Vec<ItemStack>,
    /// What digging a natural voxel of it gives.
    #[serde(serialize_with = "write_items")]
    pub drops: Vec<ItemStack>,
    /// What digging it takes.
    #[serde(flatten)]
    pub handling: Handling,
    /// Values for a game's own code.
    pub properties: Properties,
}

/// How light passes through a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Opacity {
    /// No light enters.
    Opaque,
    /// Entering costs two levels.
    Translucent,
    /// Entering costs one level, and sunlight falls through for nothing.
    Clear,
}

/// Some number of one item.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ItemStack {
    /// The item's name.
    pub item: String,
    /// How many, at least 1.
    pub amount: u32,
}

impl Block {
    pub(super) fn read_all(file: &mut Table) -> Result<Vec<Self>> {
        let mut names = Names::new("block");
        let mut blocks = file.tables("blocks", limits::BLOCKS, |table| {
            Self::read(table, &mut names)
        })?;
        blocks.sort_by_key(|block| block.id);
        for needed in ["air", "water"] {
            if !blocks.iter().any(|block| block.name == needed) {
                let message = format!(
                    "a block named \"{needed}\" is required; \
                     `extends = \"flat\"` brings in the standard blocks"
                );
                return Err(file.error("blocks", message));
            }
        }
        Ok(blocks)
    }

    /// The block that `reference` means.
    pub(super) fn find<'a>(blocks: &'a [Self], reference: &Value) -> Result<&'a Self> {
        super::names::find("block", blocks, |block| (block.id, &block.name), reference)
    }

    /// The id of the block that has `color`. If none does, a plain one is added, named after it.
    pub(super) fn of_color(
        blocks: &mut Vec<Self>,
        color: Color,
    ) -> std::result::Result<u16, String> {
        let name = color.to_string();
        if let Some(block) = blocks
            .iter()
            .find(|block| block.name == name || block.color == color && block.id != AIR)
        {
            return Ok(block.id);
        }
        if blocks.len() == limits::BLOCKS {
            return Err(format!(
                "each of its colours needs a block, and the limit is {}",
                limits::BLOCKS
            ));
        }
        let id = super::names::spare_id(blocks.iter().map(|block| block.id));
        let block = Self {
            id,
            name,
            color,
            opacity: Opacity::Opaque,
            light: 0,
            solid: true,
            cost: Vec::new(),
            drops: Vec::new(),
            handling: Handling::default(),
            properties: Properties::default(),
        };
        blocks.insert(blocks.partition_point(|block| block.id < id), block);
        Ok(id)
    }

    fn read(table: &mut Table, names: &mut Names) -> Result<Self> {
        let (id, name) = names.declare(table, u16::MAX)?;
        let opacities = [
            ("opaque", Opacity::Opaque),
            ("translucent", Opacity::Translucent),
            ("clear", Opacity::Clear),
        ];
        let block = Self {
            id,
            name,
            color: table.optional("color", Color::read)?.unwrap_or(Color::GREY),
            opacity: table.choice("opacity", &opacities)?,
            light: table.number("light", 0, 0..=MAX_LIGHT)?,
            solid: table.boolean("solid", true)?,
            cost: read_items(table, "cost")?,
            drops: read_items(table, "drops")?,
            handling: Handling::read(table)?,
            properties: Properties::read(table)?,
        };
        match block.broken_convention() {
            Some((key, message)) => Err(table.error(key, message)),
            None => Ok(block),
        }
    }

    /// The sky and the sea take no storage, which holds only while air and water behave as such.
    fn broken_convention(&self) -> Option<(&'static str, &'static str)> {
        let (is_air, is_water) = (self.name == "air", self.name == "water");
        if is_air != (self.id == AIR) {
            Some(("id", "id 0 belongs to the block named \"air\""))
        } else if is_air && self.opacity != Opacity::Clear {
            Some(("opacity", "air must be \"clear\""))
        } else if is_water && self.opacity != Opacity::Translucent {
            Some(("opacity", "water must be \"translucent\""))
        } else if (is_air || is_water) && self.light != 0 {
            Some(("light", "air and water cannot emit light"))
        } else if (is_air || is_water) && self.solid {
            Some(("solid", "air and water must have `solid = false`"))
        } else {
            None
        }
    }
}

/// Reads `{ item = amount, ... }`, in order of item.
fn read_items(table: &mut Table, key: &'static str) -> Result<Vec<ItemStack>> {
    let Some(value) = table.get(key) else {
        return Ok(Vec::new());
    };
    let entries = value
        .entries()
        .map_err(|_| value.must_be("items, such as { wood = 2 }"))?;
    if entries.len() > limits::ITEM_KINDS {
        let (count, limit) = (entries.len(), limits::ITEM_KINDS);
        return Err(value.error(format!("has {count} items; the limit is {limit}")));
    }
    let mut stacks: Vec<ItemStack> = Vec::new();
    for (item, amount) in entries {
        let item = amount.check_name(item)?;
        if stacks.iter().any(|stack| stack.item == item) {
            return Err(amount.error("this item is listed twice"));
        }
        stacks.push(ItemStack {
            item,
            amount: amount.number(1..=MAX_STACK)?,
        });
    }
    stacks.sort_by(|a, b| a.item.cmp(&b.item));
    Ok(stacks)
}

fn write_items<S: Serializer>(
    stacks: &[ItemStack],
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_map(stacks.iter().map(|stack| (&stack.item, stack.amount)))
}
