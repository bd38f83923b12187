//! Deterministic hex worlds with biomes, lakes, rivers and resources, from a TOML definition.
