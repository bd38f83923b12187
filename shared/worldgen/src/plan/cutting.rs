//! Cuts the finished plan into tiles.

use std::sync::Arc;

use super::budget::{Cost, Job, NEIGHBORS, SIMPLE};
use super::valleys::Ground;
use super::{Country, shore};
use crate::earthworks::{Earthworks, Pad, Station};
use crate::lattice::{Field, Node};
use crate::math::Point;
use crate::tile::{PlanNode, PlanTile, Segment, StartZone, TILE_SIDE, Tiling};
use crate::tunnel::Passage;

/// What is drawn across the lattice. Each goes to the tiles that it touches.
pub struct Lines<'a> {
    pub rivers: &'a [Segment],
    pub passages: &'a [Passage],
    pub earthworks: &'a Earthworks,
}

/// `distances` are each node's to the sea and to any water.
pub async fn cut(
    job: Job<'_>,
    country: &Country,
    ground: &Ground,
    distances: &[Field<i16>; 2],
    lines: Lines<'_>,
    start: StartZone,
) -> Vec<Arc<PlanTile>> {
    let tiling = Tiling::new(job.lattice);

    let caves = job.recipe.definition().caves();
    let mut rivers = share_out(job, lines.rivers, |segment| segment.as_stored().bounds()).await;
    let mut passages = share_out(job, lines.passages, |passage| {
        passage.bounds(&caves[usize::from(passage.cave)])
    })
    .await;
    let mut pads = share_out(job, &lines.earthworks.pads, Pad::bounds).await;
    let mut stations = share_out(job, &lines.earthworks.stations, Station::bounds).await;

    let mut tiles = Vec::new();
    for number in 0..tiling.count() {
        let (first_col, first_row) = tiling.first_node(number);
        let mut nodes = Vec::with_capacity(TILE_SIDE * TILE_SIDE);
        for row in first_row..first_row + TILE_SIDE as i32 {
            let cols = first_col..first_col + TILE_SIDE as i32;
            let row = cols.map(|col| job.lattice.nearest_node(col, row));
            nodes.extend(row.map(|node| plan_node(job, country, ground, distances, node)));
            job.spend(TILE_SIDE as Cost * (NEIGHBORS + 6 * SIMPLE))
                .await;
        }
        tiles.push(Arc::new(PlanTile {
            start,
            nodes,
            segments: rivers
                .next()
                .into_iter()
                .flatten()
                .map(Segment::as_stored)
                .collect(),
            passages: passages.next().unwrap_or_default(),
            earthworks: Earthworks {
                pads: pads.next().unwrap_or_default(),
                stations: stations.next().unwrap_or_default(),
            },
        }));
    }
    tiles
}

/// For each tile in turn, the items whose bounds touch it.
async fn share_out<T: Copy>(
    job: Job<'_>,
    items: &[T],
    bounds: impl Fn(&T) -> [Point; 2],
) -> impl Iterator<Item = Vec<T>> {
    let tiling = Tiling::new(job.lattice);
    let mut shares = vec![Vec::new(); tiling.count() as usize];
    job.each(items, 2 * NEIGHBORS, |item| {
        let [first, last] = bounds(item);
        tiling
            .numbers_between(first, last)
            .for_each(|number| shares[number as usize].push(*item));
    })
    .await;
    shares.into_iter()
}

fn plan_node(
    job: Job<'_>,
    country: &Country,
    ground: &Ground,
    [to_sea, to_water]: &[Field<i16>; 2],
    node: Node,
) -> PlanNode {
    let Country {
        land,
        lakes,
        biomes,
        drainage,
        ..
    } = country;
    let lake = lakes.basin[node].map(|lake| lakes.get(lake));
    let settings = lake.and_then(|lake| job.recipe.biome(lake.biome).lakes.as_ref());
    PlanNode {
        height: ground.height[node],
        original_height: ground.original_height[node],
        roughness: ground.roughness[node],
        sea: shore::wetness(job.lattice, &land.is_sea, node),
        lake: lake.map_or(-i8::MAX, |_| {
            shore::wetness(job.lattice, &lakes.is_water, node)
        }),
        lake_level: lake.map_or(0, |lake| drainage.water_level(lake.middle) as i16),
        lake_depth: lake.map_or(0, |lake| lake.depth),
        is_swamp: settings.is_some_and(|settings| settings.swamp),
        to_sea: to_sea[node],
        to_water: to_water[node],
        biomes: biomes[node].biomes,
        weights: biomes[node]
            .weights
            .map(|weight| (weight * f32::from(u8::MAX) + 0.5) as u8),
    }
}
