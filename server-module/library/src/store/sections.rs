//! The light and the edits of sections, each cut into short rows.

use std::collections::BTreeMap;

use hexfall_hex::ChunkCoordinates;
use hexfall_light::parts::are_same;
use hexfall_world::{SectionChange, SectionRow};
use spacetimedb::{ReducerContext, Table};

use super::{chunks, land_cache};
use crate::tables::{SectionEdit, SectionLight, section_edit, section_light};

/// A chunk with more rows than this, of up to 256 bytes or so each, is not kept in memory.
const MOST_KEPT_ROWS: usize = 256;

/// Two tables with the same columns.
#[derive(Clone, Copy)]
pub enum Sections {
    Light,
    Edits,
}

/// A row of either.
pub struct Row {
    pub id: u64,
    pub section_y: i32,
    pub data: Vec<u8>,
}

/// Runs `$work` with `$table` as the table of `$sections`, and `$row` as the type of its rows.
macro_rules! on_table {
    ($sections:expr, $ctx:expr, |$table:ident $(: $row:ident)?| $work:expr) => {
        match $sections {
            Sections::Light => {
                $(type $row = SectionLight;)?
                let $table = $ctx.db.section_light();
                $work
            }
            Sections::Edits => {
                $(type $row = SectionEdit;)?
                let $table = $ctx.db.section_edit();
                $work
            }
        }
    };
}

impl Sections {
    /// A chunk's rows, as they are stored.
    pub fn rows(self, ctx: &ReducerContext, chunk: ChunkCoordinates) -> Vec<Row> {
        on_table!(self, ctx, |table| {
            let rows = table.chunk_id().filter(chunks::key(chunk));
            rows.map(|row| Row {
                id: row.id,
                section_y: row.section_y,
                data: row.data,
            })
            .collect()
        })
    }

    /// Calls `work` with the same rows as they are kept, and with what is kept of their sections.
    fn with_rows<T>(
        self,
        ctx: &ReducerContext,
        chunk: ChunkCoordinates,
        work: impl FnOnce(&mut Vec<Row>, &mut Option<Vec<SectionRow>>) -> T,
    ) -> T {
        land_cache::with(chunk, |kept| {
            let (rows, joined) = (
                &mut kept.sections[self as usize],
                &mut kept.joined[self as usize],
            );
            let outcome = work(rows.get_or_insert_with(|| self.rows(ctx, chunk)), joined);
            if rows.take_if(|rows| rows.len() > MOST_KEPT_ROWS).is_some() {
                *joined = None;
            }
            outcome
        })
    }

    /// Those of a chunk's sections whose heights are `wanted`, each whole.
    pub(super) fn read(
        self,
        ctx: &ReducerContext,
        chunk: ChunkCoordinates,
        wanted: impl Fn(i32) -> bool,
    ) -> Vec<SectionRow> {
        self.with_rows(ctx, chunk, |rows, joined| {
            let rows = rows.iter().map(|row| (row.section_y, row.data.clone()));
            let sections = joined
                .get_or_insert_with(|| SectionRow::join(chunk, rows))
                .iter();
            sections
                .filter(|row| wanted(row.section.y))
                .cloned()
                .collect()
        })
    }

    /// Writes the rows that differ, and no others.
    pub fn write(self, ctx: &ReducerContext, changes: Vec<SectionChange>) {
        if !changes.is_empty() {
            land_cache::note_write(ctx);
        }
        let mut by_chunk = BTreeMap::<_, Vec<_>>::new();
        for change in changes {
            by_chunk
                .entry(change.section.chunk)
                .or_default()
                .push(change);
        }
        for (chunk, changes) in by_chunk {
            self.with_rows(ctx, chunk, |rows, joined| {
                if let Some(joined) = joined {
                    joined.retain(|row| changes.iter().all(|change| change.section != row.section));
                    let new = changes.iter().filter_map(|it| {
                        Some(SectionRow {
                            section: it.section,
                            data: it.data.clone()?,
                        })
                    });
                    joined.extend(new);
                }
                let is_changed = |row: &mut Row| {
                    changes
                        .iter()
                        .any(|change| change.section.y == row.section_y)
                };
                let (mut stale, mut fresh) =
                    (Vec::from_iter(rows.extract_if(.., is_changed)), Vec::new());
                for SectionChange { section, data } in changes {
                    let pieces = data.map(|data| SectionRow { section, data }.split());
                    for (id, data) in pieces.into_iter().flatten() {
                        match stale
                            .iter()
                            .position(|old| old.id == id && are_same(&old.data, &data))
                        {
                            Some(unchanged) => rows.push(stale.swap_remove(unchanged)),
                            None => fresh.push(Row {
                                id,
                                section_y: section.y,
                                data,
                            }),
                        }
                    }
                }
                rows.extend(self.replace(ctx, chunks::key(chunk), &stale, fresh));
            });
        }
    }

    /// Gives the `fresh` rows back.
    fn replace(
        self,
        ctx: &ReducerContext,
        chunk_id: i64,
        stale: &[Row],
        fresh: Vec<Row>,
    ) -> Vec<Row> {
        on_table!(self, ctx, |table: Stored| {
            for row in stale {
                table.id().delete(row.id);
            }
            let insert = |Row {
                              id,
                              section_y,
                              data,
                          }| {
                let data = table
                    .insert(Stored {
                        id,
                        chunk_id,
                        section_y,
                        data,
                    })
                    .data;
                Row {
                    id,
                    section_y,
                    data,
                }
            };
            fresh.into_iter().map(insert).collect()
        })
    }
}
