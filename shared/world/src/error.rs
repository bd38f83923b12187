//! Refusals. Each one's text names the cause, and can be shown to a player as it is.

use hexfall_hex::{ChunkCoordinates, HexCoordinates, MAX_DIMENSION, VoxelCoordinates, WorldSize};
use hexfall_light::{DecodeError, SectionCoordinates};

use crate::{EDIT_RANGE, MAX_FILL_SIDE, MAX_FILL_VOXELS};

/// Why a world could not be read or changed. Nothing was changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it means")]
pub enum WorldError {
    #[error("cell {cell} is outside the world, which is {size} chunks")]
    OutsideWorld {
        cell: HexCoordinates,
        size: WorldSize,
    },

    #[error("chunk {chunk} is outside the world, which is {size} chunks")]
    ChunkOutsideWorld {
        chunk: ChunkCoordinates,
        size: WorldSize,
    },

    #[error(
        "chunk {chunk} is in dimension {}, and this world is dimension {dimension}",
        chunk.dimension
    )]
    OtherDimension {
        chunk: ChunkCoordinates,
        dimension: u32,
    },

    #[error("a dimension is 0 to {MAX_DIMENSION}, not {0}")]
    NoSuchDimension(u32),

    #[error("chunk {0} is not generated yet")]
    NotGenerated(ChunkCoordinates),

    #[error("chunk {0} is already stored")]
    AlreadyStored(ChunkCoordinates),

    #[error("the terrain of chunk {0} is damaged")]
    DamagedTerrain(ChunkCoordinates),

    #[error("the stored {what} of {section} cannot be read: {cause}")]
    DamagedRow {
        what: &'static str,
        section: SectionCoordinates,
        cause: DecodeError,
    },

    #[error(
        "{at} is too far {} the ground; edits must lie within {EDIT_RANGE} of its elevation, \
         which is {elevation} there",
        if at.y < i32::from(*elevation) { "below" } else { "above" }
    )]
    TooFarFromGround {
        at: VoxelCoordinates,
        elevation: i16,
    },

    #[error("unknown block {name:?}; the blocks are {known}")]
    UnknownBlock { name: String, known: String },

    #[error("unknown {what} {name:?}; the world's definition has {}", if known.is_empty() { "none" } else { known })]
    UnknownKind {
        what: &'static str,
        name: String,
        known: String,
    },

    #[error("there is no room for the {resource} at {at}")]
    NoRoom {
        resource: String,
        at: VoxelCoordinates,
    },

    #[error("unknown block id {0}")]
    UnknownBlockId(u16),

    #[error("unknown kind of resource {0}")]
    UnknownResourceKind(u16),

    #[error(
        "the box is {} x {} x {} voxels; the limit is {MAX_FILL_VOXELS} voxels, and \
         {MAX_FILL_SIDE} on a side",
        sides[0], sides[1], sides[2]
    )]
    BoxTooLarge { sides: [u64; 3] },

    #[error("{0} edits are too many; the limit is {MAX_FILL_VOXELS} at once")]
    TooManyEdits(usize),

    #[error("cell {0} is in a forbidden zone, where nobody may build or dig")]
    ForbiddenZone(HexCoordinates),

    #[error("cell {0} is in the start zone, where players may not build or dig; walk out of it")]
    StartZone(HexCoordinates),

    #[error("that would let water into {zone}, at cell {cell}")]
    WouldFlood {
        zone: &'static str,
        cell: HexCoordinates,
    },

    #[error("{at} holds up the {resource}, and cannot be dug")]
    HoldsUp {
        at: VoxelCoordinates,
        resource: String,
    },

    #[error("the {resource} will grow back on {at}, which cannot be dug")]
    WillReturn {
        at: VoxelCoordinates,
        resource: String,
    },

    #[error("there is no clear line to {0}")]
    NoClearLine(VoxelCoordinates),

    #[error("cell {cell} is on the perimeter of the {resource}, where nobody may build")]
    OnPerimeter {
        cell: HexCoordinates,
        resource: String,
    },

    #[error("there is nothing to dig at {0}")]
    NothingToDig(VoxelCoordinates),

    #[error("water cannot be dug")]
    CannotDigWater,

    #[error("that is part of the {resource} with id {id}; harvest it instead of digging")]
    HarvestInstead { id: u64, resource: String },

    #[error("{0} cannot be placed")]
    NotPlaceable(String),

    #[error("{0}")]
    DoesNotFit(&'static str),

    #[error("there is no door at {0}")]
    NoDoor(VoxelCoordinates),

    #[error("{at} already holds {block}; blocks go in air or water")]
    Occupied { at: VoxelCoordinates, block: String },

    #[error("{at} is out of reach; the reach is {reach}")]
    OutOfReach { at: VoxelCoordinates, reach: u32 },

    #[error("{to} is not next to {from}; a move goes to a neighbouring cell")]
    NotAdjacent {
        from: VoxelCoordinates,
        to: VoxelCoordinates,
    },

    #[error("a step of {rise} is too high; a player climbs at most {step_height}")]
    TooSteep { rise: u32, step_height: u32 },

    #[error("the way is blocked by {block} at {at}")]
    Blocked { at: VoxelCoordinates, block: String },
}
