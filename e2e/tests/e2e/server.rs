//! The module's reducers and jobs, called over HTTP and checked with SQL.

mod admins;
mod api;
mod building;
mod chat;
mod definitions;
mod deletion;
mod economy;
mod extremes;
mod figures;
mod floods;
pub mod garden;
mod generation;
mod harvesting;
mod heavy;
mod homestead;
mod idleness;
mod jobs;
mod layout;
mod lifecycle;
mod migrations;
mod new_game;
mod on_demand;
mod parity;
mod players;
mod privacy;
mod rates;
mod refusals;
mod restarts;
mod underground;
mod verbs;

use crate::tables;
