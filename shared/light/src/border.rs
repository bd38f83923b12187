//! Caches of the light on a section's faces: all that a neighbour needs to know of it.

use hexfall_hex::CHUNK_CELLS;

use crate::band::{BandLevels, BandSet};
use crate::coordinates::SIDE;
use crate::grid::Grid;
use crate::levels::Levels;
use crate::link::LinkSet;
use crate::voxel_set::Extent;
use crate::{Channel, ChunkLightMap, Face, Link, VoxelLight};

/// One channel of one face, laid out as [`FaceVoxels`](crate::face::FaceVoxels) is.
pub(crate) type FaceLevels = Levels<SIDE>;

/// The light in the outer layer of one face.
///
/// It is indexed `a * 32 + b`, where `(a, b)` is `(y, row)` on the X faces, `(col, row)` on the Y
/// faces and `(col, y)` on the Z faces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BorderLightFace {
    face: Face,
    channels: [FaceLevels; 2],
}

impl BorderLightFace {
    /// The face that this is the outer layer of.
    pub fn face(&self) -> Face {
        self.face
    }

    /// The light at `a * 32 + b`, if that is below 1,024.
    pub fn get(&self, index: usize) -> Option<VoxelLight> {
        let (a, b) = (index / SIDE, index % SIDE);
        let (word, bit) = match self.face {
            Face::PosX | Face::NegX => (a, b),
            _ => (b, a),
        };
        let level = |channel| self.channel(channel).get(word, bit);
        (index < CHUNK_CELLS).then(|| VoxelLight::new(level(Channel::Sun), level(Channel::Block)))
    }

    pub(crate) fn channel(&self, channel: Channel) -> &FaceLevels {
        &self.channels[channel as usize]
    }
}

/// The outer layer of `map` on `face`.
pub fn extract_border(map: &ChunkLightMap, face: Face) -> BorderLightFace {
    let channels = Channel::all().map(|channel| match map.channel(channel) {
        Grid::Uniform(levels) => FaceLevels::uniform(levels.get(0, 0)),
        varied => {
            let mut levels = FaceLevels::DARK;
            copy_bands(varied, BandSet::ALL, face, &mut levels);
            levels
        }
    });
    BorderLightFace { face, channels }
}

/// Whether the neighbour on this face has anything to do, now that `old` has become `new`.
pub fn border_changed(old: &BorderLightFace, new: &BorderLightFace) -> bool {
    let changed = |channel| changed_bits(old.channel(channel), new.channel(channel)) != 0;
    Channel::all().into_iter().any(changed)
}

/// The outer layers of one section on all six faces. They are derived, and never stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChunkBorderLights {
    faces: [BorderLightFace; 6],
}

impl ChunkBorderLights {
    /// Extracts all six borders of `map`.
    pub fn new(map: &ChunkLightMap) -> Self {
        Self {
            faces: Face::all().map(|face| extract_border(map, face)),
        }
    }

    /// The outer layer on `face`.
    pub fn face(&self, face: Face) -> &BorderLightFace {
        &self.faces[face as usize]
    }

    /// Catches up with the voxels of `map` that `changed`, and says which neighbours can see them.
    pub(crate) fn refresh(
        &mut self,
        map: &ChunkLightMap,
        channel: Channel,
        changed: &Extent,
    ) -> LinkSet {
        let changes = self.faces.each_mut().map(|border| {
            if !changed.may_touch(border.face) {
                return 0;
            }
            let levels = &mut border.channels[channel as usize];
            let old = *levels;
            copy_bands(map.channel(channel), changed.bands, border.face, levels);
            changed_bits(&old, levels)
        });
        let mut links = LinkSet::default();
        links.insert_where(|link| changes[link.face() as usize] & link.touching_bits() != 0);
        links
    }

    /// Whether the neighbour at `link` can see any light in `channel`.
    pub(crate) fn shines_on(&self, link: Link, channel: Channel) -> bool {
        let lit = self.face(link.face()).channel(channel).lit();
        lit.merged() & link.touching_bits() != 0
    }
}

/// The old levels of the voxels that have grown darker.
pub(crate) fn faded(old: &FaceLevels, new: &FaceLevels) -> FaceLevels {
    old.only(new.below(old))
}

/// The bit positions at which any word differs.
fn changed_bits(old: &FaceLevels, new: &FaceLevels) -> u32 {
    old.differing(new).merged()
}

fn copy_bands(light: &Grid<BandLevels>, bands: BandSet, face: Face, border: &mut FaceLevels) {
    (bands & face.bands()).for_each(|band| {
        for (plane, border) in light.get(band).0.iter().zip(&mut border.0) {
            face.copy_out(band, plane, border);
        }
    });
}
