//! The engine's steps, for callers that hold their sections themselves.

use crate::band::{Band, BandSet, locate_row};
use crate::border::faded;
use crate::flood::{Flood, Propagation, Removal};
use crate::voxel_set::VoxelSet;
use crate::{
    BorderLightFace, Channel, ChunkLightMap, ChunkVoxels, Face, Link, VoxelIndex, extract_border,
};

/// A border that does not face the section that it was given to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("light from that neighbour comes through its {wanted:?} border, not its {given:?}")]
pub struct WrongBorder {
    wanted: Face,
    given: Face,
}

/// Lights every lamp in `voxels`, as far as the section's faces. Returns whether `map` changed.
///
/// ```
/// use hexfall_light::*;
///
/// let (mut west, mut east) = (ChunkLightMap::default(), ChunkLightMap::default());
/// let air = ChunkVoxels::filled(Optics::AIR);
/// let mut with_lamp = air.clone();
/// with_lamp.set(VoxelIndex::at(31, 16, 16), Optics::new(Opacity::Clear, 15));
///
/// let old = extract_border(&west, Face::PosX);
/// propagate_block_light(&mut west, &with_lamp);
/// let new = extract_border(&west, Face::PosX);
/// if border_changed(&old, &new) {
///     propagate_cross_chunk(&mut east, &air, Face::NegX, &new)?;
/// }
/// assert_eq!(east.get(VoxelIndex::at(0, 16, 16)).block_light(), 14);
/// # Ok::<(), WrongBorder>(())
/// ```
pub fn propagate_block_light(map: &mut ChunkLightMap, voxels: &ChunkVoxels) -> bool {
    let mut flood = Flood::new(Propagation, map, voxels, Channel::Block);
    flood.emit(BandSet::ALL);
    !flood.finish().is_empty()
}

/// Takes away the block light that came from or through the voxel `at`, which `voxels` already
/// shows as it now is. The section's other lamps then refill the gap.
///
/// Pass each border that changed to [`remove_cross_chunk`] until none changes. Only then let light
/// back in with [`propagate_cross_chunk`], or two sections may feed each other stale light.
pub fn remove_block_light(map: &mut ChunkLightMap, voxels: &ChunkVoxels, at: VoxelIndex) {
    let (band, row) = locate_row(at.y(), at.cell().row());
    let mut region = Box::<VoxelSet>::default();
    region.insert(band, Band::single(row, 1 << at.cell().col()));

    let invalidated = &mut Some(region);
    let mut removal = Flood::new(Removal { invalidated }, map, voxels, Channel::Block);
    removal.seed_invalidated();
    removal.finish();
    refill(map, voxels, Channel::Block, invalidated.as_deref());
}

/// Lets in both channels from the neighbour at `from`, whose border on this side is `border`.
/// Returns whether `map` changed.
pub fn propagate_cross_chunk(
    map: &mut ChunkLightMap,
    voxels: &ChunkVoxels,
    from: impl Into<Link>,
    border: &BorderLightFace,
) -> Result<bool, WrongBorder> {
    let link = from.into();
    require_facing(link, border)?;
    let ours = extract_border(map, link.face());
    let changes = Channel::all().map(|channel| {
        let mut flood = Flood::new(Propagation, map, voxels, channel);
        flood.receive(link, border.channel(channel), ours.channel(channel));
        flood.finish()
    });
    Ok(changes.iter().any(|changed| !changed.is_empty()))
}

/// Takes away the light that came from the neighbour at `from`, whose border on this side has
/// faded from `old` to `new`. What is left in this section then refills the gap.
pub fn remove_cross_chunk(
    map: &mut ChunkLightMap,
    voxels: &ChunkVoxels,
    from: impl Into<Link>,
    old: &BorderLightFace,
    new: &BorderLightFace,
) -> Result<(), WrongBorder> {
    let link = from.into();
    require_facing(link, old)?;
    require_facing(link, new)?;
    let ours = extract_border(map, link.face());
    for channel in Channel::all() {
        let lost = faded(old.channel(channel), new.channel(channel));
        let invalidated = &mut None;
        let mut removal = Flood::new(Removal { invalidated }, map, voxels, channel);
        removal.receive(link, &lost, ours.channel(channel));
        removal.finish();
        refill(map, voxels, channel, invalidated.as_deref());
    }
    Ok(())
}

fn require_facing(link: Link, border: &BorderLightFace) -> Result<(), WrongBorder> {
    let (wanted, given) = (link.opposite().face(), border.face());
    (wanted == given)
        .then_some(())
        .ok_or(WrongBorder { wanted, given })
}

fn refill(
    map: &mut ChunkLightMap,
    voxels: &ChunkVoxels,
    channel: Channel,
    region: Option<&VoxelSet>,
) {
    let mut propagation = Flood::new(Propagation, map, voxels, channel);
    region
        .into_iter()
        .for_each(|region| propagation.refill(region));
    propagation.finish();
}
