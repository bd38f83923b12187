//! A whole world in one grid, and measurements of it that share no code with the generator.

use std::sync::Arc;

use hexfall_hex::{ChunkCoordinates, HexCoordinates, HexGraph, OffsetCoordinates, WorldSize};
use hexfall_worldgen::check::{Checker, Report};
use hexfall_worldgen::{Cell, Definition, NO_WATER, Plan, Recipe, WaterBodyType};

/// Land everywhere, as a line of a definition.
pub const NO_SEA: &str = "land = { shape = 'rectangular', land_threshold = 0, edge_falloff = 0 }";

/// How many cases a seeded test runs: `quick`, unless the environment asks for more.
pub fn cases(variable: &str, quick: u64) -> u64 {
    std::env::var(variable).map_or(quick, |count| count.parse().unwrap())
}

pub fn recipe(text: &str, seed: u64, size: &str) -> Arc<Recipe> {
    let definition = Definition::from_toml(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    Arc::new(Recipe::new(
        Arc::new(definition),
        seed,
        size.parse().unwrap(),
    ))
}

pub fn plan(text: &str, seed: u64, size: &str) -> Plan {
    Plan::new(recipe(text, seed, size)).unwrap()
}

pub fn check(plan: &Plan) -> Report {
    let mut checker = Checker::new(plan);
    plan.strips().for_each(|strip| checker.add(&strip));
    checker.finish()
}

pub struct World {
    pub plan: Plan,
    pub cells: HexGraph<Cell>,
}

impl World {
    pub fn new(text: &str, seed: u64, size: &str) -> Self {
        Self::of(plan(text, seed, size))
    }

    pub fn of(plan: Plan) -> Self {
        let size: WorldSize = plan.recipe().size();
        let terrains: Vec<_> = size
            .chunks(0)
            .map(|chunk| plan.terrain(chunk).unwrap())
            .collect();
        let (cols, rows) = (size.cols() as usize, size.rows() as usize);
        let cells = HexGraph::from_fn(OffsetCoordinates::new(0, 0), cols, rows, |hex| {
            let chunk = ChunkCoordinates::from_hex(hex, 0);
            terrains[(chunk.z * size.width() as i32 + chunk.x) as usize].cell(hex.cell_index())
        });
        Self { plan, cells }
    }

    pub fn at(&self, col: i32, row: i32) -> Cell {
        *self
            .cells
            .get(OffsetCoordinates::new(row, col).to_hex())
            .unwrap()
    }

    pub fn all(&self) -> impl Iterator<Item = Cell> {
        self.cells.values().iter().copied()
    }

    pub fn places(&self, is_wanted: impl Fn(Cell) -> bool) -> Vec<HexCoordinates> {
        self.cells
            .iter()
            .filter(|(_, cell)| is_wanted(**cell))
            .map(|(hex, _)| hex)
            .collect()
    }

    pub fn count(&self, body: WaterBodyType) -> usize {
        self.all()
            .filter(|cell| cell.water_body_type == body)
            .count()
    }

    /// Each cell with each of its neighbours.
    pub fn pairs(&self) -> impl Iterator<Item = (Cell, Cell)> {
        self.cells.iter().flat_map(|(hex, &cell)| {
            self.cells
                .neighbors(hex)
                .map(move |(_, &other)| (cell, other))
        })
    }

    /// The most that a stored distance, to the sea or to any water, differs from the true one.
    pub fn distance_error(&self) -> u32 {
        let error = |is_source: fn(Cell) -> bool, stored: fn(Cell) -> i16| {
            let truth = self.cells.distances(self.places(is_source), |_, _| true);
            let truth = truth
                .values()
                .iter()
                .map(|steps| steps.unwrap_or(NO_WATER as u32));
            truth
                .zip(self.all())
                .map(|(steps, cell)| steps.abs_diff(stored(cell) as u32))
                .max()
        };
        let to_sea = error(is_sea, |cell| cell.distance_to_sea);
        to_sea
            .max(error(Cell::is_wet, |cell| cell.distance_to_water))
            .unwrap()
    }

    /// The share of the start's island that a player can walk or swim to, keeping off the sea.
    pub fn walkable_share(&self) -> f64 {
        let start = [self.plan.start().to_hex()];
        let step_height = self.plan.recipe().definition().rules().step_height as i16;
        let island = self.cells.flood_fill(start, |_, &to| !is_sea(to));
        let can_step =
            |from: &Cell, &to: &Cell| !is_sea(to) && to.surface() - from.surface() <= step_height;
        self.cells.flood_fill(start, can_step).len() as f64 / island.len() as f64
    }

    /// The lake and swamp cells from which no path over water gets down to the sea.
    pub fn landlocked(&self) -> Vec<HexCoordinates> {
        let upstream = |from: &Cell, to: &Cell| to.is_wet() && to.water_level >= from.water_level;
        let reached = self.cells.distances(self.places(is_sea), upstream);
        let mut lakes = self.places(|cell| cell.water_body_type.is_still());
        lakes.retain(|&hex| reached.get(hex).unwrap().is_none());
        lakes
    }
}

pub fn is_sea(cell: Cell) -> bool {
    cell.water_body_type == WaterBodyType::Sea
}
