//! What players may dig and place, and what it gives and costs.

use hexfall_hex::VoxelCoordinates;
use hexfall_world::{AIR, BlockId, ItemStack, MemoryWorld, WorldError, WorldStore};
use hexfall_worldgen::{Cell, ZoningType};

use crate::fixtures::*;

fn listed(stacks: &[ItemStack]) -> String {
    let stacks = stacks
        .iter()
        .map(|stack| format!("{} {}", stack.amount, stack.item));
    stacks.collect::<Vec<_>>().join(", ")
}

fn dig(world: &mut MemoryWorld, at: VoxelCoordinates) -> Result<String, WorldError> {
    let dig = world.world().check_dig(at)?;
    world.set_blocks(&[dig.edit])?;
    Ok(listed(&dig.gives))
}

fn place(
    world: &mut MemoryWorld,
    at: VoxelCoordinates,
    block: BlockId,
) -> Result<String, WorldError> {
    let place = world.world().check_place(at, block)?;
    world.set_blocks(&[place.edit])?;
    Ok(listed(&place.cost))
}

#[test]
fn a_natural_voxel_gives_its_drops_once_and_a_placed_one_exactly_its_cost() {
    let (mut world, ground) = (flat_world(1, 1), at(4, 7, 4));
    assert_eq!(dig(&mut world, ground).unwrap(), "1 dirt, 1 worm");
    assert_eq!(
        dig(&mut world, ground),
        Err(WorldError::NothingToDig(ground))
    );
    assert_eq!(place(&mut world, ground, DIRT).unwrap(), "1 dirt");
    assert_eq!(dig(&mut world, ground).unwrap(), "1 dirt");
    assert_eq!(world.block_at(ground), AIR);
}

#[test]
fn a_block_placed_in_water_and_dug_again_leaves_no_trace() {
    let (mut world, wet) = (world_of(1, 1, |_, _| flooded(4, 8)), at(4, 5, 4));
    assert_eq!(dig(&mut world, wet), Err(WorldError::CannotDigWater));
    assert_eq!(place(&mut world, wet, STONE).unwrap(), "2 stone");
    assert_eq!(dig(&mut world, wet).unwrap(), "2 stone");
    assert_eq!(world.block_at(wet), WATER);
    assert_eq!(world.chunk_edits(chunk(0, 0)), []);
}

#[test]
fn a_structure_can_be_dug_but_a_tree_has_to_be_harvested() {
    let mut world = flat_world(1, 1);
    world.plant(HUT, at(20, 8, 20));
    let id = world.plant(TREE, at(4, 8, 4)).id;
    assert_eq!(dig(&mut world, at(17, 8, 20)).unwrap(), "1 wood");
    assert_eq!(world.block_at(at(17, 8, 20)), AIR);
    let resource = "tree".to_owned();
    assert_eq!(
        dig(&mut world, at(5, 12, 4)),
        Err(WorldError::HarvestInstead { id, resource })
    );
}

#[test]
fn blocks_go_only_in_air_or_water_and_only_if_they_have_a_cost() {
    let mut world = flat_world(1, 1);
    let mut refusal = |at, block| place(&mut world, at, block).unwrap_err().to_string();
    assert_eq!(
        refusal(at(0, 7, 0), TORCH),
        "(0, 7, 0) already holds dirt; blocks go in air or water"
    );
    assert_eq!(refusal(at(0, 8, 0), LEAVES), "leaves cannot be placed");
    assert_eq!(refusal(at(0, 8, 0), 77), "unknown block id 77");
}

#[test]
fn nobody_digs_or_builds_in_a_forbidden_zone() {
    let zoning_type = ZoningType::Forbidden;
    let mut world = world_of(1, 1, |_, _| Cell {
        zoning_type,
        ..Cell::dry(8)
    });
    let refusal = Err(WorldError::ForbiddenZone(at(4, 0, 4).to_hex()));
    assert_eq!(dig(&mut world, at(4, 7, 4)), refusal);
    assert_eq!(place(&mut world, at(4, 8, 4), TORCH), refusal);
}

#[test]
fn a_perimeter_holds_across_a_border_for_as_long_as_its_resource_can_return() {
    let mut world = flat_world(2, 1);
    let tree = world.plant(TREE, at(31, 8, 4));
    let geode = world.plant(GEODE, at(31, 8, 20));
    let is_kept = |world: &MemoryWorld, row| {
        let outcome = world.world().check_place(at(32, 9, row), TORCH);
        matches!(outcome, Err(WorldError::OnPerimeter { .. }))
    };
    assert_eq!(
        [4, 5, 20].map(|row| is_kept(&world, row)),
        [true, false, true]
    );
    world.set_standing(tree, false).unwrap();
    world.set_standing(geode, false).unwrap();
    assert_eq!([4, 20].map(|row| is_kept(&world, row)), [true, false]);
}

#[test]
fn a_player_or_a_solid_block_obstructs_a_respawn() {
    let mut world = flat_world(2, 1);
    let tree = resource(TREE, at(31, 8, 4));
    let is_obstructed =
        |world: &MemoryWorld, feet| world.world().is_obstructed(tree, &[feet]).unwrap();
    assert!(!is_obstructed(&world, at(32, 10, 4)));
    assert!(is_obstructed(&world, at(32, 11, 4)));
    world.put(at(33, 13, 4), TORCH);
    assert!(!is_obstructed(&world, at(0, 8, 0)), "a torch is not solid");
    world.put(at(33, 13, 4), STONE);
    assert!(is_obstructed(&world, at(0, 8, 0)));
    world.put(at(33, 13, 4), AIR);
    assert!(!is_obstructed(&world, at(0, 8, 0)));
}

#[test]
fn reach_counts_cells_sideways_and_voxels_from_the_body() {
    let feet = at(10, 8, 10);
    let reaches = |target| CATALOG.check_reach(feet, target).is_ok();
    assert!(reaches(at(15, 14, 10)) && reaches(at(5, 3, 10)));
    assert!(!reaches(at(16, 8, 10)) && !reaches(at(10, 15, 10)) && !reaches(at(10, 2, 10)));
    assert!(!reaches(VoxelCoordinates::new(
        i32::MIN,
        i32::MAX,
        i32::MIN
    )));

    let harvests = |col| {
        CATALOG
            .check_harvest_reach(feet, resource(TREE, at(col, 8, 10)))
            .is_ok()
    };
    assert_eq!([17, 18].map(harvests), [true, false]);
}
