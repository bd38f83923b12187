//! Blocks: what voxels are made of.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::{
    Color, Form, Interaction, Model, Names, Properties, Result, Shelf, Table, Texture, Value, art,
    limits,
};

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
    /// Its colour in full light, which with a texture is the mean of its top.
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
    /// Whether it is a door or a ladder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub form: Option<Form>,
    /// Which of the ways to stand it is, if it has a form. The text has only the first, 0.
    #[serde(skip)]
    pub variant: u8,
    /// How many kinds of item it holds. With any, it is a container.
    #[serde(skip_serializing_if = "is_none")]
    pub slots: u8,
    /// What digging it takes.
    #[serde(flatten)]
    pub interaction: Interaction,
    /// The pictures on its faces.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub texture: Option<Texture>,
    /// What is drawn in its place.
    #[serde(flatten)]
    pub model: Option<Model>,
    /// The hash of its picture in the hotbar.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub icon: Option<String>,
    /// What it sounds like, if that is not to be guessed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub material: Option<String>,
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
    pub(super) fn read_all(
        file: &mut Table,
        shelf: &mut Shelf,
        sounds: &BTreeMap<String, String>,
    ) -> Result<Vec<Self>> {
        let mut names = Names::new("block");
        let mut blocks = file.tables("blocks", limits::BLOCKS, |table| {
            Self::read(table, &mut names, shelf, sounds)
        })?;
        let variants = blocks.iter().flat_map(Self::other_variants);
        blocks.extend(Vec::from_iter(variants.take(limits::BLOCKS)));
        blocks.sort_by_key(|block| (block.id, block.variant));
        if blocks.len() > limits::BLOCKS {
            let limit = limits::BLOCKS;
            let message =
                format!("with 24 for each door and 6 for each ladder, the limit is {limit}");
            return Err(file.error("blocks", message));
        }
        if let Some([taken, fitted]) = blocks.windows(2).find(|pair| pair[0].id == pair[1].id) {
            let (first, count) = (
                fitted.id - u16::from(fitted.variant),
                fitted.form.map_or(0, Form::variants),
            );
            let message = format!(
                "\"{}\" takes the {count} ids from {first} on, and \"{}\" has {}",
                fitted.name, taken.name, taken.id
            );
            return Err(file.error("blocks", message));
        }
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

    pub(super) fn write_all<S: Serializer>(
        blocks: &[Self],
        serializer: S,
    ) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(blocks.iter().filter(|block| block.variant == 0))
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
            .filter(|block| block.form.is_none() && block.slots == 0)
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
            form: None,
            variant: 0,
            slots: 0,
            interaction: Interaction::default(),
            texture: None,
            model: None,
            icon: None,
            material: None,
            properties: Properties::default(),
        };
        blocks.insert(blocks.partition_point(|block| block.id < id), block);
        Ok(id)
    }

    fn read(
        table: &mut Table,
        names: &mut Names,
        shelf: &mut Shelf,
        sounds: &BTreeMap<String, String>,
    ) -> Result<Self> {
        let (id, name) = names.declare(table, u16::MAX)?;
        let form = table.optional("form", |form| form.choice(&Form::ALL))?;
        names.widen(form.map_or(1, Form::variants));
        let mut opacities = [
            ("opaque", Opacity::Opaque),
            ("translucent", Opacity::Translucent),
            ("clear", Opacity::Clear),
        ];
        let is_ladder = form == Some(Form::Ladder);
        // The first is the default.
        opacities.rotate_right(is_ladder.into());
        let block = Self {
            id,
            name,
            form,
            variant: 0,
            slots: table.number("slots", 0, 0..=limits::SLOTS)?,
            color: table.optional("color", Color::read)?.unwrap_or(Color::GREY),
            opacity: table.choice("opacity", &opacities)?,
            light: table.number("light", 0, 0..=MAX_LIGHT)?,
            solid: table.boolean("solid", !is_ladder)?,
            cost: read_items(table, "cost")?,
            drops: read_items(table, "drops")?,
            interaction: Interaction::read(table)?,
            texture: Texture::read(table, shelf)?,
            model: Model::read(table, shelf)?,
            icon: art::read_icon(table, shelf)?,
            material: art::read_material(table, sounds)?,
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
        } else if (is_air || is_water) && (self.form.is_some() || self.slots > 0) {
            Some(("name", "air and water can have no `form` and no `slots`"))
        } else if (is_air || is_water) && self.texture.is_some() {
            Some(("texture", "air and water can have none"))
        } else if (is_air || is_water || self.form.is_some()) && self.model.is_some() {
            Some(("model", "air, water, a door and a ladder can have none"))
        } else if let Some(form) = self.form {
            if self.solid != (form == Form::Door) {
                Some(("solid", "a door is solid, and a ladder is not"))
            } else if self.slots > 0 {
                Some(("slots", "a door or a ladder holds nothing"))
            } else {
                let has_ids = self.id.checked_add(form.variants().into()).is_some();
                (!has_ids).then_some(("id", "a door takes 24 ids from this one on, and a ladder 6"))
            }
        } else {
            None
        }
    }
}

pub(super) fn is_none(slots: &u8) -> bool {
    *slots == 0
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
