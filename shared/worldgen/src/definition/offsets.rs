//! Cells relative to a resource's origin, written `[x, z]` in axial coordinates.

use hexfall_hex::HexCoordinates;
use serde::Serializer;

use super::limits::REACH;
use super::{Result, Table, Value};

/// The cells within [`REACH`] of an origin.
const MAX_CELLS: usize = (3 * REACH * (REACH + 1) + 1) as usize;

/// Reads one offset or a list of them.
pub(super) fn read_offsets(value: &Value) -> Result<Vec<HexCoordinates>> {
    let items = value.list(MAX_CELLS)?;
    if items.first().is_some_and(Value::is_number) {
        return Ok(vec![read_offset(value)?]);
    }
    let mut offsets = Vec::new();
    for item in &items {
        let offset = read_offset(item)?;
        if offsets.contains(&offset) {
            return Err(item.error(format!("[{}, {}] is listed twice", offset.x, offset.z)));
        }
        offsets.push(offset);
    }
    Ok(offsets)
}

/// Reads `footprint`: offsets, or the radius of a hexagon.
pub(super) fn read_footprint(table: &mut Table) -> Result<Vec<HexCoordinates>> {
    let Some(value) = table.get("footprint") else {
        return Ok(vec![HexCoordinates::ORIGIN]);
    };
    if value.is_number() {
        return Ok(HexCoordinates::ORIGIN
            .within(value.number(0..=REACH as u16)?)
            .collect());
    }
    let footprint = read_offsets(&value)?;
    if !footprint.contains(&HexCoordinates::ORIGIN) {
        return Err(value.error("must include the origin, [0, 0]"));
    }
    Ok(footprint)
}

/// Reads `perimeter`: offsets, or the width of a ring round the footprint.
pub(super) fn read_perimeter(
    table: &mut Table,
    footprint: &[HexCoordinates],
) -> Result<Vec<HexCoordinates>> {
    let Some(value) = table.get("perimeter") else {
        return Ok(Vec::new());
    };
    if value.is_number() {
        let width = value.number(0..=REACH as u16)?;
        let reach = footprint
            .iter()
            .map(|&cell| steps_from_origin(cell))
            .max()
            .unwrap_or(0);
        check_reach(&value, reach + u32::from(width))?;
        let in_ring = |cell: &HexCoordinates| {
            let gap = footprint.iter().map(|inner| inner.distance_to(*cell)).min();
            gap.is_some_and(|gap| (1..=width.into()).contains(&gap))
        };
        return Ok(HexCoordinates::ORIGIN
            .within(reach as u16 + width)
            .filter(in_ring)
            .collect());
    }
    let perimeter = read_offsets(&value)?;
    match perimeter.iter().find(|cell| footprint.contains(cell)) {
        Some(cell) => Err(value.error(format!("[{}, {}] is in the footprint", cell.x, cell.z))),
        None => Ok(perimeter),
    }
}

pub(super) fn write_offsets<S: Serializer>(
    offsets: &[HexCoordinates],
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_seq(offsets.iter().map(|offset| [offset.x, offset.z]))
}

pub(super) fn steps_from_origin(offset: HexCoordinates) -> u32 {
    offset.distance_to(HexCoordinates::ORIGIN)
}

pub(super) fn check_reach(value: &Value, reach: u32) -> Result<()> {
    if reach > REACH as u32 {
        return Err(value.error(format!(
            "reaches {reach} cells sideways; the limit is {REACH}"
        )));
    }
    Ok(())
}

fn read_offset(value: &Value) -> Result<HexCoordinates> {
    let [x, z] = value.pair("[x, z]")?;
    let offset = HexCoordinates::new(x.number(-REACH..=REACH)?, z.number(-REACH..=REACH)?);
    check_reach(value, steps_from_origin(offset))?;
    Ok(offset)
}
