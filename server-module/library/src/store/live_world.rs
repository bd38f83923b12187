//! What is kept in memory of each world.
//!
//! [`LiveWorld`] is a world's parsed form. It stays in the module's memory, which outlasts a
//! refused call and a deleted world, but not a restart. So it holds only what follows from its
//! [`WorldSource`], and every call reads that row to find it.

use std::cell::{OnceCell, RefCell};
use std::num::NonZeroUsize;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Result, ensure};
use hexfall_hex::WorldSize;
use hexfall_sim::Refusal;
use hexfall_world::Catalog;
use hexfall_worldgen::definition::{Definition, Rules};
use hexfall_worldgen::{GENERATOR_VERSION, Generator, Recipe};
use lru::LruCache;
use spacetimedb::{ReducerContext, Table};

use super::format;
use crate::tables::{WorldSource, world_definition, world_job_turn, world_revision, world_source};

const CACHED_WORLDS: NonZeroUsize = NonZeroUsize::new(256).unwrap();

/// Each keeps tens of megabytes of tiles and terrain.
const CACHED_GENERATORS: NonZeroUsize = NonZeroUsize::new(4).unwrap();

thread_local! {
    static WORLDS: RefCell<LruCache<WorldSource, Rc<LiveWorld>>> =
        RefCell::new(LruCache::new(CACHED_WORLDS));
    static GENERATORS: RefCell<LruCache<WorldSource, Generator>> =
        RefCell::new(LruCache::new(CACHED_GENERATORS));
}

impl WorldSource {
    pub(crate) fn size(self) -> Result<WorldSize> {
        Ok(WorldSize::new(self.width_chunks, self.height_chunks)?)
    }

    /// Refuses a world that another version of the module must read.
    fn require_readable(self, ctx: &ReducerContext) -> Result<()> {
        format::require_current(ctx)?;
        ensure!(
            self.generator_version == GENERATOR_VERSION,
            "dimension {} was made by generator version {}, and this module has version \
             {GENERATOR_VERSION}: publish the module that made it, or a newer one",
            self.dimension,
            self.generator_version
        );
        Ok(())
    }
}

/// A world's definition, and what is built from it.
pub struct LiveWorld {
    pub source: WorldSource,
    pub size: WorldSize,
    pub definition: Arc<Definition>,
    pub catalog: Catalog,
    recipe: OnceCell<Arc<Recipe>>,
}

impl LiveWorld {
    /// The world in `dimension`, whatever its phase.
    pub fn load(ctx: &ReducerContext, dimension: u32) -> Result<Rc<Self>> {
        let source = ctx.db.world_source().dimension().find(dimension);
        let source = source.ok_or(Refusal::NoWorld(dimension))?;
        if let Some(world) = WORLDS.with_borrow_mut(|worlds| worlds.get(&source).cloned()) {
            return Ok(world);
        }
        // Checked before the costly parse, as a refused world comes this way in every call.
        source.require_readable(ctx)?;
        let revised = ctx.db.world_revision().dimension().find(dimension);
        let published = || Some(ctx.db.world_definition().dimension().find(dimension)?.toml);
        let text = revised.map(|revised| revised.toml).or_else(published);
        let text = text.ok_or(Refusal::NoWorld(dimension))?;
        Self::new(ctx, source, Definition::from_resolved(text)?)
    }

    /// Loads the world in `dimension`, and says whether that meant parsing its definition. That
    /// is a slice's work by itself, so scheduled work stops there and goes on in its next call.
    ///
    /// A retry goes straight on. A trap empties the memory, so it would otherwise always succeed
    /// at parsing, and its failures would never add up.
    pub fn warm_up(ctx: &ReducerContext, dimension: u32) -> bool {
        let source = ctx.db.world_source().dimension().find(dimension);
        let is_cold = |source| !WORLDS.with_borrow(|worlds| worlds.contains(&source));
        let is_retry = || ctx.db.world_job_turn().iter().any(|turn| turn.failures > 0);
        source.is_some_and(is_cold) && !is_retry() && Self::load(ctx, dimension).is_ok()
    }

    /// Builds the world that `source` describes, and keeps it for later calls.
    pub(super) fn new(
        ctx: &ReducerContext,
        source: WorldSource,
        definition: Definition,
    ) -> Result<Rc<Self>> {
        source.require_readable(ctx)?;
        let world = Rc::new(Self {
            source,
            size: source.size()?,
            catalog: Catalog::from_definition(&definition),
            definition: Arc::new(definition),
            recipe: OnceCell::new(),
        });
        WORLDS.with_borrow_mut(|worlds| worlds.put(source, Rc::clone(&world)));
        Ok(world)
    }

    /// Frees the memory of a world that is gone or has changed.
    pub fn forget(source: WorldSource) {
        WORLDS.with_borrow_mut(|worlds| worlds.pop(&source));
        GENERATORS.with_borrow_mut(|generators| generators.pop(&source));
    }

    pub fn dimension(&self) -> u32 {
        self.source.dimension
    }

    pub fn rules(&self) -> &Rules {
        self.definition.rules()
    }

    pub fn recipe(&self) -> Arc<Recipe> {
        let build = || Recipe::new(Arc::clone(&self.definition), self.source.seed, self.size);
        Arc::clone(self.recipe.get_or_init(|| Arc::new(build())))
    }

    /// Calls `work` with this world's generator.
    pub fn with_generator<T>(&self, work: impl FnOnce(&mut Generator) -> T) -> T {
        GENERATORS.with_borrow_mut(|generators| {
            work(generators.get_or_insert_mut(self.source, || Generator::new(self.recipe())))
        })
    }
}
