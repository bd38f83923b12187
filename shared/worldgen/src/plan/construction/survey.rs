//! What the plan can tell of single cells, before any chunk is made.

use hexfall_hex::HexCoordinates;

use crate::definition::limits::ROAD_WIDTH;
use crate::detail::terraces;
use crate::lattice::{Field, Node};
use crate::math::{Bounded, Point, ROW_SPACING};
use crate::plan::Country;
use crate::plan::budget::{CURVE, Cost, JUMP, Job, NEIGHBORS, OCTAVE, SIMPLE};
use crate::tile::Segment;

/// Steps from the ring of nodes round a lake, and from the sea, within which a cell may be by it.
const SHORE_STEPS: f32 = 2.0;

pub struct Survey<'a> {
    pub job: Job<'a>,
    pub country: &'a Country,
    /// The finished ground, before any warp or terrace.
    pub ground: &'a Field<f32>,
    pub to_water: &'a Field<i16>,
    /// The highest water that a road through each node's square could touch, or -1.
    water: Field<i16>,
}

impl<'a> Survey<'a> {
    /// The work of [`Self::height`].
    pub const HEIGHT_COST: Cost = 4 * OCTAVE + 4 * JUMP + 8 * CURVE;

    pub async fn new(
        job: Job<'a>,
        country: &'a Country,
        ground: &'a Field<f32>,
        to_water: &'a Field<i16>,
        rivers: &[Segment],
    ) -> Self {
        let (lattice, lakes) = (job.lattice, &country.lakes);
        let beside = f32::from(ROAD_WIDTH / 2) + 2.0;
        let shore = SHORE_STEPS * lattice.spacing() + beside;
        let by_sea = |node| country.land.nearest_sea.distance(node) <= shore + lattice.spacing();
        let mut water = job
            .field(2 * SIMPLE, |node| i16::from(by_sea(node)) - 1)
            .await;
        let mut flood = |point, reach, level| {
            for node in lattice.nodes_within(point, reach) {
                water[node] = water[node].max(level);
                job.charge(3 * SIMPLE);
            }
        };
        job.each(rivers, NEIGHBORS, |segment| {
            flood(
                segment.to,
                segment.radius + beside + lattice.spacing() * 0.7,
                segment.level,
            );
        })
        .await;
        job.each_node(SIMPLE, |node| {
            if let Some(lake) = lakes.basin[node] {
                let level = country.drainage.water_level(lakes.get(lake).middle) as i16;
                flood(
                    lattice.point(node),
                    if lakes.is_water[node] { 0.5 } else { shore },
                    level,
                );
            }
        })
        .await;
        Self {
            job,
            country,
            ground,
            to_water,
            water,
        }
    }

    /// The ground's height, less its finest detail. The sea counts as level.
    pub fn height(&self, point: Point) -> f32 {
        let (lattice, recipe) = (self.job.lattice, self.job.recipe);
        let warped = point + recipe.warp.shift(point);
        let height = lattice
            .between(warped, |node| self.ground[node])
            .at_least(0.0);
        if recipe.definition().land().height_map.is_some() {
            return height;
        }
        let terracing = self.country.biomes[lattice.node_at(warped)]
            .mean(recipe, |biome| biome.terracing.into());
        terraces::apply(
            height,
            terracing,
            self.to_water[lattice.node_at(point)].into(),
        )
    }

    /// The steepest rise from a node to one beside it, in voxels a cell.
    pub fn slope(&self, node: Node) -> f32 {
        let height = |node| f32::at_least(self.ground[node], 0.0);
        let rises = self
            .job
            .lattice
            .sides(node)
            .map(|side| (height(side) - height(node)).abs());
        rises.fold(0.0, f32::at_least) / self.job.lattice.spacing()
    }

    /// The level of the highest water that may lie beside a road at `cell`.
    pub fn water_by(&self, cell: HexCoordinates) -> Option<i16> {
        Some(self.water[self.job.lattice.node_at(Point::from_hex(cell))])
            .filter(|&level| level >= 0)
    }

    /// The radius round a cell that is surely dry.
    pub fn dry_radius(&self, cell: HexCoordinates) -> f32 {
        let (lattice, point) = (self.job.lattice, Point::from_hex(cell));
        let steps = lattice.corners(point).map(|(node, _)| {
            f32::from(self.to_water[node]) - lattice.point(node).hex_steps_to(point)
        });
        // A shore is known only to within half a step.
        (steps.into_iter().fold(0.0, f32::at_least) - lattice.spacing() / 2.0) * ROW_SPACING
    }
}
