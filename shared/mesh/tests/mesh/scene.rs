use std::collections::BTreeMap;
use std::sync::Arc;

use hexfall_hex::{ChunkCoordinates, VoxelCoordinates, WorldSize};
use hexfall_mesh::{Mesh, Mesher, Surface};
use hexfall_world::{BlockEdit, Catalog, MemoryWorld, NewChunk};
use hexfall_worldgen::{Definition, Plan, Recipe};

pub const ORIGIN: ChunkCoordinates = ChunkCoordinates::new(0, 0, 0);

pub type Section = (i32, i32, i32);

/// A world, and the meshes that a client which has watched it would hold.
pub struct Scene {
    pub world: MemoryWorld,
    mesher: Mesher,
    pub meshes: BTreeMap<Section, Mesh>,
}

impl Scene {
    pub fn new(definition: &str, side: u32) -> Self {
        let definition = Definition::from_toml(definition).unwrap();
        let size = WorldSize::new(side, side).unwrap();
        let catalog = Arc::new(Catalog::from_definition(&definition));
        let plan = Plan::new(Arc::new(Recipe::new(Arc::new(definition), 42, size))).unwrap();
        let chunks = plan.chunks(&Vec::from_iter(size.chunks(0))).unwrap();
        let mut world = MemoryWorld::new(catalog, 0, size);
        world
            .add_chunks(&Vec::from_iter(chunks.iter().map(NewChunk::from)))
            .unwrap();
        Self::of(world)
    }

    /// Feet rest at y = 8, on stone.
    pub fn flat() -> Self {
        let mut scene = Self::new("extends = 'flat'", 2);
        let cells = (-20..64).flat_map(|x| (0..64).map(move |z| VoxelCoordinates::new(x, 7, z)));
        let size = WorldSize::new(2, 2).unwrap();
        scene.set(
            &Vec::from_iter(cells.filter(|at| size.contains_hex(at.to_hex()))),
            "stone",
        );
        scene
    }

    /// Meshes each chunk as it arrives.
    pub fn of(world: MemoryWorld) -> Self {
        let (mesher, meshes) = (Mesher::new(world.catalog()), BTreeMap::new());
        let mut scene = Self {
            world,
            mesher,
            meshes,
        };
        for chunk in Vec::from_iter(scene.world.chunks()) {
            scene.refresh([chunk]);
        }
        scene
    }

    /// The meshes of a client that has all the chunks before it meshes any.
    pub fn fresh_meshes(&self) -> BTreeMap<Section, Mesh> {
        let mut mesher = Mesher::new(self.world.catalog());
        self.world
            .chunks()
            .for_each(|chunk| mesher.set_view(self.world.view(chunk).unwrap()));
        let meshes = std::iter::from_fn(|| {
            mesher
                .next_mesh(ORIGIN)
                .map(|(at, mesh)| (at, mesh.clone()))
        });
        let drawn = meshes.filter(|(_, mesh)| !mesh.is_empty());
        drawn
            .map(|(at, mesh)| ((at.chunk.x, at.y, at.chunk.z), mesh))
            .collect()
    }

    /// Sets voxels, and gives the sections that were meshed again.
    pub fn set(&mut self, voxels: &[VoxelCoordinates], block: &str) -> Vec<Section> {
        let block = Some(self.world.catalog().require_block(block).unwrap().id);
        let edits = Vec::from_iter(voxels.iter().map(|&at| BlockEdit { at, block }));
        let stale = self.world.set_blocks(&edits).unwrap().stale;
        self.refresh(stale)
    }

    pub fn put(&mut self, x: i32, y: i32, z: i32, block: &str) -> Vec<Section> {
        self.set(&[VoxelCoordinates::new(x, y, z)], block)
    }

    pub fn refresh(&mut self, chunks: impl IntoIterator<Item = ChunkCoordinates>) -> Vec<Section> {
        for chunk in chunks
            .into_iter()
            .filter(|&chunk| self.world.contains(chunk))
        {
            self.mesher.set_view(self.world.view(chunk).unwrap());
        }
        let mut sections = Vec::new();
        while let Some((at, mesh)) = self.mesher.next_mesh(ORIGIN) {
            sections.push((at.chunk.x, at.y, at.chunk.z));
            self.meshes
                .insert((at.chunk.x, at.y, at.chunk.z), mesh.clone());
        }
        self.meshes.retain(|_, mesh| !mesh.is_empty());
        sections.sort_unstable();
        sections
    }

    /// The corners of each triangle of one kind of surface.
    pub fn triangles(&self, surface: fn(&Mesh) -> &Surface) -> Vec<[hexfall_mesh::Vertex; 3]> {
        let of = |Surface { vertices, indices }: &Surface| {
            let corners = |three: &[u32]| [0, 1, 2].map(|n| vertices[three[n] as usize]);
            Vec::from_iter(indices.chunks(3).map(corners))
        };
        self.meshes.values().map(surface).flat_map(of).collect()
    }
}
