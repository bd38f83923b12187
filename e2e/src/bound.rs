//! A caller's rows and identity, as the types of the SDK and the bindings.

use hexfall_testing::Caller;
use spacetimedb_sats::de::DeserializeOwned;
use spacetimedb_sats::de::serde::DeserializeWrapper;
use spacetimedb_sdk::Identity;

/// What a [`Caller`] can give to a test that has the bindings.
pub trait Bound {
    /// Runs a `SELECT *`, and gives its rows as the bindings' row type.
    fn rows<T: DeserializeOwned>(&self, query: &str) -> Vec<T>;

    /// Who this is.
    fn sdk_identity(&self) -> Identity;
}

impl Bound for Caller {
    #[track_caller]
    fn rows<T: DeserializeOwned>(&self, query: &str) -> Vec<T> {
        let rows = self.select(query).into_iter();
        rows.map(|DeserializeWrapper(row)| row).collect()
    }

    fn sdk_identity(&self) -> Identity {
        Identity::from_hex(&self.identity().to_string()[2..]).expect("an identity is hexadecimal")
    }
}
