//! What was built by hand, as a structure of the definition.

use std::collections::{BTreeMap, BTreeSet};

use hexfall_hex::{HexCoordinates, OffsetCoordinates, VoxelCoordinates};
use hexfall_worldgen::Definition;
use hexfall_worldgen::definition::{AIR, Block, FACINGS, Fitting, limits};
use toml_edit::{Array, InlineTable, Table, Value, value};

use crate::ProjectError;
use crate::editing::{parse, push};

/// Blocks that are this many cells apart, or fewer, are of one building.
const GAP: u16 = 4;
/// The presets' ids are below this.
const FIRST_ID: u16 = 100;

/// The voxels of one building, from its middle and its ground.
pub struct Structure<'a> {
    definition: &'a Definition,
    voxels: BTreeMap<VoxelCoordinates, &'a Block>,
}

impl<'a> Structure<'a> {
    /// The building nearest to `near`, among the blocks and the air that somebody has `put`.
    /// `ground` gives the height of the first voxel above a cell's terrain.
    pub fn nearest(
        definition: &'a Definition,
        mut put: BTreeMap<VoxelCoordinates, u16>,
        near: VoxelCoordinates,
        ground: impl Fn(HexCoordinates) -> i32,
    ) -> Result<Self, ProjectError> {
        let built = put.iter().filter(|(_, block)| **block != AIR);
        let first = built
            .map(|(&at, _)| at)
            .min_by_key(|at| at.distance_to(near));
        let first = first.ok_or(ProjectError("nothing has been built yet".to_owned()))?;
        let cells = joined_to(first.to_hex(), put.keys().map(|at| at.to_hex()).collect());
        put.retain(|at, _| cells.contains(&at.to_hex()));

        let mut grounds = Vec::from_iter(cells.into_iter().map(ground));
        grounds.sort_unstable();
        let ground = grounds[grounds.len() / 2];
        let lowest = put.keys().map(|at| at.y).min().unwrap_or(ground);
        // One in the sky or in a cave is set down on the ground.
        let is_grounded = (ground - limits::SHAPE_DEPTH..=ground).contains(&lowest);
        let floor = if is_grounded { ground } else { lowest };
        put.retain(|at, block| *block != AIR || at.y < floor);

        let origin = middle_of(put.keys().map(|at| at.to_hex()));
        let voxel = |(at, id): (VoxelCoordinates, u16)| {
            let at = VoxelCoordinates::from_hex(at.to_hex() - origin, at.y - floor);
            Some((at, definition.blocks().iter().find(|block| block.id == id)?))
        };
        let voxels = put.into_iter().filter_map(voxel).collect();
        Ok(Self { definition, voxels })
    }

    /// The definition's text, with it as one more of the `resources`.
    pub fn add_to(&self, text: &str, name: &str) -> Result<String, ProjectError> {
        let is_taken = |own: &&str| *own == name.trim();
        let names = self.definition.resources().iter().map(|it| &*it.name);
        if let Some(name) = names.into_iter().find(is_taken) {
            let fault = format!("a resource is named {name:?} already, so choose another name");
            return Err(ProjectError(fault));
        }
        let id = (FIRST_ID..).find(|&id| self.definition.resource(id).is_none());
        let steps = |at: &VoxelCoordinates| at.to_hex().distance_to(HexCoordinates::ORIGIN);
        let radius = self.voxels.keys().map(steps).max().unwrap_or(0);
        let entry = Table::from_iter([
            ("id", value(i64::from(id.unwrap_or(FIRST_ID)))),
            ("name", value(name.trim())),
            ("type", value("structure")),
            ("footprint", value(i64::from(radius))),
            (
                "shape",
                value(on_lines(
                    self.model()?.into_iter().chain(self.fittings()),
                    0,
                )),
            ),
        ]);
        let mut document = parse(text)?;
        push(&mut document, "resources", entry)?;
        Ok(document.to_string())
    }

    /// All but the doors and ladders, as layers of letters.
    fn model(&self) -> Result<Option<Value>, ProjectError> {
        let plain = BTreeMap::from_iter(self.voxels.iter().filter(|it| it.1.form.is_none()));
        let heights = BTreeSet::from_iter(plain.keys().map(|at| at.y));
        let (Some(&bottom), Some(&top)) = (heights.first(), heights.last()) else {
            return Ok(None);
        };
        let middle = middle_of(plain.keys().map(|at| at.to_hex()));
        let [rows, cols] = spans(plain.keys().map(|at| at.to_hex() - middle));
        let mut legend = BTreeMap::<&str, char>::new();
        for block in plain.values() {
            let own = block.name.chars().filter(char::is_ascii_lowercase);
            let mut letters = own.chain('a'..='z').chain('A'..='Z').chain('一'..);
            let free = letters.find(|letter| legend.values().all(|taken| taken != letter));
            legend.entry(&block.name).or_insert(free.unwrap_or('?'));
        }
        let letter = |y, row, col| {
            let at =
                VoxelCoordinates::from_hex(middle + OffsetCoordinates::new(row, col).to_hex(), y);
            plain.get(&at).map_or('.', |block| legend[&*block.name])
        };
        let layer = |y| {
            let row = |row| String::from_iter((cols.0..=cols.1).map(|col| letter(y, row, col)));
            let lines =
                String::from_iter((rows.0..=rows.1).map(|it| format!("        {}\n", row(it))));
            let quoted = format!("\"\"\"\n{lines}        \"\"\"");
            quoted
                .parse()
                .map_err(|error| ProjectError(format!("{error}")))
        };
        let layers = (bottom..=top).map(layer).collect::<Result<Vec<_>, _>>()?;
        let legend = legend
            .iter()
            .map(|(&name, letter)| (letter.to_string(), name));
        let part = InlineTable::from_iter([
            ("at", cell(middle)),
            ("y", i64::from(bottom).into()),
            ("legend", InlineTable::from_iter(legend).into()),
            ("model", on_lines(layers, 1).into()),
        ]);
        Ok(Some(part.into()))
    }

    /// A part for each door, and for each stretch of ladder.
    fn fittings(&self) -> impl Iterator<Item = Value> {
        let kind = |at: VoxelCoordinates| {
            let block = self.voxels.get(&at)?;
            block
                .fitting()
                .map(|Fitting { facing, .. }| (&block.name, facing))
        };
        self.voxels.keys().filter_map(move |&at| {
            let own @ (name, facing) = kind(at).filter(|&own| kind(at.below()) != Some(own))?;
            let above = (at.y..).take_while(|&y| kind(VoxelCoordinates { y, ..at }) == Some(own));
            let part = InlineTable::from_iter([
                ("block", name.into()),
                ("at", cell(at.to_hex())),
                ("y", Value::from_iter([at.y, above.last()?].map(i64::from))),
                ("facing", FACINGS[usize::from(facing.to_index())].0.into()),
            ]);
            Some(part.into())
        })
    }
}

/// Those of `cells` that can be reached from `first` by short gaps.
fn joined_to(
    first: HexCoordinates,
    mut cells: BTreeSet<HexCoordinates>,
) -> BTreeSet<HexCoordinates> {
    let (mut joined, mut edge) = (BTreeSet::new(), vec![first]);
    while let Some(cell) = edge.pop() {
        joined.insert(cell);
        edge.extend(cell.within(GAP).filter(|near| cells.remove(near)));
    }
    joined
}

/// The first and the last row, and column.
fn spans(cells: impl Iterator<Item = HexCoordinates>) -> [(i32, i32); 2] {
    cells.fold([(i32::MAX, i32::MIN); 2], |[rows, cols], cell| {
        let OffsetCoordinates { row, col } = cell.to_offset();
        [
            (rows.0.min(row), rows.1.max(row)),
            (cols.0.min(col), cols.1.max(col)),
        ]
    })
}

/// The cell that a model of these would have as its middle. Its rows zigzag from there.
fn middle_of(cells: impl Iterator<Item = HexCoordinates> + Clone) -> HexCoordinates {
    let middle = |(first, last): (i32, i32)| first + (last - first + 1) / 2;
    let row = HexCoordinates::new(0, middle(spans(cells.clone())[0]));
    HexCoordinates::new(middle(spans(cells.map(|cell| cell - row))[1]), row.z)
}

fn cell(cell: HexCoordinates) -> Value {
    Value::from_iter([cell.x, cell.z].map(i64::from))
}

fn on_lines(values: impl IntoIterator<Item = Value>, depth: usize) -> Array {
    let indent = format!("\n{}", "    ".repeat(depth));
    let mut list = Array::new();
    for value in values {
        list.push_formatted(value.decorated(format!("{indent}    "), ""));
    }
    list.set_trailing_comma(true);
    list.set_trailing(indent);
    list
}
