//! The catalog as plain rows, field for field as `world_gen_params` stores it.
//!
//! Table columns can never be added, so these structs will not grow. New facts go in `properties`.

use hexfall_hex::HexCoordinates;
use hexfall_light::{Opacity, Optics};

/// A block's id.
pub type BlockId = u16;

/// The id of `air`, in every world.
pub const AIR: BlockId = 0;

/// All that is needed to work out a world's voxels, draw them and predict its rules.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CatalogRows {
    /// The elevation of the sea's surface.
    pub sea_level: i16,
    /// Every block.
    pub blocks: Vec<BlockRow>,
    /// Every biome.
    pub biomes: Vec<BiomeRow>,
    /// Every kind of resource and structure.
    pub resources: Vec<ResourceRow>,
    /// What players may do.
    pub rules: RulesRow,
}

/// A kind of voxel.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase")
)]
pub struct BlockRow {
    /// What edits and shapes call it.
    pub id: BlockId,
    /// What reducers call it.
    pub name: String,
    /// Its colour, as `0xRRGGBB`.
    pub color: u32,
    /// 0 clear, 1 translucent, 2 opaque.
    pub opacity: u8,
    /// The light that it emits, 0-15.
    pub light: u8,
    /// Whether it stops a player.
    pub solid: bool,
    /// What placing it takes, and digging it up again returns. If empty, players cannot place it.
    pub cost: Vec<ItemStack>,
    /// What digging a natural voxel of it gives.
    pub drops: Vec<ItemStack>,
    /// Values for a game's own code.
    pub properties: Vec<Property>,
}

/// A kind of country.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase")
)]
pub struct BiomeRow {
    /// What cells call it.
    pub id: u16,
    /// What players see it called.
    pub name: String,
    /// Its colour, as `0xRRGGBB`.
    pub color: u32,
    /// Its ground from the top down. A column skips the strata that do not apply to it.
    pub strata: Vec<StratumRow>,
    /// The block below all strata.
    pub base_block: BlockId,
    /// Values for a game's own code, and `hexfall:snow`, which is `true` where snow falls.
    pub properties: Vec<Property>,
}

/// One band of ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase")
)]
pub struct StratumRow {
    /// What it is made of.
    pub block: BlockId,
    /// Its thickness in voxels.
    pub depth: u16,
    /// The lowest `elevation` of a column that has it.
    pub min_elevation: i16,
    /// The highest `elevation` of a column that has it.
    pub max_elevation: i16,
    /// Whether dry columns have it.
    pub dry: bool,
    /// Whether columns under water have it.
    pub wet: bool,
}

/// A kind of resource or structure.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase")
)]
pub struct ResourceRow {
    /// What placed resources call it.
    pub id: u16,
    /// What players see it called.
    pub name: String,
    /// `tree`, `rock`, `ore_deposit`, `plant` or `structure`.
    pub resource_type: String,
    /// The item that each harvested unit gives.
    pub item: String,
    /// How long after depletion it returns, if it ever does.
    pub respawn_seconds: Option<u32>,
    /// The cells that it takes when it faces East.
    pub footprint: Vec<CellOffset>,
    /// The cells on which nobody may build when it faces East.
    pub perimeter: Vec<CellOffset>,
    /// Its voxels when it faces East.
    pub shape: Vec<ShapeVoxel>,
    /// Values for a game's own code.
    pub properties: Vec<Property>,
}

/// An axial step from a resource's origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase")
)]
pub struct CellOffset {
    /// Along axial x.
    pub x: i8,
    /// Along axial z.
    pub z: i8,
}

/// One voxel of a shape, measured from the resource's origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase")
)]
pub struct ShapeVoxel {
    /// Along axial x.
    pub x: i8,
    /// Upward.
    pub y: i8,
    /// Along axial z.
    pub z: i8,
    /// What it is made of.
    pub block: BlockId,
}

/// The rules that a client needs in order to predict the server.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase")
)]
pub struct RulesRow {
    /// How far a player harvests, digs and builds, in cells and in voxels.
    pub reach: u32,
    /// How many voxels a player climbs in one step.
    pub step_height: u32,
    /// Cells that a player may move in a second.
    pub speed: f64,
    /// Units that a player harvests in one call.
    pub harvest_per_call: u32,
    /// Harvests, digs, placements and crafts that a player may make in a second.
    pub actions_per_second: f64,
    /// How many chunks are generated on each side of a player's own.
    pub view_radius: u32,
    /// Values for a game's own code, and the newer keys of the rules, such as `hexfall:flowing_water`.
    pub properties: Vec<Property>,
}

/// Some number of one item.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase")
)]
pub struct ItemStack {
    /// The item's name.
    pub item: String,
    /// How many.
    pub amount: u32,
}

/// A free-form value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase")
)]
pub struct Property {
    /// Its name.
    pub key: String,
    /// Text as it is, and anything else in TOML notation.
    pub value: String,
}

impl BlockRow {
    /// What the block does to light. An opacity from a later version counts as opaque.
    #[inline]
    pub fn optics(&self) -> Optics {
        let opacity = match self.opacity {
            0 => Opacity::Clear,
            1 => Opacity::Translucent,
            _ => Opacity::Opaque,
        };
        Optics::new(opacity, self.light)
    }

    /// Red, green and blue.
    pub fn rgb(&self) -> [u8; 3] {
        rgb(self.color)
    }

    /// The value of the property named `key`.
    pub fn property(&self, key: &str) -> Option<&str> {
        property(&self.properties, key)
    }

    /// Whether its `look` is this one, in any letter case.
    pub fn has_look(&self, look: &str) -> bool {
        (self.property("look")).is_some_and(|own| own.eq_ignore_ascii_case(look))
    }
}

impl BiomeRow {
    /// The value of the property named `key`.
    pub fn property(&self, key: &str) -> Option<&str> {
        property(&self.properties, key)
    }

    /// Red, green and blue.
    pub fn rgb(&self) -> [u8; 3] {
        rgb(self.color)
    }

    /// The block at `y` in the ground of a column of this biome.
    #[inline]
    pub(crate) fn ground_block(&self, elevation: i16, is_wet: bool, y: i32) -> BlockId {
        let mut floor = i32::from(elevation);
        for stratum in &self.strata {
            let suits = if is_wet { stratum.wet } else { stratum.dry };
            if suits && (stratum.min_elevation..=stratum.max_elevation).contains(&elevation) {
                floor = floor.saturating_sub(stratum.depth.into());
                if y >= floor {
                    return stratum.block;
                }
            }
        }
        self.base_block
    }
}

impl ResourceRow {
    /// The value of the property named `key`.
    pub fn property(&self, key: &str) -> Option<&str> {
        property(&self.properties, key)
    }

    /// Whether it is a building, which cannot be harvested but can be dug.
    pub fn is_structure(&self) -> bool {
        self.resource_type == "structure"
    }
}

impl CellOffset {
    /// The same step as axial coordinates.
    pub fn to_hex(self) -> HexCoordinates {
        HexCoordinates::new(self.x.into(), self.z.into())
    }
}

impl ShapeVoxel {
    /// The step from the origin's cell to this voxel's.
    pub fn offset(self) -> HexCoordinates {
        HexCoordinates::new(self.x.into(), self.z.into())
    }
}

fn property<'a>(properties: &'a [Property], key: &str) -> Option<&'a str> {
    let property = properties.iter().find(|property| property.key == key);
    property.map(|property| property.value.as_str())
}

fn rgb(color: u32) -> [u8; 3] {
    let [_, red, green, blue] = color.to_be_bytes();
    [red, green, blue]
}
