//! Caves: networks of tunnels and chambers, each at its own depths.

use serde::Serialize;

use super::known::{Known, read_new_name, unless_discarded};
use super::{Interval, Resource, ResourceType, Result, Table, Value, limits};

/// One network of tunnels.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Cave {
    /// What the rest of the definition calls it.
    pub name: String,
    /// How far below the surface the floors of its junctions lie.
    pub depth: Interval<i16>,
    /// The ids of the biomes that it lies under. With none, it lies under all land.
    pub biomes: Vec<u16>,
    /// Cells from one junction to the next.
    pub spacing: f64,
    /// Cells from wall to wall of a tunnel.
    pub width: Interval<f64>,
    /// Voxels from floor to roof in the middle of a tunnel.
    pub height: Interval<f64>,
    /// From 0, straight, to 1.
    pub winding: f64,
    /// The share of the spare tunnels that are cut, beyond those that join the network up.
    pub loops: f64,
    /// The share of junctions that open a tunnel to a hillside.
    pub mouths: f64,
    /// The share of junctions that open a tunnel to the network before this one.
    pub ramps: f64,
    /// The share of junctions that are chambers.
    pub chambers: f64,
    /// Cells from a chamber's middle to its wall.
    pub chamber_radius: Interval<f64>,
    /// The share of chambers that hold a pool.
    pub pools: f64,
    /// The block of its floors, if it has its own.
    pub ground: Option<u16>,
    /// The block of its walls and roofs, if it has its own.
    pub walls: Option<u16>,
    /// What stands on its floors.
    pub resources: Vec<FloorSpawn>,
}

/// A resource's presence on the floors of one [`Cave`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FloorSpawn {
    /// The resource's id.
    pub resource: u16,
    /// The chance that a cell of dry floor holds one, if there is room.
    pub spawn_chance: f64,
}

impl Cave {
    pub(super) fn read_all(file: &mut Table, known: &Known) -> Result<Vec<Self>> {
        let mut names = Vec::new();
        let caves = file.tables("caves", limits::CAVES, |table| {
            let name = read_new_name(table, "cave", &mut names)?;
            let biomes = known.read_biomes(table)?;
            let cave = Self::read(table, name, known)?;
            Ok(biomes.map(|biomes| Self { biomes, ..cave }))
        })?;
        Ok(caves.into_iter().flatten().collect())
    }

    fn read(table: &mut Table, name: String, known: &Known) -> Result<Self> {
        let share = || 0.0..=1.0;
        let cave = Self {
            name,
            depth: table.interval("depth", [14, 24], 8..=limits::CAVE_DEPTH)?,
            biomes: Vec::new(),
            spacing: table.number("spacing", 48.0, 24.0..=128.0)?,
            width: table.interval("width", [3.0, 5.0], 3.0..=12.0)?,
            height: table.interval("height", [5.0, 7.0], 4.0..=16.0)?,
            winding: table.number("winding", 0.6, share())?,
            loops: table.number("loops", 0.1, share())?,
            mouths: table.number("mouths", 0.25, share())?,
            ramps: table.number("ramps", 0.25, share())?,
            chambers: table.number("chambers", 0.3, share())?,
            chamber_radius: table.interval("chamber_radius", [5.0, 9.0], 4.0..=24.0)?,
            pools: table.number("pools", 0.4, share())?,
            ground: known.read_rock(table, "ground")?,
            walls: known.read_rock(table, "walls")?,
            resources: known.read_spawns(table)?,
        };
        table.refuse_unknown_keys()?;
        let needed = 3.0 * cave.chamber_radius.max;
        if cave.chambers > 0.0 && cave.spacing < needed - 3.0 {
            let message = format!(
                "chambers this wide leave no room for tunnels; make `spacing` at least {needed}"
            );
            return Err(table.error("chamber_radius", message));
        }
        Ok(cave)
    }
}

impl Known<'_> {
    fn read_spawns(&self, cave: &mut Table) -> Result<Vec<FloorSpawn>> {
        let spawns = cave.tables("resources", limits::FLOOR_SPAWNS, |table| {
            let reference = table.required("resource")?;
            let resource = unless_discarded(&reference, self.floor_resource(&reference))?;
            let spawn_chance = table.number("spawn_chance", 0.01, 0.0..=0.25)?;
            Ok(resource.map(|resource| FloorSpawn {
                resource,
                spawn_chance,
            }))
        })?;
        Ok(spawns.into_iter().flatten().collect())
    }

    fn floor_resource(&self, reference: &Value) -> Result<u16> {
        let resource = Resource::find(self.resources, reference)?;
        match resource.kind {
            ResourceType::Structure => Err(reference.error("a structure cannot stand in a cave")),
            _ => Ok(resource.id),
        }
    }
}
