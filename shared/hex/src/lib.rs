//! Hex cells, directions, chunks and dense grids for Hexfall worlds.
