//! Resources and structures: what stands on the ground, and where.

use hexfall_hex::HexCoordinates;
use serde::{Serialize, Serializer};

use super::limits::{self, ELEVATION_SPAN};
use super::offsets::{read_footprint, read_perimeter, steps_from_origin, write_offsets};
use super::shape::{Extent, Workshop};
use super::{
    BiomeSpawn, Interaction, Interval, Model, Names, Properties, Result, Shape, Shelf, Table,
    Value, spawn,
};

const MAX_AMOUNT: u32 = 1_000_000;
const SECONDS_IN_A_YEAR: u32 = 365 * 24 * 3600;
const NEVER: &str = "never";

/// A kind of thing that stands in the world.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Resource {
    /// What placed resources store.
    pub id: u16,
    /// What players see it called.
    pub name: String,
    /// Its `type`.
    #[serde(rename = "type")]
    pub kind: ResourceType,
    /// Resources with one clump id share a noise field, and so appear together.
    pub clump_id: u16,
    /// Whether it stands on dry cells.
    pub spawns_on_land: bool,
    /// On land, the allowed `elevation - sea_level`.
    pub land_elevation_range: Interval<i16>,
    /// Whether it stands in wet cells.
    pub spawns_in_water: bool,
    /// In water, the allowed depth.
    pub water_depth_range: Interval<i16>,
    /// Whether it stands on a cell with a neighbour more than 2 higher or lower.
    pub spawns_on_uneven: bool,
    /// Whether its whole footprint must be level with its origin.
    pub requires_flat_area: bool,
    /// How much higher or lower than the origin still counts as level.
    pub flat_tolerance: u16,
    /// The cells that it takes when it faces East. They include the origin.
    #[serde(serialize_with = "write_offsets")]
    pub footprint: Vec<HexCoordinates>,
    /// Cells round it that no footprint and no player's building may take.
    #[serde(serialize_with = "write_offsets")]
    pub perimeter: Vec<HexCoordinates>,
    /// The units that one holds when full. A structure holds 0.
    pub amount: Interval<u32>,
    /// How long after depletion it returns, if it ever does.
    #[serde(serialize_with = "write_respawn")]
    pub respawn_seconds: Option<u32>,
    /// The item that each harvested unit gives.
    pub item: String,
    /// What harvesting it takes.
    #[serde(flatten)]
    pub interaction: Interaction,
    /// Its voxels.
    pub shape: Shape,
    /// What a browser draws in their place.
    #[serde(flatten)]
    pub model: Option<Model>,
    /// The biomes where it appears, in order of biome id.
    pub spawns: Vec<BiomeSpawn>,
    /// Values for a game's own code.
    pub properties: Properties,
}

/// What sort of thing a resource is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ResourceType {
    /// Grass, flowers, reeds and the like.
    Plant,
    /// A tree.
    Tree,
    /// A boulder.
    Rock,
    /// Ore or crystal.
    OreDeposit,
    /// A building. It outranks every other type, and cannot be harvested.
    Structure,
}

impl ResourceType {
    const ALL: [Self; 5] = [
        Self::Plant,
        Self::Tree,
        Self::Rock,
        Self::OreDeposit,
        Self::Structure,
    ];

    /// The type as a definition spells it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Plant => "plant",
            Self::Tree => "tree",
            Self::Rock => "rock",
            Self::OreDeposit => "ore_deposit",
            Self::Structure => "structure",
        }
    }
}

impl Resource {
    pub(super) fn read_all(
        file: &mut Table,
        biomes: &Names,
        workshop: &mut Workshop,
        shelf: &mut Shelf,
    ) -> Result<Vec<Self>> {
        let mut names = Names::new("resource");

        let mut crowding = spawn::Crowding::default();
        let mut resources = file.tables("resources", limits::RESOURCES, |table| {
            let mut resource = Self::read(table, &mut names, biomes, workshop)?;
            resource.model = Model::read(table, shelf)?;
            resource.check_for_contradictions(table)?;
            let cells = resource.footprint.len() + resource.perimeter.len();
            (workshop.write(cells * "[0, 0]".len()))
                .map_err(|fault| table.error("footprint", fault))?;
            crowding
                .add(&resource, biomes)
                .map_err(|message| table.error("spawns", message))?;
            Ok(resource)
        })?;
        resources.sort_by_key(|resource| resource.id);
        Ok(resources)
    }

    /// The resource that `reference` means.
    pub(super) fn find<'a>(resources: &'a [Self], reference: &Value) -> Result<&'a Self> {
        super::names::find(
            "resource",
            resources,
            |resource| (resource.id, &resource.name),
            reference,
        )
    }

    pub(super) fn read(
        table: &mut Table,
        names: &mut Names,
        biomes: &Names,
        workshop: &mut Workshop,
    ) -> Result<Self> {
        let (id, name) = names.declare(table, u16::MAX)?;
        let kind = table.choice("type", &ResourceType::ALL.map(|kind| (kind.name(), kind)))?;
        let is_structure = kind == ResourceType::Structure;
        let reach = Extent::of(is_structure).reach;
        let footprint = read_footprint(table, reach)?;
        let span = ELEVATION_SPAN;
        Ok(Self {
            id,
            kind,
            clump_id: table.number("clump_id", id, 0..=u16::MAX)?,
            spawns_on_land: table.boolean("spawns_on_land", true)?,
            land_elevation_range: table.interval(
                "land_elevation_range",
                [-span, span],
                -span..=span,
            )?,
            spawns_in_water: table.boolean("spawns_in_water", false)?,
            water_depth_range: table.interval("water_depth_range", [1, span], 1..=span)?,
            spawns_on_uneven: table.boolean("spawns_on_uneven", false)?,
            requires_flat_area: table.boolean("requires_flat_area", false)?,
            flat_tolerance: table.number("flat_tolerance", 0, 0..=16)?,
            perimeter: read_perimeter(table, &footprint, reach)?,
            footprint,
            amount: table.interval("amount", [u32::from(!is_structure); 2], 0..=MAX_AMOUNT)?,
            respawn_seconds: table.optional("respawn_seconds", read_respawn)?.flatten(),
            item: table
                .optional("item", Value::name)?
                .unwrap_or_else(|| name.clone()),
            shape: Shape::read(table, workshop, is_structure)?,
            model: None,
            spawns: BiomeSpawn::read_all(table, biomes)?,
            interaction: Interaction::read(table)?,
            properties: Properties::read(table)?,
            name,
        })
    }

    fn check_for_contradictions(&self, table: &Table) -> Result<()> {
        table.refuse_unknown_keys()?;
        let is_structure = self.kind == ResourceType::Structure;
        if is_structure && self.amount.max > 0 {
            Err(table.error(
                "amount",
                "a structure cannot be harvested, so its amount must be 0",
            ))
        } else if !is_structure && self.amount.min == 0 {
            Err(table.error("amount", "must be at least 1, except for a structure"))
        } else if !self.spawns_on_land && !self.spawns_in_water {
            Err(table.error("spawns_on_land", "this or `spawns_in_water` must be true"))
        } else if !self.spawns.is_empty() && !self.fits(Extent::SPAWNED) {
            let Extent {
                reach,
                height,
                voxels,
            } = Extent::SPAWNED;
            Err(table.error("spawns", format!(
                "what spawns by chance may reach {reach} cells sideways, stand {height} voxels high \
                 and have {voxels} of them. Put a larger structure in `places` or `settlements`"
            )))
        } else {
            Ok(())
        }
    }

    pub(super) fn fits(&self, extent: Extent) -> bool {
        let voxels = self.shape.voxels();
        let mut cells = voxels
            .iter()
            .map(|voxel| &voxel.offset)
            .chain(&self.footprint)
            .chain(&self.perimeter);
        cells.all(|&cell| steps_from_origin(cell) <= extent.reach as u32)
            && voxels.last().is_none_or(|top| top.y < extent.height)
            && voxels.len() <= extent.voxels
    }
}

fn read_respawn(value: &Value) -> Result<Option<u32>> {
    if value.choice(&[(NEVER, ())]).is_ok() {
        return Ok(None);
    }
    value.number(1..=SECONDS_IN_A_YEAR).map(Some).map_err(|_| {
        value.must_be(format!(
            "a whole number from 1 to {SECONDS_IN_A_YEAR}, or \"{NEVER}\""
        ))
    })
}

fn write_respawn<S: Serializer>(
    seconds: &Option<u32>,
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    match seconds {
        Some(seconds) => serializer.serialize_u32(*seconds),
        None => serializer.serialize_str(NEVER),
    }
}
