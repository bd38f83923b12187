//! The blocks under a biome's surface.

use serde::Serialize;

use super::limits::ELEVATION_SPAN;
use super::{Block, Interval, Opacity, Result, Table, Value, limits};

/// One band of ground. A column takes, from the top down, each stratum of its biome that applies
/// to it, and below those the biome's `base_block`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stratum {
    /// The block's id. It is opaque and solid.
    pub block: u16,
    /// The band's thickness in voxels.
    pub depth: u16,
    /// Applies to columns whose `elevation - sea_level` lies in this range.
    pub elevation_range: Interval<i16>,
    /// Applies to dry columns, wet ones or both.
    pub ground: Ground,
}

/// Which columns a stratum applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ground {
    /// All of them.
    Any,
    /// Those with no water on top.
    Dry,
    /// Those under water.
    Wet,
}

/// Reads a biome's `strata`.
pub(super) fn read_strata(biome: &mut Table, blocks: &[Block]) -> Result<Vec<Stratum>> {
    let grounds = [
        ("any", Ground::Any),
        ("dry", Ground::Dry),
        ("wet", Ground::Wet),
    ];
    let mut deepest = 0;
    biome.tables("strata", limits::STRATA, |table| {
        let stratum = Stratum {
            block: read_ground_block(&table.required("block")?, blocks)?,
            depth: table.number("depth", 1, 1..=256)?,
            elevation_range: table.interval(
                "elevation_range",
                [-ELEVATION_SPAN, ELEVATION_SPAN],
                -ELEVATION_SPAN..=ELEVATION_SPAN,
            )?,
            ground: table.choice("ground", &grounds)?,
        };
        deepest += i32::from(stratum.depth);
        if glows(stratum.block, blocks) && deepest > limits::GLOWING_DEPTH {
            let message = format!(
                "this stratum glows, and with those above it is {deepest} deep; the limit is {}",
                limits::GLOWING_DEPTH
            );
            return Err(table.error("depth", message));
        }
        Ok(stratum)
    })
}

/// Reads a biome's `base_block`, which is `stone` by default.
pub(super) fn read_base_block(biome: &mut Table, blocks: &[Block]) -> Result<u16> {
    if let Some(reference) = biome.get("base_block") {
        let block = read_ground_block(&reference, blocks)?;
        if glows(block, blocks) {
            let message =
                "a base block goes down for ever, so it cannot glow; use a stratum or a vein";
            return Err(reference.error(message));
        }
        return Ok(block);
    }
    let stone = blocks
        .iter()
        .find(|block| block.name == "stone" && can_be_ground(block) && block.light == 0);
    let message = "this key is required, as there is no dark, opaque block named \"stone\"";
    stone
        .map(|block| block.id)
        .ok_or_else(|| biome.missing("base_block", message))
}

pub(super) fn read_ground_block(reference: &Value, blocks: &[Block]) -> Result<u16> {
    let block = Block::find(blocks, reference)?;
    if !can_be_ground(block) {
        return Err(reference.error(format!(
            "ground must be opaque and solid, which \"{}\" is not; \
             use it in a resource's shape instead",
            block.name
        )));
    }
    Ok(block.id)
}

pub(super) fn can_be_ground(block: &Block) -> bool {
    block.opacity == Opacity::Opaque && block.solid && block.form.is_none()
}

fn glows(id: u16, blocks: &[Block]) -> bool {
    blocks.iter().any(|block| block.id == id && block.light > 0)
}
