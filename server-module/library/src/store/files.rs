//! The files of art, which stay for as long as a world or a stored definition names them.

use std::time::Duration;

use anyhow::{Result, ensure};
use hexfall_sim::Quoted;
use hexfall_wire::{PART_BYTES, Row, file_topics};
use hexfall_worldgen::definition::{Definition, is_file_hash, limits};
use spacetimedb::{ReducerContext, Table};

use super::{feed, time};
use crate::tables::{WorldFile, WorldFileUse, world_file, world_file_use};

/// An upload keeps its files this long, for the definition that is to follow it.
const UPLOAD_LASTS: Duration = Duration::from_secs(3600);
const UPLOAD: &str = "upload";
const REMOVALS_PER_TICK: usize = 16;

/// What keeps a definition's files.
#[derive(Clone, Copy)]
pub enum User<'a> {
    World(u32),
    Definition(&'a str),
}

impl User<'_> {
    fn key(self) -> String {
        match self {
            Self::World(dimension) => format!("world {dimension}"),
            Self::Definition(name) => format!("definition {name}"),
        }
    }
}

/// Stores the part that starts at `offset`, of the file that has this `hash` and so many `bytes`.
pub fn put_part(
    ctx: &ReducerContext,
    hash: String,
    bytes: u32,
    offset: u32,
    data: Vec<u8>,
) -> Result<()> {
    let (length, start) = (bytes as usize, offset as usize);
    ensure!(is_file_hash(&hash), "{} is no file's hash", Quoted(&hash));
    let most = limits::FILE_BYTES;
    ensure!(
        (1..=most).contains(&length),
        "a file has 1 to {most} bytes, not {length}"
    );
    let mut old = ctx.db.world_file().hash().find(&hash);
    if let Some(other) = old.take_if(|old| old.bytes != bytes) {
        file_topics(&hash, other.bytes as usize).for_each(|topic| feed::clear(ctx, topic));
    }
    let stored = old.map_or(0, |old| old.stored_bytes);
    let is_next = offset <= stored && start.is_multiple_of(PART_BYTES) && start < length;
    ensure!(
        is_next && data.len() == PART_BYTES.min(length - start),
        "a file comes in order, in parts of {PART_BYTES} bytes, and this one has {stored} so far"
    );
    let stored_bytes = stored.max(offset + data.len() as u32);
    if let Some(topic) = file_topics(&hash, length).nth(start / PART_BYTES) {
        feed::put(ctx, topic, &Row::Part(data));
    }
    end_upload(ctx, &hash);
    ctx.db.world_file().hash().delete(&hash);
    ctx.db.world_file().insert(WorldFile {
        hash: hash.clone(),
        bytes,
        stored_bytes,
    });
    let (user, until) = (UPLOAD.to_owned(), (time::now(ctx) + UPLOAD_LASTS).0);
    ctx.db
        .world_file_use()
        .insert(WorldFileUse { hash, user, until });
    Ok(())
}

/// Has `user` keep the files of `definition` and no others. It stores those whose bytes that has, and frees them.
pub fn keep(ctx: &ReducerContext, user: User, definition: &mut Definition) -> Result<()> {
    release(ctx, user);
    for (hash, file) in definition.files() {
        let stored = ctx.db.world_file().hash().find(hash);
        if stored.is_none_or(|stored| stored.stored_bytes != file.bytes) {
            let bytes = definition
                .contents()
                .get(hash)
                .map_or(&[][..], |bytes| bytes);
            let name = Quoted(&file.name);
            ensure!(
                !bytes.is_empty(),
                "the file {name} is not stored; `hexfall upload` sends it"
            );
            for (offset, part) in (0..).step_by(PART_BYTES).zip(bytes.chunks(PART_BYTES)) {
                put_part(ctx, hash.clone(), file.bytes, offset, part.to_vec())?;
            }
        }
        end_upload(ctx, hash);
        ctx.db.world_file_use().insert(WorldFileUse {
            hash: hash.clone(),
            user: user.key(),
            until: i64::MAX,
        });
    }
    definition.drop_contents();
    Ok(())
}

/// Has `user` keep no files.
pub fn release(ctx: &ReducerContext, user: User) {
    let uses = ctx.db.world_file_use();
    for old in Vec::from_iter(uses.user().filter(&user.key())) {
        let (hash, user) = (old.hash.clone(), String::new());
        uses.delete(old);
        uses.insert(WorldFileUse {
            hash,
            user,
            until: 0,
        });
    }
}

/// Removes some of the files that nothing keeps, and says whether there may be more.
pub fn sweep(ctx: &ReducerContext) -> bool {
    let (files, uses) = (ctx.db.world_file(), ctx.db.world_file_use());
    let ended = Vec::from_iter(
        uses.until()
            .filter(..time::now(ctx).0)
            .take(REMOVALS_PER_TICK),
    );
    let has_more = ended.len() == REMOVALS_PER_TICK;
    for old in ended {
        let hash = old.hash.clone();
        uses.delete(old);
        let is_unused = uses.hash().filter(&hash).next().is_none();
        if let Some(file) = files.hash().find(&hash).filter(|_| is_unused) {
            file_topics(&hash, file.bytes as usize).for_each(|topic| feed::clear(ctx, topic));
            files.delete(file);
        }
    }
    has_more
}

fn end_upload(ctx: &ReducerContext, hash: &str) {
    let uses = ctx.db.world_file_use();
    for old in Vec::from_iter(uses.hash().filter(hash).filter(|it| it.user == UPLOAD)) {
        uses.delete(old);
    }
}
