//! Each rule fails on a world that is spoiled in its way.

use std::sync::{Arc, LazyLock};

use hexfall_hex::{
    CellIndex, ChunkCoordinates, HexCoordinates, HexDirection, OffsetCoordinates, VoxelCoordinates,
    WorldSize,
};

use super::*;
use crate::{
    Cell, Definition, Filling, PlacedResource, Recipe, Run, Terrain, Underground, WaterBodyType,
    ZoningType,
};

static SOUND: LazyLock<World> = LazyLock::new(|| World::new("extends = 'default'"));

#[derive(Clone)]
struct World {
    plan: Plan,
    chunks: Vec<Chunk>,
}

impl World {
    const SIDE: usize = 16;

    fn new(text: &str) -> Self {
        let size = WorldSize::new(Self::SIDE as u32, Self::SIDE as u32).unwrap();
        let recipe = Recipe::new(Arc::new(Definition::from_toml(text).unwrap()), 42, size);
        let plan = Plan::new(Arc::new(recipe)).unwrap();
        let chunks = plan.chunks(&Vec::from_iter(size.chunks(0))).unwrap();
        Self { plan, chunks }
    }

    fn cells(&self) -> impl Iterator<Item = (HexCoordinates, Cell)> {
        self.chunks.iter().flat_map(|chunk| {
            CellIndex::all()
                .map(|index| (chunk.coordinates.hex_at(index), chunk.terrain.cell(index)))
        })
    }

    fn find(&self, is_wanted: impl Fn(HexCoordinates, Cell) -> bool) -> HexCoordinates {
        self.cells()
            .find(|&(hex, cell)| is_wanted(hex, cell))
            .unwrap()
            .0
    }

    fn find_water(&self, body: WaterBodyType) -> HexCoordinates {
        self.find(|_, cell| cell.water_body_type == body)
    }

    fn place(hex: HexCoordinates) -> usize {
        let chunk = ChunkCoordinates::from_hex(hex, 0);
        chunk.z as usize * Self::SIDE + chunk.x as usize
    }

    fn cell(&self, hex: HexCoordinates) -> Cell {
        self.chunks[Self::place(hex)].terrain.cell(hex.cell_index())
    }

    fn with(mut self, hex: HexCoordinates, spoil: impl Fn(&mut Cell)) -> Self {
        let mut spoiled = self.cell(hex);
        spoil(&mut spoiled);
        let terrain = &mut self.chunks[Self::place(hex)].terrain;
        let cell_at = |index| {
            if index == hex.cell_index() {
                spoiled
            } else {
                terrain.cell(index)
            }
        };
        let underground = terrain.underground.clone();
        *terrain = Arc::new(Terrain {
            underground,
            ..Terrain::from_fn(cell_at)
        });
        self
    }

    /// Gives a cell one run in place of its own.
    fn with_run(mut self, hex: HexCoordinates, run: Run) -> Self {
        let underground =
            &mut Arc::make_mut(&mut self.chunks[Self::place(hex)].terrain).underground;
        let others = underground
            .iter()
            .filter(|&(cell, _)| cell != hex.cell_index());
        *underground = Underground::new(others.chain([(hex.cell_index(), run)]).collect());
        self
    }

    /// Hollows out two voxels of a cell, under the height `roof`.
    fn with_cave(self, hex: HexCoordinates, roof: i16) -> Self {
        self.with_run(hex, Run::new(roof - 2..roof, Filling::Air { cave: 0 }))
    }

    fn runs(&self) -> impl Iterator<Item = (HexCoordinates, Run)> {
        self.chunks.iter().flat_map(|chunk| {
            let runs = chunk.terrain.underground.iter();
            runs.map(|(cell, run)| (chunk.coordinates.hex_at(cell), run))
        })
    }

    /// Walls in the cells near one with high, dry ground.
    fn with_dam_round(self, middle: HexCoordinates) -> Self {
        let inside = u32::from(drainage::LAKE_MIDDLE);
        let wall = middle
            .within(drainage::LAKE_MIDDLE + 1)
            .filter(|hex| hex.distance_to(middle) > inside);
        wall.fold(self, |world, hex| {
            world.with(hex, |cell| *cell = Cell::dry(500))
        })
    }

    fn report(&self) -> Report {
        let mut checker = Checker::new(&self.plan);
        Strip::over(self.chunks.chunks(Self::SIDE).map(Arc::from))
            .for_each(|strip| checker.add(&strip));
        checker.finish()
    }

    fn faults(&self, rule: Rule) -> u64 {
        self.report()
            .findings
            .into_iter()
            .find(|finding| finding.rule == rule)
            .unwrap()
            .faults
    }
}

#[test]
fn the_unspoiled_world_is_sound() {
    assert_eq!(
        SOUND.report().broken().collect::<Vec<_>>(),
        [] as [&Finding; 0]
    );
}

#[test]
fn water_with_no_type_and_a_type_with_no_water_break_wetness() {
    let dry = SOUND.find(|_, cell| !cell.is_wet());
    let world = SOUND
        .clone()
        .with(dry, |cell| cell.water_body_type = WaterBodyType::Lake);
    let world = world.with(SOUND.find_water(WaterBodyType::Sea), |cell| {
        cell.water_body_type = WaterBodyType::None;
    });
    assert_eq!(world.faults(Rule::Wetness), 2);
}

#[test]
fn a_low_bank_breaks_banks_across_a_chunk_border() {
    let is_inland_water = |cell: Cell| cell.is_wet() && cell.distance_to_sea > 0;
    let east = HexCoordinates::new(1, 0);
    let bank = SOUND.find(|hex, cell| {
        !cell.is_wet() && hex.cell_index().col() == 31 && is_inland_water(SOUND.cell(hex + east))
    });
    let wet_neighbors = bank
        .neighbors()
        .into_iter()
        .filter(|&hex| SOUND.cell(hex).is_wet())
        .count();
    let world = SOUND.clone().with(bank, |cell| *cell = Cell::dry(-1));
    assert_eq!(world.faults(Rule::Banks), wet_neighbors as u64);
}

#[test]
fn a_high_sea_breaks_levels() {
    let world = SOUND
        .clone()
        .with(SOUND.find_water(WaterBodyType::Sea), |cell| {
            cell.water_level += 1;
        });
    assert_eq!(world.faults(Rule::Levels), 1);
}

#[test]
fn a_step_in_a_lake_breaks_levels_from_both_sides() {
    let is_lake = |hex| SOUND.cell(hex).water_body_type == WaterBodyType::Lake;
    let open_water = SOUND.find(|hex, _| is_lake(hex) && hex.neighbors().into_iter().all(is_lake));
    assert_eq!(
        SOUND
            .clone()
            .with(open_water, |cell| cell.water_level += 1)
            .faults(Rule::Levels),
        12
    );
}

#[test]
fn a_river_that_must_climb_out_of_a_dip_breaks_rivers() {
    let river =
        SOUND.find(|_, cell| cell.water_body_type == WaterBodyType::River && cell.water_level > 10);
    let world = SOUND
        .clone()
        .with(river, |cell| (cell.elevation, cell.water_level) = (0, 1));
    assert!(world.faults(Rule::Rivers) >= 1);
}

#[test]
fn a_dammed_river_breaks_rivers() {
    let world = SOUND
        .clone()
        .with_dam_round(SOUND.find_water(WaterBodyType::River));
    assert!(world.faults(Rule::Rivers) >= 1);
}

#[test]
fn a_dammed_lake_breaks_lakes() {
    let last_joined = *SOUND.plan.joined_lakes.last().unwrap();
    assert_eq!(
        SOUND
            .clone()
            .with_dam_round(last_joined)
            .faults(Rule::Lakes),
        1
    );
}

#[test]
fn a_lake_whose_middle_is_a_tussock_is_judged_by_the_water_round_it() {
    let is_lake = |hex| SOUND.cell(hex).water_body_type == WaterBodyType::Lake;
    let mut lakes = SOUND.plan.joined_lakes.iter().rev();
    let middle = *lakes.find(|lake| lake.within(4).all(is_lake)).unwrap();
    let is_faulted_with_dry_rings = |rings: &[u32]| {
        let dry = (middle.within(5)).filter(|hex| rings.contains(&hex.distance_to(middle)));
        let mut world = dry.fold(SOUND.clone(), |world, hex| {
            world.with(hex, |cell| *cell = Cell::dry(500))
        });
        world.plan.joined_lakes = vec![middle];
        world.faults(Rule::Lakes) == 1
    };
    // A tussock, one in a dammed lake, and no water within a plan step.
    let cases: [&[u32]; 3] = [&[0, 1, 2, 3], &[0, 1, 2, 3, 5], &[0, 1, 2, 3, 4]];
    assert_eq!(cases.map(is_faulted_with_dry_rings), [false, true, true]);
}

#[test]
fn with_no_sea_a_dammed_root_leaves_every_river_without_a_way_down() {
    let world = World::new(
        "extends = 'default'\nland = { land_threshold = 0, edge_falloff = 0, sea_margin = 0, outline = 0, open_edges = false }",
    );
    let report = world.report();
    assert!(report.is_sound() && report.statistics.sea_cells == 0);

    let root = world.plan.root_lake.unwrap();
    let dammed = world.with_dam_round(root);
    let cut_off = dammed.cells().filter(|&(hex, cell)| {
        let is_outside = hex.distance_to(root) > drainage::LAKE_MIDDLE.into();
        is_outside && cell.water_body_type == WaterBodyType::River
    });
    let cut_off = cut_off.count() as u64;
    assert!(cut_off > 1000);
    assert_eq!(dammed.faults(Rule::Rivers), cut_off);
}

#[test]
fn a_river_of_48_cells_along_any_edge_breaks_edges_and_one_of_47_does_not() {
    let lined = |length, edge: fn(i32) -> (i32, i32)| {
        let cells = (100..100 + length).map(edge);
        cells.fold(SOUND.clone(), |world, (row, col)| {
            world.with(OffsetCoordinates::new(row, col).to_hex(), |cell| {
                cell.water_body_type = WaterBodyType::River;
            })
        })
    };
    let edges: [fn(i32) -> _; 4] = [|n| (0, n), |n| (510, n), |n| (n, n % 2), |n| (n, 511)];
    assert_eq!(
        edges.map(|edge| lined(48, edge).faults(Rule::Edges)),
        [1; 4]
    );
    assert_eq!(lined(47, edges[0]).faults(Rule::Edges), 0);
}

#[test]
fn a_still_river_a_false_distance_and_an_unknown_biome_break_fields() {
    let world = SOUND
        .clone()
        .with(SOUND.find_water(WaterBodyType::River), |cell| {
            cell.flow_direction = None;
        })
        .with(SOUND.find_water(WaterBodyType::Lake), |cell| {
            cell.distance_to_water = 1;
        })
        .with(SOUND.find_water(WaterBodyType::Sea), |cell| {
            cell.biome_id = 99;
        });
    assert_eq!(world.faults(Rule::Fields), 3);
}

#[test]
fn an_uneven_or_missing_start_zone_breaks_start() {
    let start = SOUND.plan.start().to_hex();
    let uneven = SOUND.clone().with(start, |cell| cell.elevation += 1);
    let missing = SOUND
        .clone()
        .with(start, |cell| cell.zoning_type = ZoningType::Normal);
    assert_eq!(
        [uneven.faults(Rule::Start), missing.faults(Rule::Start)],
        [1, 1]
    );
}

#[test]
fn a_floating_resource_breaks_resources() {
    let mut world = SOUND.clone();
    world
        .chunks
        .iter_mut()
        .find_map(|chunk| chunk.resources.first_mut())
        .unwrap()
        .y += 1;
    assert_eq!(world.faults(Rule::Resources), 1);
}

#[test]
fn a_seam_breaks_borders_and_changes_the_hash() {
    let first_of_its_chunk = ChunkCoordinates::new(4, 4, 0).hex_at(CellIndex::default());
    let world = SOUND
        .clone()
        .with(first_of_its_chunk, |cell| cell.vegetation_density ^= 1);
    assert_eq!(world.faults(Rule::Borders), 1);
    assert_ne!(world.report().hash, SOUND.report().hash);
}

#[test]
fn two_river_cells_that_flow_into_each_other_break_flow() {
    let is_river = |cell: Cell| cell.water_body_type == WaterBodyType::River;
    let east = HexDirection::East;
    let river = SOUND.find(|hex, cell| is_river(cell) && is_river(SOUND.cell(hex.neighbor(east))));
    let world = SOUND
        .clone()
        .with(river, |cell| cell.flow_direction = Some(east));
    let world = world.with(river.neighbor(east), |cell| {
        cell.flow_direction = Some(east.opposite());
    });
    assert!(world.faults(Rule::Flow) >= 2);
}

#[test]
fn a_cave_under_or_beside_any_water_breaks_caves() {
    for body in [
        WaterBodyType::Sea,
        WaterBodyType::Lake,
        WaterBodyType::River,
    ] {
        let water = SOUND.find_water(body);
        assert_eq!(
            SOUND
                .clone()
                .with_cave(water, SOUND.cell(water).elevation)
                .faults(Rule::Caves),
            1
        );
    }
    let lake = SOUND.find_water(WaterBodyType::Lake);
    let bank = lake
        .neighbors()
        .into_iter()
        .find(|&hex| !SOUND.cell(hex).is_wet())
        .unwrap();
    assert_eq!(
        SOUND
            .clone()
            .with_cave(bank, SOUND.cell(lake).water_level)
            .faults(Rule::Caves),
        1
    );
}

#[test]
fn a_cave_under_the_start_breaks_caves() {
    let start = SOUND.plan.start();
    assert_eq!(
        SOUND
            .clone()
            .with_cave(start.to_hex(), start.y as i16 - 1)
            .faults(Rule::Caves),
        1
    );
}

#[test]
fn a_cave_under_a_resource_and_a_resource_off_its_floor_break_resources() {
    let mut all = SOUND.chunks.iter().flat_map(|chunk| &chunk.resources);
    let depth =
        |placed: &&crate::PlacedResource| i32::from(SOUND.cell(placed.origin).elevation) - placed.y;
    let (outside, inside) = (
        all.clone().find(|placed| depth(placed) == 0),
        all.find(|placed| depth(placed) > 0),
    );
    for placed in [outside.unwrap(), inside.unwrap()] {
        let world = SOUND.clone().with_cave(placed.origin, placed.y as i16 - 1);
        assert_eq!(world.faults(Rule::Resources), 1);
    }
}

#[test]
fn a_cave_beside_a_pool_breaks_pools() {
    let (hex, pool) = SOUND
        .runs()
        .find(|(_, run)| run.filling == Filling::Water)
        .unwrap();
    assert!(
        SOUND
            .clone()
            .with_cave(hex.neighbor(HexDirection::West), pool.top)
            .faults(Rule::Pools)
            >= 1
    );
}

#[test]
fn a_tunnel_that_misses_itself_at_a_chunk_border_breaks_borders() {
    let is_at_border =
        |(hex, run): &(HexCoordinates, Run)| run.is_hollow() && hex.cell_index().col() == 0;
    let (hex, run) = SOUND.runs().find(is_at_border).unwrap();
    assert_eq!(
        SOUND
            .clone()
            .with_cave(hex, run.bottom)
            .faults(Rule::Borders),
        1
    );
}

#[test]
fn a_start_chamber_that_is_filled_in_breaks_start() {
    let world = World::new("extends = 'caverns'");
    let start = world.plan.start();
    assert_eq!(
        world
            .with_cave(start.to_hex(), start.y as i16 + 9)
            .faults(Rule::Start),
        1
    );
}

/// A cell in the middle of a road, where that is dry.
fn road_cell() -> HexCoordinates {
    let cells = &SOUND.plan.routes()[0].cells;
    *cells[cells.len() / 2..]
        .iter()
        .find(|&&hex| !SOUND.cell(hex).is_wet())
        .unwrap()
}

#[test]
fn a_house_that_is_missing_doubled_or_undermined_breaks_places() {
    let house = SOUND.plan.landmarks()[0].structures[1];
    let [mut missing, mut doubled] = [SOUND.clone(), SOUND.clone()];
    missing.chunks[World::place(house.origin)]
        .resources
        .retain(|&placed| placed != house);
    doubled.chunks[World::place(house.origin)]
        .resources
        .push(house);
    let sunk = SOUND
        .clone()
        .with(house.origin, |cell| *cell = Cell::dry(cell.elevation - 1));
    assert_eq!(
        [missing, doubled, sunk].map(|world| world.faults(Rule::Places)),
        [1; 3]
    );
}

#[test]
fn a_wall_a_hole_or_a_tree_in_a_road_breaks_roads() {
    let (hex, ground) = (road_cell(), SOUND.cell(road_cell()).elevation);
    let walled = SOUND
        .clone()
        .with(hex, |cell| *cell = Cell::dry(ground + 3));
    let mut grown = SOUND.clone();
    let oak = SOUND.plan.recipe().definition().resource(0).unwrap();
    let at = VoxelCoordinates::from_hex(hex, ground.into());
    grown.chunks[World::place(hex)]
        .resources
        .push(PlacedResource::new(oak, at, 0, 10));
    for world in [walled, SOUND.clone().with_cave(hex, ground), grown] {
        assert!(world.faults(Rule::Roads) >= 2);
    }
}

#[test]
fn a_river_with_no_bridge_breaks_roads() {
    let mut world = SOUND.clone();
    for chunk in &mut world.chunks {
        chunk
            .resources
            .retain(|placed| placed.resource_def_id != u16::MAX);
    }
    let report = world.report();
    let broken = Vec::from_iter(report.broken());
    assert_eq!((broken.len(), broken[0].rule), (1, Rule::Roads));
    assert!(broken[0].examples[0].ends_with("the road runs into water"));
}
