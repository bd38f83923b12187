//! The textures and models that a renderer has ready, in place of the built-in looks.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hexfall_look::material::{Look, Materials};
use hexfall_world::{AIR, BlockId, BlockRow, Catalog};

/// A renderer's own numbers for its art, which come back in the meshes.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Dress {
    /// The tiles on a block's top, sides and bottom. None is 0.
    pub tiles: BTreeMap<BlockId, [u16; 3]>,
    /// The blocks whose tiles are to be blended. Those of any other that lets light in are cut out.
    pub sheer: BTreeSet<BlockId>,
    /// The model of a block.
    pub block_models: BTreeMap<BlockId, u16>,
    /// That of a kind of resource.
    pub resource_models: BTreeMap<u16, u16>,
}

impl Dress {
    /// The catalog to make views with, and its materials.
    ///
    /// A view has only blocks. So a resource with a model is given twins of its own, which are not drawn.
    pub(crate) fn apply(&self, catalog: &Arc<Catalog>) -> (Arc<Catalog>, Materials) {
        let (mut rows, mut twins) = (catalog.rows().clone(), BTreeMap::new());
        let mut spare_ids = (1..=BlockId::MAX).filter(|&id| catalog.block(id).is_none());
        let kinds = rows.resources.iter_mut();
        let modelled = kinds.filter(|kind| self.resource_models.contains_key(&kind.id));
        for voxel in modelled.flat_map(|kind| &mut kind.shape) {
            let stays = [AIR, catalog.water()].contains(&voxel.block);
            if !stays && catalog.fitting(voxel.block).is_none() {
                let twin = twins.entry(voxel.block);
                voxel.block = *twin.or_insert_with(|| spare_ids.next().unwrap_or(AIR));
            }
        }
        let twin = |(&block, &id)| {
            Some(BlockRow {
                id,
                ..catalog.block(block)?.clone()
            })
        };
        rows.blocks.extend(twins.iter().filter_map(twin));
        let catalog = Catalog::new(rows).map_or_else(|_| Arc::clone(catalog), Arc::new);

        let mut materials = Materials::new(&catalog);
        for (&block, &tiles) in &self.tiles {
            let Some(material) = materials.of_mut(block) else {
                continue;
            };
            material.tiles = tiles;
            material.look = match material.look {
                Look::Fitting => Look::Fitting,
                _ if material.is_opaque => Look::Solid,
                look @ (Look::Torch | Look::Plant | Look::Flower) => look,
                Look::Lantern if !catalog.is_solid(block) => Look::Torch,
                Look::Crystal if !catalog.is_solid(block) => Look::Flower,
                _ if self.sheer.contains(&block) => Look::Glass,
                _ => Look::Foliage,
            };
        }
        for &block in self.block_models.keys().chain(twins.values()) {
            let Some(material) = materials.of_mut(block) else {
                continue;
            };
            (material.look, material.bulk) = (Look::Model, 0.0);
            material.model = self.block_models.get(&block).copied();
        }
        (catalog, materials)
    }
}
