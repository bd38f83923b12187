//! How each block of a catalog is drawn.

use glam::Vec3A;
use hexfall_hex::CellIndex;
use hexfall_terrain::Terrain;
use hexfall_world::{AIR, BlockRow, Catalog, Fitting, Opacity};

use crate::math::to_linear;

/// A block's form and texture. Its `look` property names one, or else it is guessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Look {
    /// Nothing.
    Air,
    /// The block named `water`.
    Water,
    /// A speckled prism.
    Solid,
    /// Turf in the biome's colour, over earth.
    Grass,
    /// A furrowed prism.
    Bark,
    /// A prism of boards.
    Planks,
    /// A prism of bricks.
    Bricks,
    /// A leafy prism with gaps.
    Foliage,
    /// A tinted pane in a frame.
    Glass,
    /// A small lantern.
    Lantern,
    /// A pointed column.
    Crystal,
    /// A torch, on the floor or on a wall.
    Torch,
    /// Tufts of blades.
    Plant,
    /// Heads on stems.
    Flower,
    /// A door or a ladder, of boards.
    Fitting,
    /// Nothing of its own, as a model is drawn there.
    Model,
}

impl Look {
    fn named(name: &str) -> Option<Self> {
        Some(match name.to_ascii_lowercase().as_str() {
            "solid" => Self::Solid,
            "grass" => Self::Grass,
            "bark" => Self::Bark,
            "planks" => Self::Planks,
            "bricks" => Self::Bricks,
            "foliage" => Self::Foliage,
            "glass" => Self::Glass,
            "lantern" => Self::Lantern,
            "crystal" => Self::Crystal,
            "torch" => Self::Torch,
            "plant" => Self::Plant,
            "flower" => Self::Flower,
            _ => return None,
        })
    }

    fn of(block: &BlockRow, opacity: Opacity) -> Self {
        let glows = block.light > 0;
        let look = block
            .property("look")
            .and_then(Self::named)
            .unwrap_or(match opacity {
                Opacity::Opaque => Self::Solid,
                Opacity::Translucent if block.name.contains("leaves") => Self::Foliage,
                Opacity::Translucent => Self::Glass,
                Opacity::Clear if glows => Self::Torch,
                Opacity::Clear if block.solid => Self::Glass,
                Opacity::Clear => Self::Plant,
            });
        if look == Self::Glass && glows {
            Self::Lantern
        } else {
            look
        }
    }

    /// Whether it is a small thing that stands in its voxel, rather than a whole prism.
    #[inline]
    pub fn is_prop(self) -> bool {
        matches!(
            self,
            Self::Lantern
                | Self::Crystal
                | Self::Torch
                | Self::Plant
                | Self::Flower
                | Self::Fitting
                | Self::Model
        )
    }
}

/// How one kind of block is drawn.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Material {
    /// Its form and pattern.
    pub look: Look,
    /// In linear RGB.
    pub color: Vec3A,
    /// The same in sRGB.
    pub rgb: [u8; 3],
    /// The light that it emits, 0 to 1.
    pub glow: f32,
    /// Whether it stops all light.
    pub is_opaque: bool,
    /// Whether it is a whole prism that stops every ray.
    pub is_plain: bool,
    /// How much it shades what is near or behind it, 0 to 1.
    pub bulk: f32,
    /// How it stands, if its look is that of a door or a ladder.
    pub fitting: Option<Fitting>,
    /// Whether its colour is the mean of a texture, which no biome tints.
    pub is_textured: bool,
    /// A renderer's numbers for the tiles on its top, its sides and its bottom, or 0.
    pub tiles: [u16; 3],
    /// A renderer's number for its model.
    pub model: Option<u16>,
}

impl Material {
    /// Empty space.
    pub const AIR: Self = Self {
        look: Look::Air,
        color: Vec3A::ZERO,
        rgb: [0; 3],
        glow: 0.0,
        is_opaque: false,
        is_plain: false,
        bulk: 0.0,
        fitting: None,
        is_textured: false,
        tiles: [0; 3],
        model: None,
    };

    /// Stands for a block that the catalog lacks, as one added since it was read.
    const UNKNOWN: Self = Self {
        look: Look::Solid,
        color: Vec3A::splat(0.2),
        rgb: [128; 3],
        is_opaque: true,
        is_plain: true,
        bulk: 1.0,
        ..Self::AIR
    };

    fn new(block: &BlockRow, catalog: &Catalog) -> Self {
        if block.id == AIR {
            return Self::AIR;
        }
        let opacity = block.optics().opacity();
        let fitting = catalog.fitting(block.id);
        let look = if block.id == catalog.water() {
            Look::Water
        } else if fitting.is_some() {
            Look::Fitting
        } else {
            Look::of(block, opacity)
        };
        let is_opaque = opacity == Opacity::Opaque;
        let bulk = match look {
            _ if block.light > 0 => 0.0,
            Look::Foliage => 0.55,
            Look::Fitting => 0.0,
            _ => f32::from(is_opaque),
        };
        let glow = f32::from(block.light) / f32::from(hexfall_light::MAX_LIGHT);
        Self {
            look,
            color: to_linear(block.rgb()),
            rgb: block.rgb(),
            glow,
            is_opaque,
            is_plain: is_opaque
                && matches!(
                    look,
                    Look::Solid | Look::Grass | Look::Bark | Look::Planks | Look::Bricks
                ),
            bulk,
            fitting,
            is_textured: block.is_textured(),
            ..Self::AIR
        }
    }
}

/// The earth that shows under the turf on a grass block's sides.
pub const EARTH: Vec3A = Vec3A::new(0.2, 0.115, 0.055);
/// A torch's stick.
pub const TORCH_WOOD: Vec3A = Vec3A::new(0.09, 0.05, 0.025);
/// A lantern's frame.
pub const IRON: Vec3A = Vec3A::new(0.03, 0.022, 0.018);
/// A flower's stem.
pub const STEM: Vec3A = Vec3A::new(0.08, 0.24, 0.04);

/// A catalog's blocks and biome colours, by id.
pub struct Materials {
    blocks: Vec<Material>,
    biomes: Vec<Option<Vec3A>>,
    /// The water block's colour, in linear RGB.
    pub water: Vec3A,
}

impl Materials {
    /// The materials of `catalog`.
    pub fn new(catalog: &Catalog) -> Self {
        let rows = catalog.rows();
        let blocks = rows
            .blocks
            .iter()
            .map(|block| (block.id, Material::new(block, catalog)));
        let biomes = rows
            .biomes
            .iter()
            .map(|biome| (biome.id, Some(to_linear(biome.rgb()))));
        let mut materials = Self {
            blocks: by_id(blocks, Material::UNKNOWN),
            biomes: by_id(biomes, None),
            water: Vec3A::ZERO,
        };
        materials.water = materials.of(catalog.water()).color;
        materials
    }

    /// The material of a block.
    #[inline]
    pub fn of(&self, block: u16) -> &Material {
        self.blocks
            .get(usize::from(block))
            .unwrap_or(&Material::UNKNOWN)
    }

    /// The same, for a renderer to give it art.
    pub fn of_mut(&mut self, block: u16) -> Option<&mut Material> {
        self.blocks.get_mut(usize::from(block))
    }

    /// The colour of grass in a column: mostly that of the column's biomes.
    #[inline]
    pub fn grass(&self, grass: &Material, terrain: &Terrain, cell: CellIndex) -> Vec3A {
        let biomes = [&terrain.biome_id, &terrain.second_biome_id].map(|ids| ids[cell.get()]);
        self.turf(
            grass,
            biomes,
            f32::from(terrain.biome_blend[cell.get()]) / 255.0,
        )
    }

    /// The same among two `biomes`, of which the first has this `weight`.
    #[inline]
    pub fn turf(&self, grass: &Material, biomes: [u16; 2], weight: f32) -> Vec3A {
        const BIOME_SHARE: f32 = 0.7;
        /// Blades shade each other, so turf is darker than its colour on a map.
        const SELF_SHADING: Vec3A = Vec3A::new(0.8, 0.72, 0.7);
        if grass.is_textured {
            return grass.color;
        }
        let color = |id: u16| {
            self.biomes
                .get(usize::from(id))
                .copied()
                .flatten()
                .unwrap_or(grass.color)
        };
        let [first, second] = biomes.map(color);
        grass.color.lerp(second.lerp(first, weight), BIOME_SHARE) * SELF_SHADING
    }
}

fn by_id<T: Clone>(entries: impl Iterator<Item = (u16, T)>, missing: T) -> Vec<T> {
    let mut table = Vec::new();
    for (id, value) in entries {
        table.resize(table.len().max(usize::from(id) + 1), missing.clone());
        table[usize::from(id)] = value;
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_look_that_a_definition_allows_is_drawn_as_itself() {
        for name in hexfall_worldgen::definition::LOOKS {
            assert_eq!(
                format!("{:?}", Look::named(name).unwrap()).to_lowercase(),
                name
            );
        }
    }
}
