//! Settlements: places that the generator founds by itself.

use serde::{Serialize, Serializer};

use super::known::{Known, read_new_name, unless_discarded};
use super::{Interval, Result, RoadStyle, Table, Value, limits};

/// One kind of settlement.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Settlement {
    /// What the definition calls the kind.
    pub name: String,
    /// Cells from one to the next.
    pub spacing: f64,
    /// The ids of the biomes that they lie in. With none, they lie in any.
    pub biomes: Vec<u16>,
    /// The id of the structure in the middle of each.
    pub middle: Option<u16>,
    /// The ids that the other structures are drawn from. One that is listed twice is twice as common.
    pub structures: Vec<u16>,
    /// How many of those each has, if it has room.
    pub size: Interval<u8>,
    /// The share of those structures' own spawns that is kept.
    pub scattered: f64,
    /// The block of their squares and lanes.
    pub block: u16,
    /// What they are called. When these run out, names are made up.
    pub names: Vec<String>,
    /// The roads between them, if they have any.
    #[serde(serialize_with = "write_roads")]
    pub roads: Option<RoadStyle>,
}

impl Settlement {
    pub(super) fn read_all(file: &mut Table, known: &Known) -> Result<Vec<Self>> {
        let mut kinds = Vec::new();
        let settlements = file.tables("settlements", limits::SETTLEMENTS, |table| {
            let name = read_new_name(table, "settlement", &mut kinds)?;
            let structure =
                |reference: &Value| unless_discarded(reference, known.structure(reference));
            let listed = table.required("structures")?.list(limits::GROUP.into())?;
            if listed.is_empty() {
                return Err(table.error("structures", "needs at least one structure"));
            }
            let structures = listed
                .iter()
                .filter_map(|reference| structure(reference).transpose());
            let names = table.list("names", limits::SETTLEMENT_NAMES)?;
            let biomes = known.read_biomes(table)?;
            let settlement = Self {
                name,
                spacing: table.number("spacing", 200.0, 96.0..=8192.0)?,
                biomes: Vec::new(),
                middle: table.optional("middle", structure)?.flatten(),
                structures: structures.collect::<Result<_>>()?,
                size: table.interval("size", [4, 8], 1..=limits::GROUP)?,
                scattered: table.number("scattered", 1.0, 0.0..=1.0)?,
                block: known.read_paving(table)?,
                names: names.iter().map(Value::name).collect::<Result<_>>()?,
                roads: match table.get("roads") {
                    Some(_) => {
                        table.optional_table("roads", |roads| RoadStyle::read(roads, known))?
                    }
                    None => Some(table.table("roads", |roads| RoadStyle::read(roads, known))?),
                },
            };
            // A preset's settlement goes with the last of its structures or biomes.
            Ok(biomes
                .filter(|_| !settlement.structures.is_empty())
                .map(|biomes| Self {
                    biomes,
                    ..settlement
                }))
        })?;
        Ok(settlements.into_iter().flatten().collect())
    }
}

fn write_roads<S: Serializer>(
    roads: &Option<RoadStyle>,
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    match roads {
        Some(style) => style.serialize(serializer),
        None => serializer.serialize_bool(false),
    }
}
