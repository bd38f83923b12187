//! Shorthands that the tests share.

use hexfall_hex::ChunkCoordinates;
use hexfall_light::{
    ChunkLightMap, ChunkVoxels, Opacity, Optics, SectionCoordinates, VoxelIndex, VoxelLight,
};

pub const GLASS: Optics = Optics::new(Opacity::Translucent, 0);

pub fn lamp(level: u8) -> Optics {
    Optics::new(Opacity::Clear, level)
}

pub fn at(col: usize, y: usize, row: usize) -> VoxelIndex {
    VoxelIndex::at(col, y, row)
}

pub fn section(x: i32, y: i32, z: i32) -> SectionCoordinates {
    SectionCoordinates::new(ChunkCoordinates::new(x, z, 0), y)
}

pub fn air() -> ChunkVoxels {
    ChunkVoxels::filled(Optics::AIR)
}

pub fn air_with(voxels: &[(VoxelIndex, Optics)]) -> ChunkVoxels {
    let mut section = air();
    for &(index, optics) in voxels {
        section.set(index, optics);
    }
    section
}

pub fn lit_voxels(map: &ChunkLightMap) -> usize {
    let lit = VoxelIndex::all().filter(|&index| map.get(index).block_light() > 0);
    lit.count()
}

/// A map in which no two nearby voxels hold the same light, and no axis mirrors another.
pub fn patterned_map() -> ChunkLightMap {
    let mut map = ChunkLightMap::default();
    for index in VoxelIndex::all() {
        let mixed = index.cell().col() * 7 + index.y() * 31 + index.cell().row() * 113;
        map.set(index, VoxelLight::from_byte(mixed as u8));
    }
    map
}
