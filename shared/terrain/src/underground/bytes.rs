//! A chunk's underground as bytes.
//!
//! ```text
//! bytes   = version: u8, count: u8, so many fillings, then runs to the end
//! filling = kind: u8, value: u16         0 is air and its cave, 1 water, 2 rock and its block
//! run     = head: u8, then if head >= 128: cell: u16, bottom: i16; else: gap: u8; then length: u8
//! ```
//!
//! `head & 127` is the run's place among the fillings. A run with a gap starts that far above the
//! one before it, in the same cell.

use hexfall_hex::CellIndex;

use super::{Filling, Run, Underground};

const FORMAT: u8 = 2;
const NEW_CELL: u8 = 0x80;

/// Bytes are not an [`Underground`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("its caves and ore are damaged, or need a newer Hexfall")]
#[non_exhaustive]
pub struct DamagedUnderground;

impl Underground {
    /// Its stored form. A definition's limits keep the runs short enough, and the fillings few.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![FORMAT, self.fillings.len() as u8];
        for span in &self.fillings {
            let (kind, value) = match span.filling {
                Filling::Air { cave } => (0, cave.into()),
                Filling::Water => (1, 0),
                Filling::Rock(block) => (2, block),
            };
            bytes.push(kind);
            bytes.extend(u16::to_le_bytes(value));
        }
        let mut last = None;
        self.iter().for_each(|(cell, run)| {
            let place = (self.fillings).partition_point(|span| span.filling < run.filling) as u8;
            match last.replace((cell, run.top)) {
                Some((same, top)) if same == cell => {
                    bytes.extend([place, (run.bottom - top) as u8]);
                }
                _ => {
                    bytes.push(place | NEW_CELL);
                    bytes.extend((cell.get() as u16).to_le_bytes());
                    bytes.extend(run.bottom.to_le_bytes());
                }
            }
            bytes.push((run.top - run.bottom) as u8);
        });
        bytes
    }

    /// Reads what [`Self::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DamagedUnderground> {
        read(bytes).map(Self::new).ok_or(DamagedUnderground)
    }
}

fn read(bytes: &[u8]) -> Option<Vec<(CellIndex, Run)>> {
    let &[FORMAT, count, ref rest @ ..] = bytes else {
        return None;
    };
    let (fillings, mut rest) = rest.split_at_checked(3 * usize::from(count))?;
    let mut runs: Vec<(CellIndex, Run)> = Vec::new();
    while let Some(&head) = rest.split_off_first() {
        let last = runs.last().map(|&(cell, run)| (cell, run.top));
        let (cell, bottom, length) = match *rest.split_off(..if head < NEW_CELL { 2 } else { 5 })? {
            [a, b, low, high, length] => {
                let cell = CellIndex::new(u16::from_le_bytes([a, b]).into())?;
                let is_later = last.is_none_or(|last| last.0 < cell);
                (
                    is_later.then_some(cell)?,
                    i16::from_le_bytes([low, high]),
                    length,
                )
            }
            [gap, length] => (last?.0, last?.1.checked_add(gap.into())?, length),
            _ => return None,
        };
        let filling = match *fillings.as_chunks().0.get(usize::from(head & !NEW_CELL))? {
            [0, cave, 0] => Filling::Air { cave },
            [1, 0, 0] => Filling::Water,
            [2, low, high] => Filling::Rock(u16::from_le_bytes([low, high])),
            _ => return None,
        };
        let top = bottom.checked_add(length.into()).filter(|_| length > 0)?;
        runs.push((cell, Run::new(bottom..top, filling)));
    }
    Some(runs)
}
