//! Which voxels a change alters.

use std::collections::BTreeSet;

use hexfall_hex::VoxelCoordinates;

use super::World;
use crate::{ChangedVoxel, WorldError, effort};

impl World<'_> {
    /// Those of `voxels` that are stored, each once and in order, with what they hold now as both
    /// their before and their after.
    pub(super) fn note_voxels(
        &mut self,
        voxels: impl IntoIterator<Item = VoxelCoordinates>,
    ) -> Result<Vec<ChangedVoxel>, WorldError> {
        let mut voxels = Vec::from_iter(voxels);
        voxels.sort_unstable();
        voxels.dedup();
        let cells = BTreeSet::from_iter(voxels.iter().map(|at| at.to_hex()));
        match Vec::from_iter(cells.iter().take(2))[..] {
            // That paints only the shapes near it.
            [&only] => drop(self.column(only)),
            _ => self.load_columns(&cells)?,
        }
        self.effort += effort::VOXEL * voxels.len();
        let mut noted = Vec::with_capacity(voxels.len());
        for at in voxels {
            if self.columns.contains_key(&at.to_hex()) {
                let (block, is_flooded) = (self.block(at)?, self.flow_at(at)?.is_some());
                noted.push(ChangedVoxel {
                    at,
                    before: block,
                    after: block,
                    was_flooded: is_flooded,
                    is_flooded,
                });
            }
        }
        Ok(noted)
    }

    /// What has become of the `noted` voxels, and of the others in which water has `moved`.
    pub(super) fn compare_voxels(
        &mut self,
        noted: &[ChangedVoxel],
        mut moved: Vec<ChangedVoxel>,
    ) -> Result<Vec<ChangedVoxel>, WorldError> {
        moved.retain(|voxel| noted.binary_search_by_key(&voxel.at, |old| old.at).is_err());
        let now = self.note_voxels(noted.iter().map(|old| old.at))?;
        let both = noted.iter().zip(now).map(|(old, new)| ChangedVoxel {
            after: new.after,
            is_flooded: new.is_flooded,
            ..*old
        });
        let differs = |voxel: &ChangedVoxel| {
            (voxel.before, voxel.was_flooded) != (voxel.after, voxel.is_flooded)
        };
        Ok(both.filter(differs).chain(moved).collect())
    }
}
