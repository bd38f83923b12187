//! The public tables in which a client sees only its own rows. The publisher sees them all.

use spacetimedb::{Filter, client_visibility_filter};

#[client_visibility_filter]
const OWN_INVENTORY: Filter = Filter::Sql("SELECT * FROM inventory WHERE owner = :sender");

#[client_visibility_filter]
const OWN_HARVEST: Filter = Filter::Sql("SELECT * FROM harvest_result WHERE identity = :sender");

#[client_visibility_filter]
const OWN_REPORT: Filter = Filter::Sql("SELECT * FROM world_history_report WHERE viewer = :sender");

#[client_visibility_filter]
const OWN_MESSAGES: Filter = Filter::Sql("SELECT * FROM world_message WHERE owner = :sender");

#[client_visibility_filter]
const OWN_ASIDES: Filter = Filter::Sql("SELECT * FROM world_aside WHERE owner = :sender");

#[client_visibility_filter]
const OWN_METERS: Filter = Filter::Sql("SELECT * FROM world_meters WHERE owner = :sender");

#[client_visibility_filter]
const OWN_FEED: Filter = Filter::Sql("SELECT * FROM world_own_feed WHERE owner = :sender");

#[client_visibility_filter]
const OWN_UNDOS: Filter = Filter::Sql("SELECT * FROM world_undo WHERE viewer = :sender");

/// Anybody may know that water is moving.
#[client_visibility_filter]
const OWN_TASKS: Filter = Filter::Sql(
    "SELECT * FROM world_task WHERE author = :sender OR kind = 'flood' OR kind = 'settle'",
);
