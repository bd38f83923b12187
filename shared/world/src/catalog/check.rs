//! Checks rows that came from a database, so that later code can trust them.

use std::collections::BTreeSet;

use hexfall_hex::HexCoordinates;
use hexfall_light::{Opacity, Optics};

use super::rows::{AIR, BlockId, ResourceRow};
use super::{Catalog, MAX_SHAPE_REACH};

/// Why rows do not make a catalog.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the world's definitions are damaged: {0}")]
pub struct CatalogError(String);

pub(super) fn check(catalog: &Catalog) -> Result<(), CatalogError> {
    let rows = catalog.rows();
    unique("block", rows.blocks.iter().map(|block| block.id))?;
    unique("biome", rows.biomes.iter().map(|biome| biome.id))?;
    unique("resource", rows.resources.iter().map(|kind| kind.id))?;
    require(!rows.biomes.is_empty(), || "there is no biome".into())?;

    // A fall ends only because ground is solid, and a climb out of it only because air is not.
    let is = |id: BlockId, optics: Optics, solid: bool| {
        let block = catalog.block(id);
        block.is_some_and(|block| block.optics() == optics && block.solid == solid)
    };
    require(is(AIR, Optics::AIR, false), || "block 0 is not air".into())?;
    require(
        is(catalog.water(), Optics::new(Opacity::Translucent, 0), false),
        || "no block named \"water\" is translucent, dark and not solid".into(),
    )?;
    for biome in &rows.biomes {
        let glowing = |block| Optics::new(Opacity::Opaque, catalog.optics(block).emission());
        let mut strata = biome.strata.iter().map(|stratum| stratum.block);
        let is_sound = strata.all(|block| is(block, glowing(block), true));
        require(is_sound && is(biome.base_block, Optics::ROCK, true), || {
            format!(
                "the ground of biome {} is not opaque and solid, over a base that is dark",
                biome.id
            )
        })?;
    }
    let mut resources = rows.resources.iter();
    resources.try_for_each(|kind| check_resource(catalog, kind))
}

fn check_resource(catalog: &Catalog, kind: &ResourceRow) -> Result<(), CatalogError> {
    let id = kind.id;
    let mut places = BTreeSet::new();
    for voxel in &kind.shape {
        require(catalog.block(voxel.block).is_some(), || {
            format!("resource {id} uses the unknown block {}", voxel.block)
        })?;
        require(places.insert((voxel.x, voxel.y, voxel.z)), || {
            format!("the shape of resource {id} lists a voxel twice")
        })?;
    }
    let cells = kind.footprint.iter().chain(&kind.perimeter);
    let mut offsets = cells
        .map(|cell| cell.to_hex())
        .chain(kind.shape.iter().map(|voxel| voxel.offset()));
    require(
        offsets.all(|offset| offset.distance_to(HexCoordinates::ORIGIN) <= MAX_SHAPE_REACH),
        || format!("resource {id} reaches more than {MAX_SHAPE_REACH} cells sideways"),
    )
}

fn unique(what: &str, ids: impl Iterator<Item = u16>) -> Result<(), CatalogError> {
    let mut seen = BTreeSet::new();
    for id in ids {
        require(seen.insert(id), || format!("{what} {id} is listed twice"))?;
    }
    Ok(())
}

fn require(holds: bool, problem: impl FnOnce() -> String) -> Result<(), CatalogError> {
    holds.then_some(()).ok_or_else(|| CatalogError(problem()))
}
