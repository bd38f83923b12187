//! Those of a definition's limits that a reader of its worlds relies on.

/// Characters in the name of a biome, resource, block or item.
pub const NAME_LENGTH: usize = 48;
/// How far below the surface a glowing stratum may reach, since each of its voxels stores light.
pub const GLOWING_DEPTH: i32 = 32;
/// How far a shape reaches below the ground at its origin.
pub const SHAPE_DEPTH: i32 = 8;
/// How far a structure that does not spawn by chance reaches sideways. It stays in the chunks next
/// to its own.
pub const PLACED_REACH: i32 = 31;
