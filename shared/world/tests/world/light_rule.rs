//! What `check_light` finds in light that is wrong.

use std::collections::BTreeMap;

use hexfall_light::ChunkLightMap;
use hexfall_world::{
    LightFault, MemoryWorld, SectionCoordinates, VoxelLight, WorldStore, check_light,
};

use crate::fixtures::*;

fn first_fault(world: &MemoryWorld) -> Option<LightFault> {
    let chunks = world.chunks();
    let views: BTreeMap<_, _> = chunks.map(|at| (at, world.view(at).unwrap())).collect();
    let mut outcomes = views
        .values()
        .map(|view| check_light(view, |at| views.get(&at)));
    outcomes.find_map(Result::err)
}

#[test]
fn the_light_rule_finds_any_one_spoiled_voxel() {
    let mut sound = world_of(2, 1, |col, _| flooded(if col < 8 { -20 } else { 8 }, 8));
    sound.plant(HUT, at(31, 8, 16));
    assert_eq!(first_fault(&sound), None);
    let places = [
        at(31, 9, 16),
        at(32, 9, 16),
        at(2, -15, 2),
        at(20, -300, 2),
        at(20, 300, 2),
    ];
    for (voxel, flip) in places.into_iter().flat_map(|at| [(at, 0x01), (at, 0x10)]) {
        let (section, index) = SectionCoordinates::locate(voxel, 0);
        let light = sound.world().light(voxel).unwrap();
        let row = sound
            .light(section.chunk)
            .into_iter()
            .find(|row| row.section == section);
        let stored = row.map(|row| ChunkLightMap::from_bytes(&row.data).unwrap());
        let mut map = stored.unwrap_or(ChunkLightMap::filled(light));
        map.set(index, VoxelLight::from_byte(light.to_byte() ^ flip));

        let mut spoiled = sound.clone();
        spoiled.put_light(section, Some(map.to_bytes()));
        assert!(
            first_fault(&spoiled).unwrap().at.distance_to(voxel) <= 1,
            "{voxel}"
        );
    }
}

#[test]
fn the_light_rule_finds_a_lost_row_and_an_edit_that_was_never_relit() {
    let mut lost = flat_world(1, 1);
    lost.put_light(section(0), None);
    let fault = first_fault(&lost).unwrap();
    assert_eq!(
        (fault.stored, fault.expected),
        (VoxelLight::DARK, VoxelLight::SKY)
    );

    let mut stale = flat_world(1, 1);
    stale.put(at(4, -40, 4), TORCH);
    stale.put_edits(section(-2), None);
    assert_eq!(first_fault(&stale).unwrap().at, at(4, -40, 4));
}
