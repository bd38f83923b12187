//! Which nodes are land, and how far each is from the coast.

use super::PlanError;
use super::blur::blur;
use super::budget::{Job, NEIGHBORS, OCTAVE, SIMPLE, Work};
use super::canvas::Canvas;
use super::distance::Nearest;
use super::patch::Patches;
use crate::definition::{Land, LandMask, LandShape, NoiseSpecs};
use crate::lattice::{Field, Node};
use crate::math::{Point, smoothstep};
use crate::noise::Fbm;

/// The coarsest octave of the outline, as a share of the shape's radius.
const OUTLINE_SCALE: f32 = 0.8;
/// How much stronger each octave of the outline is than the next finer one.
const OUTLINE_GROWTH: f32 = 1.45;
/// The size of the bays that the outline bites out of the shape, as a share of its radius.
const BAY_SCALE: f32 = 0.36;
const BAY_OCTAVES: u8 = 5;
/// At the head of the deepest bay, a place counts as this much farther from the centre.
const BAY_DEPTH: f32 = 0.6;
/// The values of the noise between which a bay deepens.
const BAY_NOISE: [f32; 2] = [0.35, 0.85];
/// How far the land sinks across the sea margin.
const MARGIN_DROP: f32 = 0.5;
/// How much the land's noise roughens a painted coast.
const PAINTED_ROUGHNESS: f32 = 0.4;
/// A threshold this high asks for no land. Under a lower one, having none is only bad luck.
const HOPELESS_THRESHOLD: f64 = 0.9;
/// An unlucky world gets the land within this much of its highest value.
const ISLET_RISE: f32 = 0.1;

pub struct Landmass {
    pub is_sea: Field<bool>,
    pub has_sea: bool,
    pub nearest_sea: Nearest,
    /// Smooth cells to the coast: positive on land and negative at sea.
    pub inland: Field<f32>,
}

pub async fn raise(job: Job<'_>) -> Result<Landmass, PlanError> {
    let land = job.recipe.definition().land();
    let shape = Shape::new(job, land);
    let (last_col, last_row) = (job.lattice.width as i32 - 1, job.lattice.height as i32 - 1);
    let mut highest = f32::NEG_INFINITY;
    let rise = job.field(shape.cost(), |node| {
        // The last row and column lie just outside the world. A sea on them alone would have no cells.
        let (col, row) = job.lattice.col_row(node);
        let inside = job
            .lattice
            .nearest_node(col.min(last_col - 1), row.min(last_row - 1));
        let rise = shape.rise(job.lattice.point(inside));
        highest = highest.max(rise);
        rise
    });
    let rise = rise.await;

    let may_be_helped = land.mask.is_none() && land.land_threshold < HOPELESS_THRESHOLD;
    let shore = if may_be_helped {
        (highest - ISLET_RISE).min(0.0)
    } else {
        0.0
    };
    if highest <= shore {
        return Err(PlanError::NoLand);
    }
    let mut is_sea = job.field(SIMPLE, |node| rise[node] <= shore).await;
    if land.mask.is_none() {
        fill_small_seas(job, &mut is_sea, land.min_sea_area).await;
    }

    let nearest_sea = Nearest::find(job, |node| is_sea[node]).await;
    let nearest_land = Nearest::find(job, |node| !is_sea[node]).await;
    let half_step = job.lattice.spacing() / 2.0;
    let inland = job.field(2 * SIMPLE, |node| match is_sea[node] {
        true => half_step - nearest_land.distance(node),
        false => nearest_sea.distance(node) - half_step,
    });
    let mut inland = inland.await;
    blur(job, &mut inland, 1.5 * half_step).await;
    let has_sea = nearest_sea.source(Node(0)).is_some();
    Ok(Landmass {
        is_sea,
        has_sea,
        nearest_sea,
        inland,
    })
}

/// A dip of the noise far inland would otherwise be a pit with a puddle of sea in it.
async fn fill_small_seas(job: Job<'_>, is_sea: &mut Field<bool>, min_area: u32) {
    let mut seas = Patches::new(job).await;
    while let Some(sea) = seas.next(job, |node| is_sea[node]).await {
        if sea.len() as f32 * job.lattice.node_area() >= min_area as f32 {
            continue;
        }
        let mut is_open = false;
        job.each(&sea, NEIGHBORS, |&node| {
            is_open |= job.lattice.is_on_edge(node);
        })
        .await;
        if !is_open {
            job.each(&sea, SIMPLE, |&node| is_sea[node] = false).await;
        }
    }
}

/// The land's shape and noise, laid over one world.
struct Shape<'a> {
    land: &'a Land,
    /// The north-west and south-east corners of the bounds.
    corners: [Point; 2],
    /// Half the shape's width and height.
    radii: Point,
    noise: Fbm,
    /// Octaves coarser than `noise`, with their strength beside it.
    outline: Option<(Fbm, f32)>,
    bays: Fbm,
    painting: Option<(&'a LandMask, Canvas)>,
}

impl<'a> Shape<'a> {
    fn new(job: Job<'_>, land: &'a Land) -> Self {
        let extent = job.lattice.extent();
        let [west, north, east, south] = land.bounds.map(|edge| edge as f32);
        let corners =
            [(west, north), (east, south)].map(|(x, z)| Point::new(x * extent.x, z * extent.z));
        let span = corners[1] - corners[0];
        let span = Point::new(span.x.max(1.0), span.z.max(1.0));
        let shorter = span.x.min(span.z);
        let box_size = if land.shape == LandShape::Circular {
            Point::new(shorter, shorter)
        } else {
            span
        };
        let radii = box_size * (0.5 * land.radius as f32);
        let painting = land.mask.as_ref().map(|mask| {
            let (width, height) = mask.size();
            let pixel = Point::new(span.x / width as f32, span.z / height as f32);
            (mask, Canvas::new(job, "mask", corners[0], pixel))
        });
        let noise = Fbm::new(job.recipe.key("land"), &land.noise);
        let radius = radii.x.min(radii.z).min(shorter);
        let outline = outline(job, land, radius);
        let bays = NoiseSpecs {
            scale: (radius * BAY_SCALE).into(),
            octaves: BAY_OCTAVES,
            ..land.noise
        };
        let bays = Fbm::new(job.recipe.key("bays"), &bays);
        Self {
            land,
            corners,
            radii,
            noise,
            outline,
            bays,
            painting,
        }
    }

    fn cost(&self) -> Work {
        let outline = self
            .outline
            .as_ref()
            .map_or(0, |(noise, _)| noise.octave_count());
        let painting = self
            .painting
            .as_ref()
            .map_or(0, |(_, canvas)| canvas.cost());
        (self.noise.octave_count() + self.bays.octave_count() + outline) as Work * OCTAVE + painting
    }

    /// Above zero on land.
    fn rise(&self, point: Point) -> f32 {
        let [first, last] = self.corners;
        if !(first.x..=last.x).contains(&point.x) || !(first.z..=last.z).contains(&point.z) {
            return f32::NEG_INFINITY;
        }
        if let Some((mask, canvas)) = &self.painting {
            let pixels = canvas.pixels_round(point).into_iter();
            let cover: f32 = pixels
                .filter(|&((x, z), _)| mask.is_land(x, z))
                .map(|(_, weight)| weight)
                .sum();
            return cover - 0.5
                + (self.noise.sample(point.to_position()) - 0.5) * PAINTED_ROUGHNESS;
        }
        let threshold = self.land.land_threshold as f32;
        let least_needed = threshold + self.falloff(point, 1.0);
        if least_needed > 1.0 {
            // No noise can lift this out of the sea, so none is sampled.
            return 0.5 - least_needed;
        }
        self.noise(point) - self.falloff(point, self.stretch(point)) - threshold
    }

    fn noise(&self, point: Point) -> f32 {
        let fine = self.noise.sample(point.to_position());
        let Some((outline, strength)) = &self.outline else {
            return fine;
        };
        let sum = (fine - 0.5) + (outline.sample(point.to_position()) - 0.5) * strength;
        // Dividing by the root keeps the spread of the sum what the noise's alone would be.
        (0.5 + sum / (1.0 + strength * strength).sqrt()).clamp(0.0, 1.0)
    }

    /// How much farther from the centre a point counts as, for lying in a bay.
    fn stretch(&self, point: Point) -> f32 {
        let bay = smoothstep(
            BAY_NOISE[0],
            BAY_NOISE[1],
            self.bays.sample(point.to_position()),
        );
        1.0 + bay * BAY_DEPTH * self.land.outline as f32
    }

    fn falloff(&self, point: Point, stretch: f32) -> f32 {
        let from_centre = (point - (self.corners[0] + self.corners[1]) * 0.5) * stretch;
        let (x, z) = (from_centre.x / self.radii.x, from_centre.z / self.radii.z);
        let squared = match self.land.shape {
            LandShape::Circular => x * x + z * z,
            _ => (x * x).max(z * z),
        };
        let margin = self.land.sea_margin as f32;
        let into_margin = match margin > 0.0 {
            true => ((squared.sqrt() - 1.0) / margin + 1.0).clamp(0.0, 2.0),
            false => 0.0,
        };
        self.land.edge_falloff as f32 * squared + MARGIN_DROP * into_margin * into_margin
    }
}

/// Continues the land's noise with coarser octaves until they span the shape. Without them a
/// large island would be a disc with a frayed rim.
fn outline(job: Job<'_>, land: &Land, radius: f32) -> Option<(Fbm, f32)> {
    let (mut scale, mut octaves) = (land.noise.scale as f32, 0);
    let (mut weight, mut total) = (land.outline as f32 / 2.0, 0.0);
    while scale * 2.0 <= radius * OUTLINE_SCALE && octaves < 8 {
        scale *= 2.0;
        octaves += 1;
        weight *= OUTLINE_GROWTH;
        total += weight;
    }
    let persistence = f64::from(1.0 / OUTLINE_GROWTH);
    let specs = NoiseSpecs {
        scale: scale.into(),
        octaves,
        persistence,
        lacunarity: 2.0,
        ..land.noise
    };
    (total > 0.0).then(|| (Fbm::new(job.recipe.key("outline"), &specs), total))
}
