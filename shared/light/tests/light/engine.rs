//! Light across many sections.

use std::convert::Infallible;

use hexfall_light::{
    ChunkVoxels, LightEngine, Optics, Section, SectionCoordinates, VoxelIndex, VoxelLight,
};

use crate::helpers::*;

fn light(engine: &LightEngine, section: SectionCoordinates, index: VoxelIndex) -> VoxelLight {
    engine.section(section).unwrap().light.get(index)
}

fn cube() -> impl Iterator<Item = SectionCoordinates> {
    (0..27).map(|n| section(n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1))
}

#[test]
fn a_lamp_lights_6119_voxels_wherever_it_is_and_leaves_none_behind() {
    let mut engine = LightEngine::new();
    cube().for_each(|at| assert!(engine.insert(at, Section::open_sky())));
    let edges = [0, 1, 30, 31];
    let places = (0..32).map(|n| at(edges[n % 4], edges[n / 16 * 3], edges[n / 4 % 4]));
    for place in places {
        engine.set_voxel(section(0, 0, 0), place, lamp(15));
        let touched = engine.relight();
        let maps = touched.iter().map(|&at| &engine.section(at).unwrap().light);
        assert_eq!(maps.map(lit_voxels).sum::<usize>(), 6119);

        engine.set_voxel(section(0, 0, 0), place, Optics::AIR);
        assert_eq!(engine.relight(), touched);
        assert!(cube().all(|at| engine.section(at) == Some(&Section::open_sky())));
    }
}

#[test]
fn a_shaft_through_three_sections_has_15_at_the_bottom_and_0_once_roofed() {
    let mut shaft = ChunkVoxels::filled(Optics::ROCK);
    (0..32).for_each(|y| shaft.set(at(7, y, 9), Optics::AIR));
    let mut engine = LightEngine::new();
    engine.insert(section(0, 1, 0), Section::open_sky());
    for y in -2..=0 {
        engine.insert_new(section(0, y, 0), Section::dark(shaft.clone()));
    }
    engine.relight();
    assert_eq!(
        light(&engine, section(0, -2, 0), at(7, 0, 9)).sunlight(),
        15
    );

    engine.set_voxel(section(0, 0, 0), at(7, 31, 9), Optics::ROCK);
    assert_eq!(engine.relight(), [-2, -1, 0].map(|y| section(0, y, 0)));
    for y in -2..=0 {
        let map = &engine.section(section(0, y, 0)).unwrap().light;
        assert!(map.is_filled_with(VoxelLight::DARK));
    }
}

#[test]
fn light_leaves_a_section_and_comes_back_round_a_wall() {
    let mut walled = air();
    (0..32).for_each(|y| walled.set_row(y, 16, u32::MAX, Optics::ROCK));
    let (west, east) = (section(0, 0, 0), section(1, 0, 0));
    let mut engine = LightEngine::new();
    engine.insert(west, Section::dark(walled));
    engine.insert(east, Section::dark(air()));

    engine.set_voxel(west, at(31, 5, 15), lamp(15));
    engine.relight();
    assert_eq!(light(&engine, west, at(31, 5, 17)).block_light(), 13);

    engine.set_voxel(west, at(31, 5, 15), Optics::AIR);
    engine.relight();
    for at in [west, east] {
        assert!(
            engine
                .section(at)
                .unwrap()
                .light
                .is_filled_with(VoxelLight::DARK)
        );
    }
}

#[test]
fn a_neighbour_is_loaded_only_if_the_border_that_faces_it_changed() {
    let loaded_for = |place| {
        let mut engine = LightEngine::new();
        engine.insert(section(0, 0, 0), Section::open_sky());
        engine.set_voxel(section(0, 0, 0), place, lamp(15));
        let mut loaded = Vec::new();
        let Ok(_) = engine.relight_with(|at| {
            loaded.push(at);
            Ok::<_, Infallible>(Some(Section::open_sky()))
        });
        loaded
    };
    assert_eq!(loaded_for(at(16, 16, 16)), []);
    assert_eq!(loaded_for(at(20, 16, 16)), [section(1, 0, 0)]);
}

#[test]
fn an_edit_at_a_border_and_a_new_section_pull_from_unchanged_neighbours() {
    let (west, east, south) = (section(0, 0, 0), section(1, 0, 0), section(0, 0, 1));
    let mut engine = LightEngine::new();
    engine.insert_new(west, Section::dark(air_with(&[(at(31, 5, 30), lamp(15))])));
    engine.insert_new(east, Section::dark(ChunkVoxels::filled(Optics::ROCK)));
    engine.relight();

    engine.set_voxel(east, at(0, 5, 30), Optics::AIR);
    assert_eq!(engine.relight(), [east]);
    assert_eq!(light(&engine, east, at(0, 5, 30)).block_light(), 14);

    engine.insert_new(south, Section::dark(air()));
    assert_eq!(engine.relight(), [south]);
    assert_eq!(light(&engine, south, at(31, 5, 0)).block_light(), 13);
}

#[test]
fn the_engine_refuses_a_second_copy_of_a_section_and_edits_to_one_that_it_lacks() {
    let mut engine = LightEngine::new();
    assert!(engine.insert(section(0, 0, 0), Section::open_sky()));
    assert!(!engine.insert_new(section(0, 0, 0), Section::dark(air())));
    assert!(!engine.set_voxel(section(1, 0, 0), at(0, 0, 0), lamp(15)));
    assert_eq!(engine.relight(), []);
    assert_eq!(engine.section(section(0, 0, 0)), Some(&Section::open_sky()));
}
