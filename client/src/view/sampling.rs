//! The colour of one ray from the eye.

use hexfall_hex::VoxelCoordinates;

use super::casting::Seen;
use super::figure::Figure;
use super::hit::{Hit, Sample};
use super::painter::Painter;
use super::prop::Touch;
use super::space::Ray;

impl<'a> Painter<'a> {
    /// Follows a ray from the eye, past those figures that may be in its way.
    pub fn sample(&self, ray: &Ray, figures: &[Figure]) -> Sample {
        let figure = figures
            .iter()
            .map(|figure| figure.touch(ray))
            .fold(None, Touch::nearer);
        let figure = figure.map(|touch| (touch, self.land.space.voxel_at(ray.at(touch.distance))));
        if self.is_submerged {
            return self
                .sample_under_water(ray, figure.map(|(touch, voxel)| Hit::Prop(touch, voxel)));
        }
        let length = self.length_in_range(ray, 0.0);
        let mut seen = self.first_hit(ray, length, 0.0);
        let nearest = |seen: &Seen| seen.hit.as_ref().map_or(length, Hit::distance);
        if let Some((touch, voxel)) = figure.filter(|(touch, _)| touch.distance < nearest(&seen)) {
            seen = self.up_to(ray, touch, voxel);
        }
        if let Some(meadow) = &self.meadow
            && let Some((touch, voxel)) = meadow.first_blade(self.land, ray, nearest(&seen))
        {
            seen = self.up_to(ray, touch, voxel);
        }
        let Some(hit) = &seen.hit else {
            return Sample::sky(seen.pane.over(self.sky.color(ray.direction)));
        };
        let (mut color, exposure) = match hit {
            Hit::Water(surface) => self.shade_water(ray, surface),
            _ => self.shade(hit, true),
        };
        if let Hit::Block(surface) = hit {
            for figure in figures {
                color *= figure.shade(surface.point);
            }
        }
        let distance = hit.distance();
        Sample {
            color: seen
                .pane
                .over(self.through_air(color, exposure, ray, distance, 0.0)),
            distance,
            sight: hit.sight(),
        }
    }

    /// What a ray from the eye sees if it ends early, on something that is no block.
    fn up_to(&self, ray: &Ray, touch: Touch, voxel: VoxelCoordinates) -> Seen<'a> {
        Seen {
            hit: Some(Hit::Prop(touch, voxel)),
            ..self.first_hit(ray, touch.distance, 0.0)
        }
    }
}
