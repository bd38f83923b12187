//! All that differs between the 1.x and the 2.x crates of SpacetimeDB.

pub(crate) use version::*;

#[cfg(feature = "spacetimedb-1")]
mod version {
    use spacetimedb::{ConnectionId, Identity, ReducerContext};

    /// Declares a table: `table!(NAME [OPTIONS] [INDEX: COLUMNS] STRUCT)`.
    macro_rules! table {
        ($name:ident [$($option:tt)*] [$($index:ident: $columns:tt)*] $($row:tt)*) => {
            #[spacetimedb::table(name = $name, $(index(name = $index, btree(columns = $columns)),)* $($option)*)]
            $($row)*
        };
    }
    pub(crate) use table;

    pub fn sender(ctx: &ReducerContext) -> Identity {
        ctx.sender
    }

    pub fn connection_id(ctx: &ReducerContext) -> Option<ConnectionId> {
        ctx.connection_id
    }

    pub fn database_identity(ctx: &ReducerContext) -> Identity {
        ctx.identity()
    }
}

#[cfg(not(feature = "spacetimedb-1"))]
mod version {
    use spacetimedb::{CaseConversionPolicy, ConnectionId, Identity, ReducerContext};

    /// Keeps every name as the 1.x build has it. Otherwise `x0` would become `x_0`.
    #[spacetimedb::settings]
    const CASE_CONVERSION_POLICY: CaseConversionPolicy = CaseConversionPolicy::None;

    macro_rules! table {
        ($name:ident [$($option:tt)*] [$($index:ident: $columns:tt)*] $($row:tt)*) => {
            // Pasting gives the name the attribute's own hygiene, which the 2.x macro relies on.
            pastey::paste! {
                #[spacetimedb::table(accessor = [<$name>], $(index(accessor = $index, btree(columns = $columns)),)* $($option)*)]
                $($row)*
            }
        };
    }
    pub(crate) use table;

    pub fn sender(ctx: &ReducerContext) -> Identity {
        ctx.sender()
    }

    pub fn connection_id(ctx: &ReducerContext) -> Option<ConnectionId> {
        ctx.connection_id()
    }

    pub fn database_identity(ctx: &ReducerContext) -> Identity {
        ctx.database_identity()
    }
}
