//! Voxels into the light engine, and changed rows out.

use std::collections::BTreeSet;

use hexfall_light::parts::are_same;
use hexfall_light::{LightEngine, Section, SectionCoordinates};

use super::World;
use crate::{Changes, SectionChange, WorldError, effort};

impl World<'_> {
    /// Makes `change` to what this world has read, which alters voxels only in `sections`. That
    /// leaves `engine` to relight them.
    pub(super) fn reshape(
        &mut self,
        engine: &mut LightEngine,
        sections: &BTreeSet<SectionCoordinates>,
        change: impl FnOnce(&mut Self),
    ) -> Result<(), WorldError> {
        for &section in sections {
            if engine.section(section).is_none()
                && let Some(stored) = self.stored_section(section)?
            {
                engine.insert(section, stored);
            }
        }
        change(self);
        for &section in sections {
            if let (Some(_), Some(relief)) = (engine.section(section), self.relief(section.chunk)?)
            {
                engine.set_voxels(section, self.section_voxels(section, &relief)?);
            }
        }
        Ok(())
    }

    /// Runs `engine`, and adds the rows of light that differ to `changes`.
    pub(super) fn relight(
        mut self,
        mut engine: LightEngine,
        mut changes: Changes,
    ) -> Result<Changes, WorldError> {
        for section in engine.relight_with(|section| self.stored_section(section))? {
            let (Some(lit), Some(relief)) = (engine.section(section), self.relief(section.chunk)?)
            else {
                continue;
            };
            let needs_row = !lit.light.is_filled_with(relief.unstored_light(section.y));
            let data = needs_row.then(|| match self.decoded {
                Some(decoded) => decoded.encode(section, &lit.light),
                None => lit.light.to_bytes(),
            });
            self.effort += effort::RELIGHT;
            self.effort += effort::BYTE * data.as_ref().map_or(0, Vec::len);
            let old = self.light_rows(section.chunk).get(&section.y);
            let [new, old] = [data.as_ref(), old].map(|bytes| bytes.map(Vec::as_slice));
            if !new
                .zip(old)
                .map_or(new.is_none() && old.is_none(), |(new, old)| {
                    are_same(new, old)
                })
            {
                changes.stale.insert(section.chunk);
                changes.light.push(SectionChange { section, data });
            }
        }
        changes.effort = self.effort;
        Ok(changes)
    }

    pub(super) fn stored_section(
        &mut self,
        section: SectionCoordinates,
    ) -> Result<Option<Section>, WorldError> {
        let Some(relief) = self.relief(section.chunk)? else {
            return Ok(None);
        };
        Ok(Some(Section {
            voxels: self.section_voxels(section, &relief)?,
            light: self.stored_light(section, &relief)?,
        }))
    }
}
