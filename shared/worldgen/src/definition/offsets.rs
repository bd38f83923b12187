//! Cells relative to a resource's origin, written `[x, z]` in axial coordinates.

use std::collections::BTreeSet;

use hexfall_hex::HexCoordinates;
use serde::Serializer;

use super::{Result, Table, Value};

/// Reads one offset or a list of them, within `limit` steps of the origin.
pub(super) fn read_offsets(value: &Value, limit: i32) -> Result<Vec<HexCoordinates>> {
    let items = value.list((3 * limit * (limit + 1) + 1) as usize)?;
    if items.first().is_some_and(Value::is_number) {
        return Ok(vec![read_offset(value, limit)?]);
    }
    let (mut offsets, mut seen) = (Vec::new(), BTreeSet::new());
    for item in &items {
        let offset = read_offset(item, limit)?;
        if !seen.insert(offset) {
            return Err(item.error(format!("[{}, {}] is listed twice", offset.x, offset.z)));
        }
        offsets.push(offset);
    }
    Ok(offsets)
}

/// Reads `footprint`: offsets, or the radius of a hexagon.
pub(super) fn read_footprint(table: &mut Table, limit: i32) -> Result<Vec<HexCoordinates>> {
    let Some(value) = table.get("footprint") else {
        return Ok(vec![HexCoordinates::ORIGIN]);
    };
    if value.is_number() {
        return Ok(HexCoordinates::ORIGIN
            .within(value.number(0..=limit as u16)?)
            .collect());
    }
    let footprint = read_offsets(&value, limit)?;
    if !footprint.contains(&HexCoordinates::ORIGIN) {
        return Err(value.error("must include the origin, [0, 0]"));
    }
    Ok(footprint)
}

/// Reads `perimeter`: offsets, or the width of a ring round the footprint.
pub(super) fn read_perimeter(
    table: &mut Table,
    footprint: &[HexCoordinates],
    limit: i32,
) -> Result<Vec<HexCoordinates>> {
    let Some(value) = table.get("perimeter") else {
        return Ok(Vec::new());
    };
    let inside = BTreeSet::from_iter(footprint.iter().copied());
    if value.is_number() {
        let width = value.number(0..=limit as u16)?;
        let reach = footprint
            .iter()
            .map(|&cell| steps_from_origin(cell))
            .max()
            .unwrap_or(0);
        check_reach(&value, reach + u32::from(width), limit)?;
        let rim = inside
            .iter()
            .filter(|cell| cell.neighbors().iter().any(|next| !inside.contains(next)));
        let near = BTreeSet::from_iter(rim.flat_map(|cell| cell.within(width)));
        let in_ring = |cell: &HexCoordinates| near.contains(cell) && !inside.contains(cell);
        return Ok(HexCoordinates::ORIGIN
            .within(reach as u16 + width)
            .filter(in_ring)
            .collect());
    }
    let perimeter = read_offsets(&value, limit)?;
    match perimeter.iter().find(|cell| inside.contains(cell)) {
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

pub(super) fn check_reach(value: &Value, reach: u32, limit: i32) -> Result<()> {
    if reach > limit as u32 {
        return Err(value.error(format!(
            "reaches {reach} cells sideways; the limit is {limit}"
        )));
    }
    Ok(())
}

pub(super) fn read_offset(value: &Value, limit: i32) -> Result<HexCoordinates> {
    let [x, z] = value.pair("[x, z]")?;
    let offset = HexCoordinates::new(x.number(-limit..=limit)?, z.number(-limit..=limit)?);
    check_reach(value, steps_from_origin(offset), limit)?;
    Ok(offset)
}
