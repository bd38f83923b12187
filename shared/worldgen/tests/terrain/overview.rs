//! The overview, beside the chunks that it stands for.

use std::collections::BTreeSet;

use hexfall_hex::OffsetCoordinates;
use hexfall_worldgen::definition::ResourceType;
use hexfall_worldgen::{Generator, Overview};

use crate::world::World;

#[test]
fn it_has_the_heights_water_forests_and_villages_of_the_real_land() {
    let world = World::new("extends = 'default'", 42, "16x16");
    let (plan, recipe) = (&world.plan, world.plan.recipe());
    let mut generator = Generator::new(recipe.clone());
    let [mut samples, mut high, mut wet, mut trees] = [0; 4];
    let mut buildings = BTreeSet::new();
    for (row, col) in [(0, 0), (0, 256), (256, 0), (256, 256)] {
        let overview = (generator.overview(plan, OffsetCoordinates::new(row, col), 4)).unwrap();
        for place in 0..Overview::SQUARES.pow(2) {
            let (col, row) = (place % Overview::SQUARES, place / Overview::SQUARES);
            let (sample, at) = (overview.sample(col, row), overview.cell(col, row));
            let cell = world.at(at.col, at.row);
            samples += 1;
            high += usize::from((sample.water_level - cell.surface()).abs() > 2);
            wet += usize::from(
                (sample.water_level > sample.elevation) != (cell.surface() > cell.elevation),
            );
            trees += usize::from(sample.tree.is_some());
        }
        buildings.extend(
            overview
                .buildings
                .iter()
                .map(|it| (it.origin, it.resource_def_id)),
        );
    }
    assert!(
        high < samples / 33 && wet < samples / 50,
        "{high} and {wet}"
    );

    let chunks = plan
        .chunks(&Vec::from_iter(recipe.size().chunks(0)))
        .unwrap();
    let kinds = recipe.definition().resources().iter();
    let kinds = Vec::from_iter(kinds.filter(|kind| kind.kind == ResourceType::Tree));
    let placed = chunks.iter().flat_map(|chunk| &chunk.resources);
    let real = placed
        .clone()
        .filter(|it| kinds.iter().any(|kind| kind.id == it.resource_def_id));
    let share = trees as f64 / real.count() as f64;
    assert!((0.7..1.4).contains(&share), "{share}");

    let structures = plan
        .landmarks()
        .iter()
        .flat_map(|place| &place.structures)
        .count();
    let is_real = |(origin, kind): &(hexfall_hex::VoxelCoordinates, u16)| {
        placed
            .clone()
            .any(|it| (it.origin, it.y, it.resource_def_id) == (origin.to_hex(), origin.y, *kind))
    };
    assert!(structures > 10 && buildings.iter().all(is_real));
    assert_eq!(buildings.len(), structures);
}
