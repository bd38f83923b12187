//! The blocks, biomes, shapes and rules of one world.

mod check;
#[cfg(feature = "worldgen")]
mod from_definition;
pub(crate) mod interaction;
pub(crate) mod rows;

use hexfall_hex::{CellIndex, HexCoordinates};
use hexfall_light::Optics;
use hexfall_terrain::{Fitting, Terrain, limits};

pub use check::CatalogError;
use rows::{AIR, BiomeRow, BlockId, BlockRow, CatalogRows, ResourceRow, RulesRow};

use crate::WorldError;
use crate::controller::gait::Gait;
use crate::shape::Shape;

/// How many names a refusal of an unknown one lists.
const LISTED_NAMES: usize = 12;

/// How many cells a footprint, perimeter or shape can reach from its origin.
pub(crate) const MAX_SHAPE_REACH: u32 = limits::PLACED_REACH.unsigned_abs();

/// The property of the rules that is `true` where water flows.
const FLOWING_WATER: &str = "hexfall:flowing_water";

/// The property of a biome that is `true` where snow falls.
const SNOW: &str = "hexfall:snow";

/// The part of a definition that turns terrain and resources into voxels.
///
/// A server makes it from the definition. A client makes the same catalog from the typed columns
/// of `world_gen_params`, and so keeps working when definitions gain keys.
#[derive(Clone, Debug)]
pub struct Catalog {
    rows: CatalogRows,
    water: BlockId,
    /// One for each of `rows.resources`.
    shapes: Vec<Shape>,
    reach: u32,
    water_flows: bool,
    gait: Gait,
    has_glowing_strata: bool,
    /// One for each of `rows.blocks`.
    fittings: Vec<Option<Fitting>>,
}

impl Catalog {
    /// The catalog that `rows` describe, in any order.
    ///
    /// # Errors
    ///
    /// If an id is listed twice or unknown, a shape is too wide, or air, water or ground is not as
    /// every definition has it.
    pub fn new(rows: CatalogRows) -> Result<Self, CatalogError> {
        let catalog = Self::assemble(rows);
        check::check(&catalog)?;
        Ok(catalog)
    }

    fn assemble(mut rows: CatalogRows) -> Self {
        rows.blocks.sort_by_key(|block| block.id);
        rows.biomes.sort_by_key(|biome| biome.id);
        rows.resources.sort_by_key(|kind| kind.id);
        let water = rows.blocks.iter().find(|block| block.name == "water");
        let shapes: Vec<_> = rows.resources.iter().map(Shape::new).collect();
        let cells = rows
            .resources
            .iter()
            .flat_map(|kind| kind.perimeter.iter().chain(&kind.footprint));
        let reaches = cells
            .map(|cell| cell.to_hex().distance_to(HexCoordinates::ORIGIN))
            .chain(shapes.iter().map(|shape| shape.reach));
        let glows = |id| {
            rows.blocks
                .iter()
                .any(|block| block.id == id && block.light > 0)
        };
        let mut strata = rows.biomes.iter().flat_map(|biome| &biome.strata);
        let mut rules = rows.rules.properties.iter();
        Self {
            fittings: rows.blocks.iter().map(BlockRow::fitting).collect(),
            has_glowing_strata: strata.any(|stratum| glows(stratum.block)),
            water_flows: rules.any(|rule| rule.key == FLOWING_WATER && rule.value == "true"),
            gait: Gait::new(&rows.rules),
            water: water.map_or(AIR, |block| block.id),
            reach: reaches.max().unwrap_or(0),
            shapes,
            rows,
        }
    }

    /// Everything in the catalog, each list in order of id.
    pub fn rows(&self) -> &CatalogRows {
        &self.rows
    }

    /// The block with this id.
    #[inline]
    pub fn block(&self, id: BlockId) -> Option<&BlockRow> {
        let blocks = &self.rows.blocks;
        position(blocks, id, |block| block.id).map(|index| &blocks[index])
    }

    /// How the block with this id stands, if it is a door or a ladder.
    #[inline]
    pub fn fitting(&self, id: BlockId) -> Option<Fitting> {
        self.fittings[position(&self.rows.blocks, id, |block| block.id)?]
    }

    /// The id of a block in a shape that is turned so many `steps`.
    pub(crate) fn turned(&self, id: BlockId, steps: u8) -> BlockId {
        (self.fitting(id)).map_or(id, |fitting| fitting.turned(steps).id())
    }

    /// The id that a block has whether it is open or shut.
    pub fn shut(&self, id: BlockId) -> BlockId {
        (self.fitting(id)).map_or(id, |fitting| fitting.with_open(false).id())
    }

    /// The blocks that a player can place, each once.
    pub fn placeable(&self) -> impl Iterator<Item = &BlockRow> {
        (self.rows.blocks.iter()).filter(|block| !block.cost.is_empty() && block.variant() == 0)
    }

    /// The block with this name.
    pub fn block_named(&self, name: &str) -> Option<&BlockRow> {
        self.rows.blocks.iter().find(|block| block.name == name)
    }

    /// The block that somebody asked for by name.
    ///
    /// # Errors
    ///
    /// If there is none. The message lists some of the names that there are.
    pub fn require_block(&self, name: &str) -> Result<&BlockRow, WorldError> {
        self.block_named(name).ok_or_else(|| {
            let firsts = self.rows.blocks.iter().filter(|block| block.variant() == 0);
            let (name, known) = unknown(name, firsts.map(|block| &block.name));
            WorldError::UnknownBlock { name, known }
        })
    }

    /// The kind of resource that somebody asked for by name.
    ///
    /// # Errors
    ///
    /// If there is none. The message lists some of the names that there are.
    pub fn require_resource(&self, name: &str) -> Result<&ResourceRow, WorldError> {
        let kinds = self.rows.resources.iter();
        let found = kinds.clone().find(|kind| kind.name == name);
        found
            .ok_or_else(|| WorldError::unknown_kind("resource", name, kinds.map(|kind| &kind.name)))
    }

    /// The biome with this id.
    #[inline]
    pub fn biome(&self, id: u16) -> Option<&BiomeRow> {
        let biomes = &self.rows.biomes;
        position(biomes, id, |biome| biome.id).map(|index| &biomes[index])
    }

    /// The kind of resource with this id.
    pub fn resource(&self, id: u16) -> Option<&ResourceRow> {
        self.resource_and_shape(id).map(|(kind, _)| kind)
    }

    /// What players may do.
    pub fn rules(&self) -> &RulesRow {
        &self.rows.rules
    }

    /// The id of the block that fills seas, lakes and rivers.
    #[inline]
    pub fn water(&self) -> BlockId {
        self.water
    }

    /// Whether water runs into what is dug beside or under it.
    pub fn water_flows(&self) -> bool {
        self.water_flows
    }

    /// Whether snow falls on a cell, and not rain.
    pub fn is_snowy(&self, terrain: &Terrain, cell: CellIndex) -> bool {
        let biome = terrain
            .biome_id
            .get(cell.get())
            .and_then(|&id| self.biome(id));
        biome.is_some_and(|biome| biome.property(SNOW) == Some("true"))
    }

    pub(crate) fn gait(&self) -> Gait {
        self.gait
    }

    pub(crate) fn has_glowing_strata(&self) -> bool {
        self.has_glowing_strata
    }

    /// What a block does to light. One that is not in the catalog is opaque.
    #[inline]
    pub fn optics(&self, id: BlockId) -> Optics {
        self.block(id).map_or(Optics::ROCK, BlockRow::optics)
    }

    /// Whether a block stops a player. One that is not in the catalog does.
    pub fn is_solid(&self, id: BlockId) -> bool {
        self.block(id).is_none_or(|block| block.solid)
    }

    #[inline]
    pub(crate) fn resource_and_shape(&self, id: u16) -> Option<(&ResourceRow, &Shape)> {
        let index = position(&self.rows.resources, id, |kind| kind.id)?;
        Some((&self.rows.resources[index], &self.shapes[index]))
    }

    /// How far the widest shape, footprint or perimeter reaches from its origin.
    pub(crate) fn widest_reach(&self) -> u32 {
        self.reach
    }
}

/// Where `id` is in `rows`, which are sorted. Ids mostly count up from 0, so that is tried first.
#[inline]
fn position<T>(rows: &[T], id: u16, id_of: impl Fn(&T) -> u16) -> Option<usize> {
    match rows.get(usize::from(id)) {
        Some(row) if id_of(row) == id => Some(id.into()),
        _ => rows.binary_search_by_key(&id, id_of).ok(),
    }
}

impl WorldError {
    /// The error for a `name` that is none of the `known` kinds of `what`.
    pub fn unknown_kind<'a>(
        what: &'static str,
        name: &str,
        known: impl Iterator<Item = &'a String>,
    ) -> Self {
        let (name, known) = unknown(name, known);
        Self::UnknownKind { what, name, known }
    }
}

/// A wrong name and the right ones, each cut to a length that suits a message.
fn unknown<'a>(name: &str, mut known: impl Iterator<Item = &'a String>) -> (String, String) {
    let mut listed = Vec::from_iter(known.by_ref().take(LISTED_NAMES).map(String::as_str));
    listed.extend(known.next().map(|_| "…"));
    (
        name.chars().take(limits::NAME_LENGTH).collect(),
        listed.join(", "),
    )
}
