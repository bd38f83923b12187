//! A player on the real SDK, which decodes and keeps every row as it comes.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use hexfall::bindings::*;
use hexfall_e2e::{Bound, Caller, Database};
use hexfall_sim::Command;
use spacetimedb_sdk::{Compression, DbContext, Identity, Status, SubscriptionHandle as _};

use super::line::{self, Answer, Feed, Line};

pub struct SdkLine {
    sdk: DbConnection,
    identity: Identity,
    feeds: HashMap<Feed, SubscriptionHandle>,
    answers: Receiver<Answer>,
}

impl SdkLine {
    pub fn open(database: &Database, caller: &Caller) -> Result<Self> {
        let sdk = DbConnection::builder()
            .with_uri(database.host().url())
            .with_module_name(database.name())
            .with_token(Some(caller.token()))
            .with_compression(Compression::None)
            .with_light_mode(true)
            .build()?;
        let (identity, (sender, answers)) = (caller.sdk_identity(), mpsc::channel());
        sdk.reducers.on_any_reducer(move |call| {
            let me = call.db.player().identity().find(&identity);
            // The player may have left.
            let _ = sender.send(Answer {
                is_accepted: matches!(call.event.status, Status::Committed),
                feet: me.as_ref().map(line::feet),
                at: Some(Instant::now()),
            });
        });
        sdk.run_threaded();
        Ok(Self {
            sdk,
            identity,
            feeds: HashMap::new(),
            answers,
        })
    }
}

impl Line for SdkLine {
    fn subscribe(&mut self, feed: Feed) -> Result<()> {
        let builder = self.sdk.subscription_builder();
        self.feeds
            .insert(feed, builder.subscribe(feed.queries(self.identity)));
        Ok(())
    }

    fn unsubscribe(&mut self, feed: Feed) -> Result<()> {
        Ok(self
            .feeds
            .remove(&feed)
            .context("no such subscription")?
            .unsubscribe()?)
    }

    fn call(&mut self, command: Command) -> Result<()> {
        let calls = &self.sdk.reducers;
        Ok(match command {
            Command::Move(to) => calls.move_to(to.x, to.y, to.z),
            Command::SetPose(it) => calls.set_pose(it.offset_x, it.offset_z, it.yaw, it.pitch),
            Command::Harvest {
                resource_id,
                amount,
            } => calls.harvest_resource(resource_id, amount),
            Command::Place { at, block } => calls.place_block(at.x, at.y, at.z, block),
            other => bail!("a crowd does not do {other:?}"),
        }?)
    }

    fn receive(&mut self) -> Result<Vec<Answer>> {
        ensure!(self.sdk.is_active(), "the connection has ended");
        Ok(self.answers.try_iter().collect())
    }
}

impl Drop for SdkLine {
    fn drop(&mut self) {
        // It fails only if it has ended already.
        let _ = self.sdk.disconnect();
    }
}
