//! Single voxels, read without building the chunk round them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hexfall_hex::{CHUNK_SIZE, CellIndex, ChunkCoordinates, HexCoordinates, VoxelCoordinates};
use hexfall_light::{SectionCoordinates, VoxelLight};
use hexfall_terrain::Terrain;

use super::World;
use crate::layers::{Layer, STACK, TerrainColumn};
use crate::shape::{ChunkShapes, PlacedShape, ShapeKind, Stroke};
use crate::{AIR, BlockId, Flow, Resource, WorldError};

/// A voxel's block, and where it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Voxel {
    /// What is there.
    pub block: BlockId,
    /// Why it is there.
    pub source: Source,
}

/// What decided a voxel's block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// The ground with its caves and ore, the water on it or the air above.
    Terrain,
    /// The shape of this resource or structure.
    Shape(Resource),
    /// Somebody dug or built there.
    Edit,
    /// Water has flowed there.
    Flow,
}

/// What the terrain and the shapes have in one cell.
pub(super) struct Column {
    terrain: Arc<Terrain>,
    cell: CellIndex,
    /// By height, and then by layer.
    shapes: BTreeMap<(i32, ShapeKind), Voxel>,
}

impl Column {
    pub fn terrain(&self) -> TerrainColumn<'_> {
        TerrainColumn::new(&self.terrain, self.cell)
    }

    /// The heights at which it has shapes, from the lowest.
    pub fn shape_heights(&self) -> impl DoubleEndedIterator<Item = i32> {
        self.shapes.keys().map(|&(y, _)| y)
    }
}

impl World<'_> {
    /// The block at `at`, and where it came from.
    ///
    /// # Errors
    ///
    /// As for every method that reads a voxel: if it is outside the world, its chunk is not
    /// generated yet, or a row is damaged.
    pub fn voxel(&mut self, at: VoxelCoordinates) -> Result<Voxel, WorldError> {
        self.topmost(at, |_| true)
    }

    /// The block at `at`.
    pub fn block(&mut self, at: VoxelCoordinates) -> Result<BlockId, WorldError> {
        Ok(self.voxel(at)?.block)
    }

    /// The stored light at `at`.
    pub fn light(&mut self, at: VoxelCoordinates) -> Result<VoxelLight, WorldError> {
        let relief = self.relief_at(at.to_hex())?;
        let (section, index) = SectionCoordinates::locate(at, self.store.dimension());
        if let Some(map) = self.light_maps.get(&section) {
            return Ok(map.get(index));
        }
        let map = self.stored_light(section, &relief)?;
        Ok(self.light_maps.entry(section).or_insert(map).get(index))
    }

    /// What `at` would hold if nobody had edited it.
    pub(super) fn natural_voxel(&mut self, at: VoxelCoordinates) -> Result<Voxel, WorldError> {
        self.topmost(at, |layer| !matches!(layer, Layer::Edits | Layer::Flow))
    }

    /// What `at` would hold if no water had flowed there.
    pub(crate) fn dry_voxel(&mut self, at: VoxelCoordinates) -> Result<Voxel, WorldError> {
        self.topmost(at, |layer| layer != Layer::Flow)
    }

    /// The ground, water or air that the terrain has at `at`.
    pub(crate) fn terrain_block(&mut self, at: VoxelCoordinates) -> Result<BlockId, WorldError> {
        let catalog = self.catalog;
        Ok(self.column(at.to_hex())?.terrain().block(catalog, at.y))
    }

    /// The voxel of the highest layer that has one at `at`, among those that count.
    fn topmost(
        &mut self,
        at: VoxelCoordinates,
        counts: impl Fn(Layer) -> bool,
    ) -> Result<Voxel, WorldError> {
        let (catalog, cell) = (self.catalog, at.to_hex());
        let filled = self.column(cell)?.terrain().fill_at(catalog, at.y);
        let from = |source| move |block| Voxel { block, source };
        for layer in STACK.into_iter().rev().filter(|&layer| counts(layer)) {
            let voxel = match layer {
                Layer::Flow => self
                    .flow_at(at)?
                    .filter(|flow| !flow.is_shared)
                    .map(|_| from(Source::Flow)(catalog.water())),
                Layer::Edits => self.edit_at(at)?.map(from(Source::Edit)),
                Layer::Shapes(kind) => self.column(cell)?.shapes.get(&(at.y, kind)).copied(),
                Layer::Fill(fill) => filled
                    .filter(|filled| filled.0 == fill)
                    .map(|(_, block)| from(Source::Terrain)(block)),
            };
            if let Some(voxel) = voxel {
                return Ok(voxel);
            }
        }
        Ok(from(Source::Terrain)(AIR))
    }

    /// The block that an edit has put at `at`, if there is one.
    pub fn edit_at(&mut self, at: VoxelCoordinates) -> Result<Option<BlockId>, WorldError> {
        let (section, index) = SectionCoordinates::locate(at, self.store.dimension());
        Ok(self.edits(section)?.get(index))
    }

    /// The water that has flowed to `at`, if any has.
    pub fn flow_at(&mut self, at: VoxelCoordinates) -> Result<Option<Flow>, WorldError> {
        let (section, index) = SectionCoordinates::locate(at, self.store.dimension());
        Ok(self.edits(section)?.flow(index))
    }

    pub(super) fn column(&mut self, hex: HexCoordinates) -> Result<&Column, WorldError> {
        if !self.columns.contains_key(&hex) {
            let column = self.load_column(hex)?;
            self.columns.insert(hex, column);
        }
        Ok(&self.columns[&hex])
    }

    /// Loads those of `cells` that are stored. It paints each chunk's shapes once for them all.
    pub(super) fn load_columns(
        &mut self,
        cells: &BTreeSet<HexCoordinates>,
    ) -> Result<(), WorldError> {
        let mut wanted = BTreeMap::<_, [u32; CHUNK_SIZE as usize]>::new();
        for &hex in cells {
            let (chunk, cell) = (
                ChunkCoordinates::from_hex(hex, self.store.dimension()),
                hex.cell_index(),
            );
            if !self.columns.contains_key(&hex)
                && let Some(relief) = self.relief(chunk)?
            {
                wanted.entry(chunk).or_default()[cell.row()] |= 1 << cell.col();
                let (terrain, shapes) = (relief.terrain, BTreeMap::new());
                self.columns.insert(
                    hex,
                    Column {
                        terrain,
                        cell,
                        shapes,
                    },
                );
            }
        }
        for (chunk, rows) in wanted {
            let shapes = self.shapes(chunk);
            for kind in [ShapeKind::Resource, ShapeKind::Structure] {
                shapes.paint(kind, i32::MIN..i32::MAX, |stroke| {
                    let (block, source) = (stroke.block, Source::Shape(stroke.resource));
                    let cols = stroke.cols & rows[stroke.row];
                    for cell in (Stroke { cols, ..stroke }).cells() {
                        if let Some(column) = self.columns.get_mut(&chunk.hex_at(cell)) {
                            column
                                .shapes
                                .insert((stroke.y, kind), Voxel { block, source });
                        }
                    }
                });
            }
        }
        Ok(())
    }

    fn load_column(&mut self, hex: HexCoordinates) -> Result<Column, WorldError> {
        let terrain = self.relief_at(hex)?.terrain;
        let near = self.resources_near(hex).into_iter();
        let covering = near
            .filter(|resource| resource.standing)
            .filter_map(|resource| PlacedShape::new(self.catalog, resource))
            .filter(|shape| shape.may_cover(hex));
        let chunk = ChunkCoordinates::from_hex(hex, self.store.dimension());
        let covering = ChunkShapes::new(chunk, covering.collect());

        let mut shapes = BTreeMap::new();
        for kind in [ShapeKind::Resource, ShapeKind::Structure] {
            covering.paint(kind, i32::MIN..i32::MAX, |stroke| {
                if stroke.cells().any(|cell| cell == hex.cell_index()) {
                    let (block, source) = (stroke.block, Source::Shape(stroke.resource));
                    shapes.insert((stroke.y, kind), Voxel { block, source });
                }
            });
        }
        Ok(Column {
            terrain,
            cell: hex.cell_index(),
            shapes,
        })
    }

    /// A block's name, for a message.
    pub(super) fn block_name(&self, id: BlockId) -> String {
        let block = self.catalog.block(id);
        block.map_or_else(|| format!("block {id}"), |block| block.name.clone())
    }
}
