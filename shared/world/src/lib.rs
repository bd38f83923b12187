//! Voxels, edits, movement rules and row formats for Hexfall worlds.
