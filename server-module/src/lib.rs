//! The Hexfall SpacetimeDB module: tables and reducers.
