//! Places: what an author puts at a spot.

use hexfall_hex::HexCoordinates;
use serde::{Serialize, Serializer};

use super::error::{alternatives, printable};
use super::known::{Known, read_new_name};
use super::offsets::read_offset;
use super::zones::read_spot;
use super::{Result, Table, Value, limits};

/// How a definition spells each facing, in the order of the directions.
pub const FACINGS: [(&str, u8); 6] = [
    ("east", 0),
    ("north_east", 1),
    ("north_west", 2),
    ("west", 3),
    ("south_west", 4),
    ("south_east", 5),
];

/// A named spot, and what stands there.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// What maps and the rest of the definition call it.
    pub name: String,
    /// `[x, z]` across the world, each 0 to 1.
    pub at: [f64; 2],
    /// The block of its lanes.
    pub block: u16,
    /// What stands there.
    pub structures: Vec<Building>,
}

/// One structure of a [`Place`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Building {
    /// The structure's id.
    pub structure: u16,
    /// Its origin, from the place's middle. With none, the generator finds it room.
    #[serde(serialize_with = "write_offset")]
    pub offset: Option<HexCoordinates>,
    /// How far it is turned from East, 0 to 5. With none, it faces the middle or its lane.
    #[serde(serialize_with = "write_facing")]
    pub facing: Option<u8>,
}

impl Place {
    pub(super) fn read_all(file: &mut Table, known: &Known) -> Result<Vec<Self>> {
        let mut names = Vec::new();
        file.tables("places", limits::PLACES, |table| {
            let name = read_new_name(table, "place", &mut names)?;
            let at = read_spot(&table.required("at")?)?;
            let facing = read_facing(table)?;
            let middle = table.optional("structure", |reference| known.structure(reference))?;
            if facing.is_some() && middle.is_none() {
                return Err(table.missing(
                    "structure",
                    "`facing` turns this; those in `structures` each have their own",
                ));
            }
            let offset = Some(HexCoordinates::ORIGIN);
            let mut structures = Vec::from_iter(middle.map(|structure| Building {
                structure,
                offset,
                facing,
            }));
            for value in table.list("structures", usize::from(limits::GROUP) - structures.len())? {
                structures.push(Building::read(&value, known)?);
            }
            Ok(Self {
                name,
                at,
                block: known.read_paving(table)?,
                structures,
            })
        })
    }

    /// The name of the place that `reference` means.
    pub(super) fn resolve(places: &[Self], reference: &Value) -> Result<String> {
        let names = Vec::from_iter(places.iter().map(|place| place.name.as_str()));
        let name = reference.name()?;
        if !names.contains(&name.as_str()) {
            let advice = if names.is_empty() {
                "add it to `places`".to_owned()
            } else {
                alternatives(&name, &names)
            };
            return Err(reference.error(format!(
                "no place is named \"{}\"; {advice}",
                printable(&name)
            )));
        }
        Ok(name)
    }
}

impl Building {
    fn read(value: &Value, known: &Known) -> Result<Self> {
        if !value.is_table() {
            return Ok(Self {
                structure: known.structure(value)?,
                offset: None,
                facing: None,
            });
        }
        value.table(|table| {
            Ok(Self {
                structure: known.structure(&table.required("structure")?)?,
                offset: table
                    .optional("offset", |offset| read_offset(offset, limits::GROUP_REACH))?,
                facing: read_facing(table)?,
            })
        })
    }
}

pub(super) fn read_facing(table: &mut Table) -> Result<Option<u8>> {
    table.optional("facing", |facing| facing.choice(&FACINGS))
}

fn write_offset<S: Serializer>(
    offset: &Option<HexCoordinates>,
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    offset
        .map(|offset| [offset.x, offset.z])
        .serialize(serializer)
}

pub(super) fn write_facing<S: Serializer>(
    facing: &Option<u8>,
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    facing
        .map(|facing| FACINGS[usize::from(facing)].0)
        .serialize(serializer)
}
