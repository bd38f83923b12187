//! What a player may dig and build, and the items that change hands.

use std::collections::BTreeSet;

use hexfall_hex::{HexCoordinates, VoxelCoordinates};
use hexfall_terrain::ZoningType;
use hexfall_terrain::limits::SHAPE_DEPTH;

use super::World;
use crate::{AIR, BlockEdit, BlockId, ChangedVoxel, ItemStack, Resource, Source, WorldError, body};

/// How many cells of a zone, on each side of a refusal, are worth showing.
const SHOWN_ZONE: u16 = 24;

/// A dig that the world allows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dig {
    /// The edit to make.
    pub edit: BlockEdit,
    /// The block that goes.
    pub block: BlockId,
    /// What the digger gains.
    pub gives: Vec<ItemStack>,
}

/// A placement that the world allows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement {
    /// The edit to make.
    pub edit: BlockEdit,
    /// What the builder pays.
    pub cost: Vec<ItemStack>,
}

impl World<'_> {
    /// Decides what digging `at` does. A natural voxel gives its block's drops, and a placed one
    /// exactly its cost. Reach is left to [`Self::check_access`].
    ///
    /// # Errors
    ///
    /// For air, water, the shape of a harvestable resource, the ground of any but a small plant,
    /// a forbidden zone, and any voxel that cannot be edited.
    pub fn check_dig(&mut self, at: VoxelCoordinates) -> Result<Dig, WorldError> {
        self.check_zone(at)?;
        let voxel = self.voxel(at)?;
        let block = self.catalog.block(voxel.block);
        let block = block.ok_or(WorldError::UnknownBlockId(voxel.block))?;
        let gives = match voxel.source {
            _ if block.id == AIR => return Err(WorldError::NothingToDig(at)),
            _ if block.id == self.catalog.water() => return Err(WorldError::CannotDigWater),
            Source::Shape(resource) if !self.is_structure(resource) => {
                let (id, resource) = (resource.id, self.resource_name(resource));
                return Err(WorldError::HarvestInstead { id, resource });
            }
            Source::Edit => &block.cost,
            Source::Terrain | Source::Shape(_) | Source::Flow => &block.drops,
        };
        self.check_supports_nothing(at)?;
        // A block that was placed in open air or water leaves no trace, even if a tree has come
        // back round it since.
        let natural = self.natural_voxel(at)?;
        let has_regrown = matches!(natural.source, Source::Shape(of) if !self.is_structure(of));
        let edit = match self.is_open(natural.block) || has_regrown {
            true => BlockEdit::forget(at),
            false => BlockEdit::set(at, AIR),
        };
        let (block, gives) = (block.id, gives.clone());
        Ok(Dig { edit, block, gives })
    }

    /// Decides what placing `block` at `at` does. Reach, the builder's items and other players'
    /// [`body`]s are the caller's to check, and so is clearing away a [small plant](Self::small_plant_at)
    /// or, for a solid block, a [loose one](Self::is_loose).
    ///
    /// # Errors
    ///
    /// For a block that has no cost, a voxel that holds anything else but air or water, a forbidden zone, a
    /// perimeter, and any voxel that cannot be edited.
    pub fn check_place(
        &mut self,
        at: VoxelCoordinates,
        block: BlockId,
    ) -> Result<Placement, WorldError> {
        let row = self.catalog.block(block);
        let row = row.ok_or(WorldError::UnknownBlockId(block))?;
        if row.cost.is_empty() || block == AIR {
            return Err(WorldError::NotPlaceable(row.name.clone()));
        }
        self.check_zone(at)?;
        let present = self.block(at)?;
        let gives_way = self.small_plant_at(at)?.is_some() || (row.solid && self.is_loose(at)?);
        if !(self.is_open(present) || gives_way) || present == block {
            let block = self.block_name(present);
            return Err(WorldError::Occupied { at, block });
        }
        if let Some(resource) = self.perimeter_at(at) {
            let (cell, resource) = (at.to_hex(), self.resource_name(resource));
            return Err(WorldError::OnPerimeter { cell, resource });
        }
        let (edit, cost) = (BlockEdit::set(at, block), row.cost.clone());
        Ok(Placement { edit, cost })
    }

    /// Checks that `at` is not in, under or over the start zone, which only admins may change.
    pub fn check_outside_start(&mut self, at: VoxelCoordinates) -> Result<(), WorldError> {
        match self.zoning(at.to_hex())? {
            ZoningType::Start => Err(WorldError::StartZone(at.to_hex())),
            _ => Ok(()),
        }
    }

    /// Checks that no water enters the start zone or a forbidden one among the `changed` voxels.
    pub fn check_water_stays_out(&mut self, changed: &[ChangedVoxel]) -> Result<(), WorldError> {
        let flooded = changed.iter().filter(|voxel| voxel.floods());
        for cell in BTreeSet::from_iter(flooded.map(|voxel| voxel.at.to_hex())) {
            let zone = match self.zoning(cell)? {
                ZoningType::Start => "the start zone",
                ZoningType::Forbidden => "a forbidden zone",
                _ => continue,
            };
            return Err(WorldError::WouldFlood { zone, cell });
        }
        Ok(())
    }

    /// Whether a solid block that was placed, or a player with one of these `feet`, is in the way of `resource`.
    pub fn is_obstructed(
        &mut self,
        resource: Resource,
        feet: &[VoxelCoordinates],
    ) -> Result<bool, WorldError> {
        let bodies: Vec<_> = feet.iter().copied().flat_map(body).collect();
        for at in resource.body(self.catalog) {
            let is_built = self
                .edit_at(at)?
                .is_some_and(|block| self.catalog.is_solid(block));
            if is_built || bodies.contains(&at) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The cells round `at` of the zone or the perimeter that forbids digging there, or with
    /// `is_building` placing. They are none if nothing does.
    pub fn protected_cells(
        &mut self,
        at: VoxelCoordinates,
        is_building: bool,
    ) -> Vec<HexCoordinates> {
        let cell = at.to_hex();
        match self.zoning(cell) {
            Ok(zone @ (ZoningType::Start | ZoningType::Forbidden)) => (cell
                .within(SHOWN_ZONE)
                .filter(|&cell| self.zoning(cell) == Ok(zone)))
            .collect(),
            _ => {
                let kept = self.perimeter_at(at).filter(|_| is_building).into_iter();
                kept.flat_map(|it| it.perimeter(self.catalog).chain(it.footprint(self.catalog)))
                    .collect()
            }
        }
    }

    fn check_zone(&mut self, at: VoxelCoordinates) -> Result<(), WorldError> {
        self.check_editable(at)?;
        match self.zoning(at.to_hex())? {
            ZoningType::Forbidden => Err(WorldError::ForbiddenZone(at.to_hex())),
            _ => Ok(()),
        }
    }

    fn zoning(&mut self, cell: HexCoordinates) -> Result<ZoningType, WorldError> {
        let terrain = self.relief_at(cell)?.terrain;
        Ok(terrain.cell(cell.cell_index()).zoning_type)
    }

    /// The resource whose perimeter holds `at`. None reaches from the surface into a cave, or out of one.
    fn perimeter_at(&mut self, at: VoxelCoordinates) -> Option<Resource> {
        let cell = at.to_hex();
        self.resources_near(cell).into_iter().find(|resource| {
            let (origin, rise) = (resource.origin, at.y - resource.origin.y);
            resource.perimeter(self.catalog).any(|kept| kept == cell)
                && rise >= -SHAPE_DEPTH
                && (rise <= SHAPE_DEPTH || !self.is_in_cave(origin))
        })
    }

    fn is_open(&self, block: BlockId) -> bool {
        block == AIR || block == self.catalog.water()
    }

    pub(super) fn is_structure(&self, resource: Resource) -> bool {
        let kind = self.catalog.resource(resource.resource_def_id);
        kind.is_some_and(|kind| kind.is_structure())
    }

    pub(super) fn resource_name(&self, resource: Resource) -> String {
        let kind = self.catalog.resource(resource.resource_def_id);
        kind.map_or_else(|| "resource".to_owned(), |kind| kind.name.clone())
    }
}
