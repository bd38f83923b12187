//! Proofs that stored light and water are what the blocks give. They share no code with what made them.

pub(crate) mod light;
pub(crate) mod water;
