//! The one wrapper round the SpacetimeDB SDK.
#![allow(dead_code)]

mod address;
mod args;
mod error;

pub use address::Address;
pub use args::ServerArgs;
pub use error::NetError;
