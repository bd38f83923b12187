//! Finds the first thing that stops a ray.

use hexfall_look::material::Look;

use super::hit::Hit;
use super::painter::Painter;
use super::prop;
use super::shading::Pane;
use super::space::Ray;
use super::surface::Surface;
use super::trace::{Crossing, Face};

/// The longest ray, which bounds those that go nearly straight up or down.
const LONGEST_RAY: f32 = 600.0;

/// The first thing along a ray, and the glass that lies before it.
pub(super) struct Seen<'a> {
    pub hit: Option<Hit<'a>>,
    pub pane: Pane,
}

impl<'a> Painter<'a> {
    /// How far a ray that starts `out` from the eye goes before the fog is complete.
    #[inline]
    pub fn length_in_range(&self, ray: &Ray, out: f32) -> f32 {
        ((self.land.range - out) / ray.run()).min(LONGEST_RAY)
    }

    /// The first thing along a ray that heads away from the eye and starts `out` from it.
    pub fn first_hit(&self, ray: &Ray, length: f32, out: f32) -> Seen<'a> {
        let mut seen = Seen {
            hit: None,
            pane: Pane::NONE,
        };
        let clearance = self.skyline.wedge(ray.direction).clearance(ray, out);
        let blur = |at: &Crossing| (out + at.enter) * self.lens.pixel_angle;
        // Most rays end on a plain block, and everything else is kept out of this loop.
        let block = self
            .land
            .trace_with_short_cuts(ray, length, clearance, |at| {
                if at.material.is_plain {
                    return Some(Some(at));
                }
                self.look_into(ray, at, blur(&at), &mut seen);
                seen.hit.is_some().then_some(None)
            });
        if let Some(Some(at)) = block {
            seen.hit = Some(Hit::Block(Surface::new(
                &self.land.space,
                ray,
                at,
                blur(&at),
            )));
        }
        seen
    }

    /// Notes what a ray from the air finds in a voxel, if anything.
    #[inline(never)]
    fn look_into(&self, ray: &Ray, at: Crossing<'a>, blur: f32, seen: &mut Seen<'a>) {
        let water = || self.land.water_surface(ray, at, blur).map(Hit::Water);
        seen.hit = match at.material.look {
            Look::Water => water(),
            Look::Glass => {
                self.pass_glass(
                    &Surface::new(&self.land.space, ray, at, blur),
                    &mut seen.pane,
                );
                None
            }
            _ if at.is_wet() => [water(), self.meet(ray, at, blur)]
                .into_iter()
                .flatten()
                .min_by(|a, b| a.distance().total_cmp(&b.distance())),
            _ => self.meet(ray, at, blur),
        };
    }

    /// What a ray hits in a voxel of anything but water or glass.
    #[inline]
    pub fn meet(&self, ray: &Ray, at: Crossing<'a>, blur: f32) -> Option<Hit<'a>> {
        if at.material.look.is_prop() {
            let touch = prop::touch(self.land, ray, &at, blur, self.flicker)?;
            // No light enters a shut door's voxel.
            let is_shut = at.material.is_opaque && at.material.fitting.is_some();
            return Some(Hit::Prop(
                touch,
                if is_shut {
                    at.face.front(at.voxel)
                } else {
                    at.voxel
                },
            ));
        }
        let surface = Surface::new(&self.land.space, ray, at, blur);
        let is_gap = match at.face {
            Face::Inside => !at.material.is_opaque,
            _ => at.material.look == Look::Foliage && surface.is_leaf_gap(),
        };
        (!is_gap).then_some(Hit::Block(surface))
    }
}
