//! How each block of a catalog is drawn.

use glam::Vec3A;
use hexfall_world::{AIR, BlockRow, Catalog, Opacity};

use super::land::Column;
use super::math::to_linear;

/// A block's form and texture. Its `look` property names one, or else it is guessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    Air,
    Water,
    Solid,
    Grass,
    Bark,
    Planks,
    Bricks,
    Foliage,
    Glass,
    Lantern,
    Crystal,
    Torch,
    Plant,
    Flower,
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
            Self::Lantern | Self::Crystal | Self::Torch | Self::Plant | Self::Flower
        )
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Material {
    pub look: Look,
    /// In linear RGB.
    pub color: Vec3A,
    /// The light that it emits, 0 to 1.
    pub glow: f32,
    pub is_opaque: bool,
    /// Whether it is a whole prism that stops every ray.
    pub is_plain: bool,
    /// How much it shades what is near or behind it, 0 to 1.
    pub bulk: f32,
}

impl Material {
    pub const AIR: Self = Self {
        look: Look::Air,
        color: Vec3A::ZERO,
        glow: 0.0,
        is_opaque: false,
        is_plain: false,
        bulk: 0.0,
    };

    /// Stands for a block that the catalog lacks, as one added since it was read.
    const UNKNOWN: Self = Self {
        look: Look::Solid,
        color: Vec3A::splat(0.2),
        glow: 0.0,
        is_opaque: true,
        is_plain: true,
        bulk: 1.0,
    };

    fn new(block: &BlockRow, catalog: &Catalog) -> Self {
        if block.id == AIR {
            return Self::AIR;
        }
        let opacity = block.optics().opacity();
        let look = if block.id == catalog.water() {
            Look::Water
        } else {
            Look::of(block, opacity)
        };
        let is_opaque = opacity == Opacity::Opaque;
        let bulk = match look {
            _ if block.light > 0 => 0.0,
            Look::Foliage => 0.55,
            _ => f32::from(is_opaque),
        };
        let glow = f32::from(block.light) / f32::from(hexfall_light::MAX_LIGHT);
        Self {
            look,
            color: to_linear(block.rgb()),
            glow,
            is_opaque,
            is_plain: is_opaque
                && matches!(
                    look,
                    Look::Solid | Look::Grass | Look::Bark | Look::Planks | Look::Bricks
                ),
            bulk,
        }
    }
}

/// A catalog's blocks and biome colours, by id.
pub(super) struct Materials {
    blocks: Vec<Material>,
    biomes: Vec<Option<Vec3A>>,
    pub water: Vec3A,
}

impl Materials {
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

    #[inline]
    pub fn of(&self, block: u16) -> &Material {
        self.blocks
            .get(usize::from(block))
            .unwrap_or(&Material::UNKNOWN)
    }

    /// The colour of grass in a column: mostly that of the column's biomes.
    #[inline]
    pub fn grass(&self, grass: &Material, column: &Column) -> Vec3A {
        const BIOME_SHARE: f32 = 0.7;
        /// Blades shade each other, so turf is darker than its colour on a map.
        const SELF_SHADING: Vec3A = Vec3A::new(0.8, 0.72, 0.7);
        let color = |id: u16| {
            self.biomes
                .get(usize::from(id))
                .copied()
                .flatten()
                .unwrap_or(grass.color)
        };
        let first = color(column.terrain(|terrain| &terrain.biome_id));
        let second = color(column.terrain(|terrain| &terrain.second_biome_id));
        let weight = f32::from(column.terrain(|terrain| &terrain.biome_blend)) / 255.0;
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
