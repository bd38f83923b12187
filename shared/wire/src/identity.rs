//! Who a player is.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::WireError;

/// A SpacetimeDB identity, most significant byte first. It is written as 64 hexadecimal digits.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Identity(pub [u8; 32]);

impl Identity {
    /// Its last eight bytes, which pick a player's colours.
    pub fn number(self) -> u64 {
        (self.0.last_chunk().copied()).map_or(0, u64::from_be_bytes)
    }

    /// Its last four, which tell a player from the others near them.
    pub fn tag(self) -> [u8; 4] {
        (self.number() as u32).to_be_bytes()
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl FromStr for Identity {
    type Err = WireError;

    fn from_str(digits: &str) -> Result<Self, WireError> {
        let half = |half| u128::from_str_radix(half, 16).map(u128::to_be_bytes).ok();
        let (high, low) = digits.split_at_checked(32).ok_or(WireError::Damaged)?;
        let bytes = half(high).zip(half(low)).filter(|_| low.len() == 32);
        let bytes = bytes.and_then(|(high, low)| [high, low].concat().try_into().ok());
        bytes.map(Self).ok_or(WireError::Damaged)
    }
}
