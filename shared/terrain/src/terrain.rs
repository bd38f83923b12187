//! The terrain of one chunk, as tables store it.

use hexfall_hex::{CHUNK_CELLS, CellIndex, HexDirection};

use crate::cell::{Cell, NO_FLOW, WaterBodyType, ZoningType};
use crate::underground::Underground;

/// One vector per field of [`Cell`], each with 1,024 values in the order of [`CellIndex`].
///
/// ```
/// use hexfall_hex::CellIndex;
/// use hexfall_terrain::{Cell, Terrain};
///
/// let ramp = Terrain::from_fn(|cell| Cell::dry(cell.col() as i16));
/// assert_eq!(ramp.cell(CellIndex::from_row_col(2, 5)).elevation, 5);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    /// See [`Cell::elevation`].
    pub elevation: Vec<i16>,
    /// See [`Cell::water_level`].
    pub water_level: Vec<i16>,
    /// The codes of [`WaterBodyType`].
    pub water_body_type: Vec<u8>,
    /// The indices of [`HexDirection`], or [`NO_FLOW`].
    pub flow_direction: Vec<u8>,
    /// See [`Cell::biome_id`].
    pub biome_id: Vec<u16>,
    /// See [`Cell::second_biome_id`].
    pub second_biome_id: Vec<u16>,
    /// See [`Cell::biome_blend`].
    pub biome_blend: Vec<u8>,
    /// See [`Cell::vegetation_density`].
    pub vegetation_density: Vec<u8>,
    /// The codes of [`ZoningType`].
    pub zoning_type: Vec<u8>,
    /// See [`Cell::original_elevation`].
    pub original_elevation: Vec<i16>,
    /// See [`Cell::distance_to_water`].
    pub distance_to_water: Vec<i16>,
    /// See [`Cell::distance_to_sea`].
    pub distance_to_sea: Vec<i16>,
    /// Its caves and ore, which have a row of their own.
    pub underground: Underground,
}

impl Terrain {
    /// Builds a chunk's terrain cell by cell, with no caves or ore.
    pub fn from_fn(cell_at: impl FnMut(CellIndex) -> Cell) -> Self {
        fn column<T>(cells: &[Cell], field: impl Fn(&Cell) -> T) -> Vec<T> {
            cells.iter().map(field).collect()
        }
        let cells: Vec<Cell> = CellIndex::all().map(cell_at).collect();
        let flow = |cell: &Cell| cell.flow_direction.map_or(NO_FLOW, HexDirection::to_index);
        Self {
            elevation: column(&cells, |cell| cell.elevation),
            water_level: column(&cells, |cell| cell.water_level),
            water_body_type: column(&cells, |cell| cell.water_body_type.to_code()),
            flow_direction: column(&cells, flow),
            biome_id: column(&cells, |cell| cell.biome_id),
            second_biome_id: column(&cells, |cell| cell.second_biome_id),
            biome_blend: column(&cells, |cell| cell.biome_blend),
            vegetation_density: column(&cells, |cell| cell.vegetation_density),
            zoning_type: column(&cells, |cell| cell.zoning_type.to_code()),
            original_elevation: column(&cells, |cell| cell.original_elevation),
            distance_to_water: column(&cells, |cell| cell.distance_to_water),
            distance_to_sea: column(&cells, |cell| cell.distance_to_sea),
            underground: Underground::default(),
        }
    }

    /// Whether every vector has a value for each cell. Ask this of terrain built from rows.
    pub fn is_complete(&self) -> bool {
        let lengths = [
            self.elevation.len(),
            self.water_level.len(),
            self.water_body_type.len(),
            self.flow_direction.len(),
            self.biome_id.len(),
            self.second_biome_id.len(),
            self.biome_blend.len(),
            self.vegetation_density.len(),
            self.zoning_type.len(),
            self.original_elevation.len(),
            self.distance_to_water.len(),
            self.distance_to_sea.len(),
        ];
        lengths.iter().all(|&length| length == CHUNK_CELLS)
    }

    /// All the fields of one cell. A code that this version does not know reads as the default.
    ///
    /// # Panics
    ///
    /// If the terrain [is not complete](Self::is_complete).
    #[inline]
    pub fn cell(&self, cell: CellIndex) -> Cell {
        let index = cell.get();
        Cell {
            elevation: self.elevation[index],
            water_level: self.water_level[index],
            water_body_type: WaterBodyType::from_code(self.water_body_type[index])
                .unwrap_or_default(),
            flow_direction: HexDirection::from_index(self.flow_direction[index]),
            biome_id: self.biome_id[index],
            second_biome_id: self.second_biome_id[index],
            biome_blend: self.biome_blend[index],
            vegetation_density: self.vegetation_density[index],
            zoning_type: ZoningType::from_code(self.zoning_type[index]).unwrap_or_default(),
            original_elevation: self.original_elevation[index],
            distance_to_water: self.distance_to_water[index],
            distance_to_sea: self.distance_to_sea[index],
        }
    }

    /// How many cells each biome is strongest in, indexed by biome id, up to the highest present.
    pub fn biome_distribution(&self) -> Vec<u16> {
        let length = self
            .biome_id
            .iter()
            .max()
            .map_or(0, |&id| usize::from(id) + 1);
        let mut counts = vec![0_u16; length];
        for &id in &self.biome_id {
            counts[usize::from(id)] = counts[usize::from(id)].saturating_add(1);
        }
        counts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_reads_back_as_it_was_written() {
        let river = Cell {
            elevation: 3,
            water_level: 5,
            water_body_type: WaterBodyType::River,
            flow_direction: Some(HexDirection::West),
            biome_id: 2,
            second_biome_id: 4,
            biome_blend: 200,
            vegetation_density: 9,
            zoning_type: ZoningType::Forbidden,
            original_elevation: 7,
            distance_to_water: 0,
            distance_to_sea: 31,
        };
        let place = CellIndex::from_row_col(1, 2);
        let terrain = Terrain::from_fn(|cell| if cell == place { river } else { Cell::dry(8) });

        assert_eq!(terrain.cell(place), river);
        assert_eq!(terrain.flow_direction[33..36], [NO_FLOW, 3, NO_FLOW]);
        assert_eq!(terrain.biome_distribution(), [1023, 0, 1]);
    }

    #[test]
    fn a_short_vector_is_not_complete() {
        let mut terrain = Terrain::from_fn(|_| Cell::dry(8));
        assert!(terrain.is_complete());
        terrain.zoning_type.pop();
        assert!(!terrain.is_complete());
    }
}
