//! Builds places, settlements and the roads between them, on the finished ground.
//!
//! Roads come before the houses that line them. Heights come last, all at once, so that whatever
//! meets is level where it meets.

mod grading;
mod houses;
mod names;
mod network;
mod paths;
mod roads;
mod sites;
mod survey;

use std::cmp::Reverse;

use hexfall_hex::{HexCoordinates, VoxelCoordinates};

use super::PlanError;
use super::outline::Lot;
use super::spots::{Spots, number_of};
use crate::definition::{RoadStyle, Settlement};
use crate::earthworks::{Earthworks, Pad, Paving, Purpose, distance};
use crate::landmark::{Landmark, Route};
use crate::resources::PlacedResource;
use crate::seed::Key;
use crate::tile::StartZone;
use houses::{Effort, Group};
use names::Names;
use network::Network;
use roads::{Need, Router};
pub use survey::Survey;

/// Cells of a square round what stands in its middle.
const SQUARE_WIDTH: f32 = 3.0;
/// So many of the nearest settlements are tried for a road from the start.
const TRIES_FROM_THE_START: usize = 3;

/// What this stage leaves.
#[derive(Default)]
pub struct Built {
    pub earthworks: Earthworks,
    pub landmarks: Vec<Landmark>,
    pub routes: Vec<Route>,
}

/// A landmark in the making.
struct Town<'a> {
    name: String,
    kind: Option<&'a Settlement>,
    centre: HexCoordinates,
    /// What stands on its middle.
    middle: Option<Lot>,
    /// The numbers of its pads. The first lies under its middle.
    pads: Vec<usize>,
}

struct Builder<'a> {
    survey: &'a Survey<'a>,
    spots: &'a Spots,
    network: Network<'a>,
    router: Router<'a>,
    towns: Vec<Town<'a>>,
    routes: Vec<Route>,
}

/// A road that reaches the start zone may change its height.
pub async fn build(
    survey: &Survey<'_>,
    spots: &Spots,
    start: &mut StartZone,
) -> Result<Built, PlanError> {
    let definition = survey.job.recipe.definition();
    let mut builder = Builder {
        survey,
        spots,
        network: Network::new(survey, &spots.outlines, *start),
        router: Router::new(survey).await,
        towns: Vec::new(),
        routes: Vec::new(),
    };
    builder.found_places().await;
    let mut taken = sites::Taken::new(survey, spots, *start).await;
    let mut names = Names::new(survey.job.recipe);
    let mut kinds = Vec::new();
    for kind in definition.settlements() {
        let middle = kind.middle.map_or(0.0, |id| spots.outlines.of(id).radius());
        let (first, sites) = (
            builder.towns.len(),
            sites::choose(survey, kind, middle, &mut taken).await,
        );
        for (number, &centre) in sites.centres.iter().enumerate() {
            let name = names.draw(kind, number);
            builder.found_settlement(kind, name, centre).await;
        }
        kinds.push((kind, first, sites));
    }

    builder.join_places().await?;
    for (kind, first, sites) in &kinds {
        if let Some(style) = kind.roads {
            builder.join_settlements(style, *first, sites, *start).await;
        }
    }
    for town in 0..builder.towns.len() {
        builder.add_houses(town).await?;
    }
    Ok(builder.finish(start).await)
}

impl<'a> Builder<'a> {
    fn key(&self, centre: HexCoordinates) -> Key {
        self.survey.job.recipe.key("towns").at(centre)
    }

    async fn found_places(&mut self) {
        let outlines = &self.spots.outlines;
        for (place, spot) in self
            .survey
            .job
            .recipe
            .definition()
            .places()
            .iter()
            .zip(&self.spots.places)
        {
            let mut pads = vec![
                self.network
                    .add_pad(disc(spot.centre, 1.0, Purpose::Bare))
                    .await,
            ];
            for &lot in &spot.lots {
                pads.push(self.network.add_pad(outlines.pad(lot)).await);
            }
            let (name, centre, middle) = (place.name.clone(), spot.centre, spot.middle(outlines));
            self.towns.push(Town {
                name,
                kind: None,
                centre,
                middle,
                pads,
            });
        }
    }

    async fn found_settlement(
        &mut self,
        kind: &'a Settlement,
        name: String,
        centre: HexCoordinates,
    ) {
        let (outlines, facing) = (&self.spots.outlines, self.key(centre).below(6) as u8);
        let middle = kind.middle.map(|id| Lot {
            id,
            origin: centre,
            facing,
        });
        let radius = middle.map_or(0.0, |lot| outlines.of(lot.id).radius()) + SQUARE_WIDTH;
        let square = disc(centre, radius, Purpose::Square { block: kind.block });
        let mut pads = vec![self.network.add_pad(square).await];
        if let Some(lot) = middle {
            pads.push(self.network.add_pad(outlines.pad(lot)).await);
        }
        self.towns.push(Town {
            name,
            kind: Some(kind),
            centre,
            middle,
            pads,
        });
    }

    /// Where two share a stretch, the first one's paving stays. So the widest come first.
    async fn join_places(&mut self) -> Result<(), PlanError> {
        let definition = self.survey.job.recipe.definition();
        let mut roads = Vec::from_iter(definition.roads());
        roads.sort_by_key(|road| Reverse(road.style.width));
        for road in roads {
            let [from, to] =
                [&road.from, &road.to].map(|name| number_of(definition.places(), name));
            let joined = self
                .join(End::Town(from), to, road.style, Need::AtAnyCost)
                .await;
            joined.map_err(|why| PlanError::Road {
                from: road.from.clone(),
                to: road.to.clone(),
                why,
            })?;
        }
        Ok(())
    }

    /// `first` is the number of the town on the first of the `sites`.
    async fn join_settlements(
        &mut self,
        style: RoadStyle,
        first: usize,
        sites: &sites::Sites,
        start: StartZone,
    ) {
        for (from, to) in sites.neighbors(self.survey.job).await {
            // Where the country is too hard, they go without.
            let _ = self
                .join(End::Town(first + from), first + to, style, Need::IfEasy)
                .await;
        }
        let has_road = self.routes.iter().any(|route| route.from.is_none());
        if has_road
            || self
                .survey
                .job
                .recipe
                .definition()
                .zones()
                .start_in
                .is_some()
        {
            return;
        }
        let mut nearest = Vec::from_iter(0..sites.centres.len());
        nearest.retain(|&site| distance(sites.centres[site], start.centre) <= sites.longest_road());
        nearest.sort_by_key(|&site| sites.centres[site].distance_to(start.centre));
        for site in nearest.into_iter().take(TRIES_FROM_THE_START) {
            if self
                .join(End::Start(start.centre), first + site, style, Need::IfEasy)
                .await
                .is_ok()
            {
                break;
            }
        }
    }

    async fn join(
        &mut self,
        from: End,
        to: usize,
        style: RoadStyle,
        need: Need,
    ) -> Result<(), &'static str> {
        let paving = Paving {
            width: style.width,
            block: style.block,
            bridge: Some(style.bridge_parts),
        };
        let (from, first) = match from {
            End::Town(town) => (
                Some(self.towns[town].name.clone()),
                self.gate(town, paving)?,
            ),
            End::Start(centre) => (None, centre),
        };
        let ends = [first, self.gate(to, paving)?];
        let course = self.router.find(&self.network, ends, need).await;
        let course = course.ok_or("the sea lies between them, at this seed and size")?;
        let cells = paths::trace(self.survey.job, &self.network, &course, paving).await;
        let cells = cells.ok_or("structures leave no way through that is wide enough")?;
        self.network.add_path(&cells, paving).await;
        self.routes.push(Route {
            from,
            to: self.towns[to].name.clone(),
            width: style.width,
            cells,
        });
        Ok(())
    }

    /// Where roads end: in a town's middle, or before the door of what stands there.
    fn gate(&self, town: usize, paving: Paving) -> Result<HexCoordinates, &'static str> {
        let Town { centre, middle, .. } = self.towns[town];
        let door = middle.map_or(centre, |lot| self.spots.outlines.before_door(lot, 1));
        let ahead = HexCoordinates::new(1, 0).rotate(middle.map_or(0, |lot| lot.facing));
        let cells = std::iter::successors(Some(door), |&cell| Some(cell + ahead));
        let mut cells = cells.take_while(|&cell| self.survey.job.recipe.size().contains_hex(cell));
        cells
            .find(|&cell| self.network.has_room(cell, paving))
            .ok_or("one of them faces the world's edge")
    }

    async fn add_houses(&mut self, number: usize) -> Result<(), PlanError> {
        let (definition, town) = (self.survey.job.recipe.definition(), &self.towns[number]);
        let key = self.key(town.centre);
        let (wanted, block, effort) = match town.kind {
            Some(kind) => {
                let count = u32::from(kind.size.min)
                    + key
                        .with(0)
                        .below(u32::from(kind.size.max - kind.size.min) + 1);
                let draw = |house| {
                    kind.structures
                        [key.with(1).with(house).below(kind.structures.len() as u32) as usize]
                };
                (
                    Vec::from_iter((0..count.into()).map(|house| (draw(house), None))),
                    kind.block,
                    Effort::Quick,
                )
            }
            None => {
                let place = &definition.places()[number];
                let loose = place
                    .structures
                    .iter()
                    .filter(|building| building.offset.is_none());
                (
                    loose
                        .map(|building| (building.structure, building.facing))
                        .collect(),
                    place.block,
                    Effort::Thorough,
                )
            }
        };
        if wanted.is_empty() {
            return Ok(());
        }
        let mut group = Group::new(
            &mut self.network,
            (town.centre, town.middle),
            block,
            &wanted,
            effort,
            key,
        )
        .await;
        let town = &mut self.towns[number];
        for (id, facing) in wanted {
            match group.add(id, facing).await {
                Some(pad) => town.pads.push(pad),
                None if town.kind.is_some() => {}
                None => {
                    let structure = definition.resource(id).map_or("", |kind| &kind.name);
                    let why = format!(
                        "there is no dry room near it for a \"{structure}\"; move it inland, or give the structure an `offset`"
                    );
                    return Err(PlanError::Place {
                        name: town.name.clone(),
                        why,
                    });
                }
            }
        }
        let name = &town.name;
        self.routes
            .extend(group.lanes.into_iter().map(|cells| Route {
                from: Some(name.clone()),
                to: name.clone(),
                width: 1,
                cells,
            }));
        Ok(())
    }

    async fn finish(self, start: &mut StartZone) -> Built {
        let definition = self.survey.job.recipe.definition();
        let mut earthworks = grading::grade(self.network).await;
        let landmark = |town: Town| {
            let pads = town.pads.iter().map(|&pad| earthworks.pads[pad]);
            let y = i32::from(definition.land().sea_level)
                + i32::from(earthworks.pads[town.pads[0]].height);
            Landmark {
                name: town.name,
                settlement: town.kind.map(|kind| kind.name.clone()),
                at: VoxelCoordinates::from_hex(town.centre, y),
                structures: pads
                    .filter_map(|pad| PlacedResource::on(definition, pad))
                    .collect(),
            }
        };
        let landmarks = self.towns.into_iter().map(landmark).collect();
        start.height = earthworks.pads.remove(network::START_PAD).height;
        Built {
            earthworks,
            landmarks,
            routes: self.routes,
        }
    }
}

#[derive(Clone, Copy)]
enum End {
    Town(usize),
    Start(HexCoordinates),
}

fn disc(centre: HexCoordinates, radius: f32, purpose: Purpose) -> Pad {
    let level = (radius * radius) as u16;
    Pad {
        centre,
        height: 0,
        level,
        clear: level,
        purpose,
    }
}
