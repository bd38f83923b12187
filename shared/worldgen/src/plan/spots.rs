//! Lays out what the author has put at a spot. That happens before lakes and rivers, which then
//! keep away from it.

use std::collections::{BTreeMap, BTreeSet};

use hexfall_hex::HexCoordinates;

use super::budget::{Cost, Job, QUEUE, SIMPLE};
use super::land::Landmass;
use super::outline::{Lot, Outlines, facing_toward};
use super::{PlanError, shore};
use crate::definition::{Place, StartAt};
use crate::earthworks::distance;
use crate::math::{Bounded, Point, ROW_SPACING};

/// Cells between the structures of a group that the generator arranges, and the share of its ground
/// that they then cover.
const SPACE_ROUND_A_HOUSE: f32 = 2.5;
const DENSITY: f32 = 0.45;
/// Steps by which the warp and the lattice can hide how near the sea is.
const SEA_STRAY: f32 = 4.0;

pub struct Spots {
    /// In the order of the definition's places.
    pub places: Vec<Spot>,
    pub outlines: Outlines,
    /// The cells that their structures take, each with its place's number.
    built: BTreeMap<HexCoordinates, usize>,
}

pub struct Spot {
    pub centre: HexCoordinates,
    /// The structures whose offsets are given.
    pub lots: Vec<Lot>,
    /// The radius of the ground that it is likely to need, with all its structures.
    pub reach: f32,
}

impl Spot {
    /// The structure that stands on its middle.
    pub fn middle(&self, outlines: &Outlines) -> Option<Lot> {
        self.lots
            .iter()
            .copied()
            .find(|&lot| outlines.covers(lot, self.centre))
    }
}

/// The radius of a group that has structures of these radii round a middle of radius `inner`.
pub fn group_radius(inner: f32, radii: impl Iterator<Item = f32>) -> f32 {
    let (mut area, mut widest) = (inner * inner, 0.0);
    for radius in radii {
        area += (radius + SPACE_ROUND_A_HOUSE) * (radius + SPACE_ROUND_A_HOUSE) / DENSITY;
        widest = radius.at_least(widest);
    }
    area.sqrt() + widest
}

impl Spots {
    pub async fn lay_out(job: Job<'_>, land: &Landmass) -> Result<Self, PlanError> {
        let mut spots = Self {
            places: Vec::new(),
            outlines: Outlines::new(job).await,
            built: BTreeMap::new(),
        };
        for place in job.recipe.definition().places() {
            let spot = spots.lay_out_one(job, land, place).await;
            spots.places.push(spot.map_err(|why| PlanError::Place {
                name: place.name.clone(),
                why,
            })?);
        }
        Ok(spots)
    }

    /// The middle of the start zone, if the definition gives it.
    pub async fn start(
        &self,
        job: Job<'_>,
        land: &Landmass,
    ) -> Result<Option<HexCoordinates>, PlanError> {
        let definition = job.recipe.definition();
        let centre = match &definition.zones().start_at {
            None => return Ok(None),
            Some(StartAt::Spot(at)) => cell_at(job, *at),
            Some(StartAt::Place(name)) => {
                let spot = &self.places[number_of(definition.places(), name)];
                let steps = i32::from(definition.zones().start_radius) + 1;
                spot.middle(&self.outlines)
                    .map_or(spot.centre, |lot| self.outlines.before_door(lot, steps))
            }
        };
        require_land(job, land, centre, "it")
            .await
            .map_err(PlanError::Start)?;
        Ok(Some(centre))
    }

    /// The cells of the level ground under structures that may stand out into the sea.
    pub async fn coastal_pads(&self, job: Job<'_>, land: &Landmass) -> BTreeSet<HexCoordinates> {
        let mut cells = BTreeSet::new();
        for &lot in self.places.iter().flat_map(|spot| &spot.lots) {
            let pad = self.outlines.pad(lot);
            let node = job.lattice.node_at(Point::from_hex(pad.centre));
            if land.nearest_sea.distance(node) > pad.radius() + SEA_STRAY * job.lattice.spacing() {
                continue;
            }
            for cell in pad.centre.within((pad.radius() / ROW_SPACING) as u16 + 1) {
                if pad.covers(cell) {
                    cells.insert(cell);
                }
                job.spend(QUEUE).await;
            }
        }
        cells
    }

    /// Shrinks a start zone until no structure reaches into it.
    pub fn fit_start(
        &self,
        job: Job<'_>,
        centre: HexCoordinates,
        radius: u8,
    ) -> Result<u8, PlanError> {
        let built = centre
            .within(radius.into())
            .filter_map(|cell| Some((cell.distance_to(centre), *self.built.get(&cell)?)));
        match built.min() {
            None => Ok(radius),
            Some((steps @ 2.., _)) => Ok(steps as u8 - 1),
            Some((_, place)) => Err(PlanError::Start(format!(
                "a structure of \"{}\" stands on it; choose another spot with `zones.start_at`",
                job.recipe.definition().places()[place].name
            ))),
        }
    }

    async fn lay_out_one(
        &mut self,
        job: Job<'_>,
        land: &Landmass,
        place: &Place,
    ) -> Result<Spot, String> {
        let (definition, centre) = (job.recipe.definition(), cell_at(job, place.at));
        require_land(job, land, centre, "it").await?;
        let (mut lots, mut footprints, mut inner) = (Vec::new(), BTreeSet::new(), 2.0);
        for building in &place.structures {
            let Some((offset, kind)) = building.offset.zip(definition.resource(building.structure))
            else {
                continue;
            };
            let origin = centre + offset;
            let lot = Lot {
                id: kind.id,
                origin,
                facing: building.facing.unwrap_or(facing_toward(origin, centre)),
            };
            let it = format!("its \"{}\" at [{}, {}]", kind.name, offset.x, offset.z);
            if !self
                .outlines
                .cells(lot)
                .all(|cell| job.recipe.size().contains_hex(cell))
            {
                return Err(format!(
                    "{it} reaches past the world's edge; move it inward, or choose a larger size"
                ));
            }
            require_land(job, land, origin, &it).await?;
            if !kind
                .footprint
                .iter()
                .all(|cell| footprints.insert(origin + cell.rotate(lot.facing)))
            {
                return Err(format!(
                    "the footprint of {it} overlaps that of another of its structures"
                ));
            }
            for cell in self.outlines.cells(lot) {
                if let Some(other) = self
                    .built
                    .insert(cell, self.places.len())
                    .filter(|&other| other != self.places.len())
                {
                    let other = &definition.places()[other].name;
                    return Err(format!(
                        "{it} overlaps \"{other}\"; move them apart, or choose a larger size"
                    ));
                }
            }
            let outline = self.outlines.of(kind.id);
            inner = (distance(origin, centre) + outline.radius()).at_least(inner);
            lots.push(lot);
            job.spend(outline.cells.len() as Cost * 2 * QUEUE).await;
        }
        let loose = place
            .structures
            .iter()
            .filter(|building| building.offset.is_none());
        let reach = group_radius(
            inner,
            loose.map(|building| self.outlines.of(building.structure).radius()),
        );
        Ok(Spot {
            centre,
            lots,
            reach,
        })
    }
}

/// The place in `places` of the one with a name that the definition has checked.
pub fn number_of(places: &[Place], name: &str) -> usize {
    places
        .iter()
        .position(|place| place.name == name)
        .unwrap_or(0)
}

fn cell_at(job: Job<'_>, at: [f64; 2]) -> HexCoordinates {
    job.lattice.keep_inside(job.lattice.across(at)).to_hex()
}

/// The error starts with `it`, and says where the nearest land is.
async fn require_land(
    job: Job<'_>,
    land: &Landmass,
    cell: HexCoordinates,
    it: &str,
) -> Result<(), String> {
    let (lattice, point) = (job.lattice, Point::from_hex(cell));
    if !job.recipe.size().contains_hex(cell) {
        return Err(format!("{it} would lie past the world's edge"));
    } else if !shore::is_at_sea(job, land, cell) {
        return Ok(());
    }
    // Land that is well clear of the shore comes first, so that the advice holds once it is rounded.
    let mut nearest = (true, f32::INFINITY, point);
    job.each_node(2 * SIMPLE, |node| {
        let found = (
            land.inland[node] < lattice.spacing(),
            lattice.point(node).distance_to(point),
            lattice.point(node),
        );
        if !land.is_sea[node] && (found.0, found.1) < (nearest.0, nearest.1) {
            nearest = found;
        }
    })
    .await;
    let (found, extent) = (job.recipe.warp.to_world(nearest.2), lattice.extent());
    Err(format!(
        "{it} lies in the sea, at this seed and size. There is land at [{:.3}, {:.3}]",
        found.x / extent.x,
        found.z / extent.z
    ))
}
