use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_sim::{Command, Refusal};
use hexfall_sim::{Dimension, Store};
use hexfall_world::{
    BlockEdit, Changes, ChunkView, SectionChange, SectionCoordinates, WorldStore, check_light,
};

use crate::garden::{ADMIN, BOULDER, FIELD, Garden, TREE, beside, harvest};

/// One with a lit cellar under the corner where its four chunks meet, and a roof above that.
fn built_up() -> Garden {
    let (garden, at) = (Garden::with(&["ann"]), VoxelCoordinates::new);
    garden.fill(at(8, -40, 26), at(22, -36, 38), "air");
    garden.fill(at(15, -40, 31), at(15, -40, 31), "torch");
    garden.fill(at(8, 70, 26), at(22, 70, 38), "stone");
    garden
}

#[test]
fn resetting_each_chunk_keeps_the_light_true_and_ends_with_the_generated_world() {
    let garden = built_up();
    garden.must(ADMIN, harvest(garden.nearest(TREE), 6));
    garden.must(ADMIN, harvest(garden.nearest(BOULDER), 2));
    garden.stand("ann", VoxelCoordinates::new(10, -40, 28));
    let world = garden.store.load(0).unwrap();
    let (chunks, catalog) = (garden.store.chunks(), world.catalog().clone().into());
    for &chunk in &chunks {
        garden.reset(chunk);
        let views = Vec::from_iter(
            chunks
                .iter()
                .map(|&at| ChunkView::new(&catalog, &world, at).unwrap()),
        );
        for view in &views {
            let stored = |at| views.iter().find(|view| view.coordinates() == at);
            assert_eq!(check_light(view, stored), Ok(()), "after {chunk}");
        }
    }
    assert!(garden.rows() == Garden::with(&[]).rows());
    assert_eq!(garden.feet("ann").y, 8);
}

#[test]
fn relighting_mends_rows_that_are_missing_wrong_stray_or_unreadable() {
    let garden = built_up();
    let (sound, world) = (garden.rows(), garden.store.load(0).unwrap());
    let torchlit = world.light(ChunkCoordinates::new(0, 0, 0)).remove(0).data;
    let spoil = |x, z, y, data| SectionChange {
        section: SectionCoordinates::new(ChunkCoordinates::new(x, z, 0), y),
        data,
    };
    let mut changes = Changes::default();
    changes.light = vec![
        spoil(0, 0, -2, None),
        spoil(1, 0, 0, Some(torchlit.clone())),
        spoil(0, 1, 9, Some(torchlit)),
        spoil(1, 1, 0, Some(vec![255; 9])),
    ];
    world.apply(changes);
    assert!(garden.rows() != sound);
    for chunk in garden.store.chunks() {
        garden.arrange(|sim| sim.relight_chunk(&world, chunk));
    }
    assert!(garden.rows() == sound);
}

#[test]
fn a_tree_that_was_left_floating_gets_its_ground_back() {
    let garden = Garden::with(&[]);
    let (world, trunk) = (
        garden.store.load(0).unwrap(),
        garden.nearest(TREE).resource.origin,
    );
    let pit = [-1, -2].map(|up| beside(trunk, 0, up));
    let dug = pit.map(|at| BlockEdit::set(at, hexfall_world::AIR));
    world.apply(world.voxels().set_blocks(&dug).unwrap());
    garden.arrange(|sim| sim.restore_supports(&world, world.chunk_of(trunk)));
    assert_eq!(
        [trunk, pit[0], pit[1]].map(|at| garden.block(at)),
        ["wood", "grass", "air"]
    );
}

#[test]
fn a_reset_of_a_crowded_chunk_is_sliced_and_keeps_players_out_until_it_ends() {
    let (garden, at) = (Garden::field(&["ann"]), VoxelCoordinates::new);
    let generated = garden.rows();
    for y in 20..100 {
        garden.fill(at(0, y, 0), at(15, y, 31), "stone");
    }
    let (chunk, dig) = (ChunkCoordinates::new(0, 0, 0), Command::Dig(FIELD.below()));
    assert!(!garden.in_a_slice(|sim| sim.reset_chunk(&sim.world(0)?, chunk, 0)));
    assert_eq!(garden.run("ann", dig.clone()), Err(Refusal::BeingReset));
    assert!(garden.reset(chunk) > 4);
    assert!(garden.rows() == generated);
    garden.must("ann", dig);
}
