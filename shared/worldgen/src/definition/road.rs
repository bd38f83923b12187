//! Roads, and the structures that their bridges are made of.

use serde::Serialize;

use super::known::{Known, unless_discarded};
use super::names::spare_id;
use super::shape::{Extent, Workshop};
use super::{
    Block, DefinitionError, Names, Place, Resource, ResourceType, Result, Table, Value, document,
    limits,
};

/// What a bridge's structures are called after their block, and the heights that each takes.
const BRIDGE_PARTS: [(&str, &str); 2] = [("deck", "-1"), ("parapet", "[-1, 0]")];
/// The characters of a block's name that leave room for the rest of a part's.
const LONGEST_MATERIAL: usize = limits::NAME_LENGTH - 16;
const ONE_CELL: Extent = Extent {
    reach: 0,
    ..Extent::SPAWNED
};

/// A road between two places.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Road {
    /// The name of the place at one end.
    pub from: String,
    /// The name of the place at the other.
    pub to: String,
    /// What it is like.
    #[serde(flatten)]
    pub style: RoadStyle,
}

/// What a road is like.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RoadStyle {
    /// In cells.
    pub width: u8,
    /// The block that it is paved with.
    pub block: u16,
    /// The block that its bridges are made of.
    pub bridge: u16,
    /// The structures of one cell each that make a bridge: its deck and its parapet.
    #[serde(skip)]
    pub(crate) bridge_parts: [u16; 2],
}

impl Road {
    pub(super) fn read_all(file: &mut Table, places: &[Place], known: &Known) -> Result<Vec<Self>> {
        file.tables("roads", limits::ROADS, |table| {
            let from = Place::resolve(places, &table.required("from")?)?;
            let to = Place::resolve(places, &table.required("to")?)?;
            if from == to {
                return Err(
                    table.error("to", "a road must end at another place than it starts from")
                );
            }
            Ok(Self {
                from,
                to,
                style: RoadStyle::read(table, known)?,
            })
        })
    }
}

impl RoadStyle {
    pub(super) fn read(table: &mut Table, known: &Known) -> Result<Self> {
        let block = known.read_paving(table)?;
        let read_bridge = |reference: &Value| {
            let found = Block::find(known.blocks, reference).and_then(|block| match block.solid {
                true => Ok(block.id),
                false => Err(reference.error(format!(
                    "a bridge must be solid, which \"{}\" is not",
                    block.name
                ))),
            });
            unless_discarded(reference, found)
        };
        let planks = known
            .blocks
            .iter()
            .find(|block| block.name == "planks" && block.solid);
        Ok(Self {
            width: table.number("width", 3, 1..=limits::ROAD_WIDTH)?,
            block,
            bridge: table
                .optional("bridge", read_bridge)?
                .flatten()
                .or(planks.map(|block| block.id))
                .unwrap_or(block),
            bridge_parts: [0; 2],
        })
    }

    /// Finds the parts of its bridges among `resources`, and adds those that are not there yet.
    pub(super) fn add_bridge(
        &mut self,
        resources: &mut Vec<Resource>,
        workshop: &mut Workshop,
    ) -> Result<()> {
        let block = workshop.blocks.iter().find(|block| block.id == self.bridge);
        let material = match block.filter(|block| block.name.chars().count() <= LONGEST_MATERIAL) {
            Some(block) => block.name.clone(),
            None => format!("block {}", self.bridge),
        };
        for (id, (part, heights)) in self.bridge_parts.iter_mut().zip(BRIDGE_PARTS) {
            let name = format!("{material} bridge {part}");
            let known = resources.iter().find(|resource| resource.name == name);
            *id = known.map_or_else(
                || spare_id(resources.iter().map(|kind| kind.id)),
                |known| known.id,
            );
            let text = format!(
                "id = {id}\nname = {}\ntype = 'structure'\nshape = [{{ block = {}, y = {heights} }}]",
                toml::Value::from(name.as_str()),
                self.bridge
            );
            match known {
                Some(known) if known.kind == ResourceType::Structure && known.fits(ONE_CELL) => {
                    continue;
                }
                Some(_) => {
                    return Err(DefinitionError::new(format!(
                        "\"{name}\" is what roads put on each cell of a bridge, so it must be a structure of one cell"
                    )));
                }
                None if resources.len() < limits::RESOURCES => {}
                None => {
                    return Err(DefinitionError::new(format!(
                        "roads need a structure named \"{name}\", and there is no room for it among the resources"
                    )));
                }
            }
            let (mut names, biomes) = (Names::new("resource"), Names::new("biome"));
            let part = Value::root(&document::parse(&text)?)
                .table(|table| Resource::read(table, &mut names, &biomes, workshop))?;
            resources.insert(resources.partition_point(|kind| kind.id < *id), part);
        }
        Ok(())
    }
}
