//! Which chunks' dark caves can be seen.

use std::collections::BTreeSet;

use hexfall_hex::ChunkCoordinates;
use hexfall_world::{ChunkView, MemoryWorld, WorldError, WorldStore};

/// Dark caves are drawn in the chunks this near to the viewer's, from the surface and from under it.
const RADII: [u16; 2] = [1, 2];
/// They stay for one chunk more if the viewer is back in any of so many latest places, so that
/// pacing a border does not keep meshing them.
const TRAIL: usize = 8;

/// Makes each chunk's view with its dark caves, or without them where the viewer could see none.
#[derive(Debug, Default)]
pub struct Caves {
    /// Chunks in which a line of sight may pass into a cave.
    open: BTreeSet<ChunkCoordinates>,
    /// Chunks whose views have their dark caves.
    deep: BTreeSet<ChunkCoordinates>,
    /// Where the viewer has been, the latest first, and whether they were underground.
    trail: Vec<(ChunkCoordinates, bool)>,
}

impl Caves {
    /// Takes the viewer's place, and gives the chunks that now need a new [`view`](Self::view).
    /// Any view may show a way in, so ask again after making some.
    pub fn look_from(
        &mut self,
        centre: ChunkCoordinates,
        is_underground: bool,
    ) -> Vec<ChunkCoordinates> {
        let (radius, mut changed) = (RADII[usize::from(is_underground)], Vec::new());
        let place = (centre, is_underground);
        if self.trail.first() != Some(&place) {
            let kept = u32::from(radius) + u32::from(self.trail.contains(&place));
            changed.extend(self.deep.iter().filter(|it| it.distance_to(centre) > kept));
            self.deep.retain(|it| !changed.contains(it));
            self.trail.insert(0, place);
            self.trail.truncate(TRAIL);
        }
        for chunk in centre.within(radius) {
            // A straight line from the surface to a cave goes in somewhere between the two.
            let ways = [
                centre,
                chunk,
                centre.shifted(chunk.x - centre.x, 0),
                centre.shifted(0, chunk.z - centre.z),
            ];
            if (is_underground || ways.iter().any(|way| self.open.contains(way)))
                && self.deep.insert(chunk)
            {
                changed.push(chunk);
            }
        }
        changed
    }

    /// The view of `chunk` to mesh.
    pub fn view(
        &mut self,
        world: &MemoryWorld,
        chunk: ChunkCoordinates,
    ) -> Result<ChunkView, WorldError> {
        let view = match self.deep.contains(&chunk) {
            true => world.view(chunk)?,
            false => world.shallow_view(chunk)?,
        };
        match !world.chunk_edits(chunk).is_empty() || has_mouth(&view) {
            true => self.open.insert(chunk),
            false => self.open.remove(&chunk),
        };
        Ok(view)
    }

    /// Forgets a chunk.
    pub fn remove(&mut self, chunk: ChunkCoordinates) {
        self.open.remove(&chunk);
    }
}

/// Whether a cave comes to the surface, or has any daylight.
fn has_mouth(view: &ChunkView) -> bool {
    let terrain = view.terrain();
    let mut hollows = terrain.underground.iter().filter(|it| it.1.is_hollow());
    hollows.any(|(cell, run)| {
        let mut kept = view.detailed_heights(cell).start.max(run.bottom.into())..run.top.into();
        run.top >= terrain.elevation[cell.get()] || kept.any(|y| view.light(cell, y).sunlight() > 0)
    })
}
