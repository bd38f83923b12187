//! Building freely, and keeping what was built.

use std::collections::BTreeMap;

use hexfall_hex::VoxelCoordinates;
use hexfall_project::{Files, Project, Structure};
use hexfall_worldgen::Definition;
use hexfall_worldgen::seed::Key;

const TEXT: &str = "extends = 'default'\n";
const GROUND: i32 = 8;

/// The voxels from the least of them, with their heights as they are.
fn aligned(voxels: impl Iterator<Item = (VoxelCoordinates, u16)>) -> Vec<([i32; 3], u16)> {
    let voxels = BTreeMap::from_iter(voxels.map(|(at, block)| ([at.x, at.z, at.y], block)));
    let first = *voxels.keys().next().unwrap();
    let from_first = |([x, z, y], block): ([i32; 3], u16)| ([x - first[0], z - first[1], y], block);
    voxels.into_iter().map(from_first).collect()
}

#[test]
fn a_kept_building_has_exactly_its_blocks_doors_and_cellar() {
    let definition = Definition::from_toml(TEXT).unwrap();
    let id = |name| definition.block_named(name).unwrap().id;
    let door = definition
        .block_named("wooden_door")
        .unwrap()
        .fitting()
        .unwrap();
    for seed in 0..12 {
        let draw =
            |number: u64, most: f32| (Key::new(seed, "hut").with(number).fraction() * most) as i32;
        let corner = VoxelCoordinates::new(draw(0, 99.0), GROUND, draw(1, 99.0));
        let at = |x, y, z| VoxelCoordinates::new(corner.x + x, corner.y + y, corner.z + z);
        let mut built = BTreeMap::from_iter((1..40).map(|n| {
            let block = id(["stone", "sand", "planks", "torch"][n as usize % 4]);
            (
                at(draw(3 * n, 7.0), draw(3 * n + 1, 4.0), draw(3 * n + 2, 6.0)),
                block,
            )
        }));
        let door = door.turned(seed as u8);
        built.extend([(at(-1, 0, 2), door.id()), (at(-1, 1, 2), door.upper().id())]);
        built.extend([
            (at(-1, 0, 3), id("wooden_ladder") + 4),
            (at(2, -1, 2), id("air")),
        ]);
        let mut put = built.clone();
        put.insert(at(20, 0, 0), id("torch"));

        let structure = Structure::nearest(&definition, put, corner, |_| GROUND).unwrap();
        let kept = Definition::from_toml(&structure.add_to(TEXT, "my hut").unwrap()).unwrap();
        let voxels = kept.resource(100).unwrap().shape.voxels().iter();
        assert_eq!(
            aligned(voxels.map(|it| (
                VoxelCoordinates::from_hex(it.offset, it.y + GROUND),
                it.block
            ))),
            aligned(built.into_iter()),
            "seed {seed}"
        );
    }
}

#[test]
fn nothing_built_and_a_name_in_use_are_refused() {
    let (definition, at) = (
        Definition::from_toml(TEXT).unwrap(),
        VoxelCoordinates::new(0, 0, 0),
    );
    let nearest = |block| Structure::nearest(&definition, [(at, block)].into(), at, |_| 0);
    assert_eq!(
        nearest(0).err().unwrap().to_string(),
        "nothing has been built yet"
    );
    let stone = nearest(definition.block_named("stone").unwrap().id).unwrap();
    assert_eq!(
        stone.add_to(TEXT, "hut").unwrap_err().to_string(),
        "a resource is named \"hut\" already, so choose another name"
    );
}

#[test]
fn a_builder_can_place_every_block_and_digs_at_once() {
    let project = Project {
        text: format!("{TEXT}[[blocks]]\nname = 'stone'\ntool = 'pick'\nseconds = 9"),
        files: Files::default(),
        seed: 1,
        size: "1".parse().unwrap(),
    };
    let (own, free) = (
        project.definition().unwrap(),
        project.definition_for_building().unwrap(),
    );
    let unplaceable = free
        .blocks()
        .iter()
        .filter(|it| it.variant == 0 && it.cost.is_empty());
    assert_eq!(
        Vec::from_iter(unplaceable.map(|it| &*it.name)),
        ["air", "water"]
    );
    let stone = &free.block_named("stone").unwrap().interaction;
    assert_eq!((stone.tools.len(), stone.seconds), (0, 0.0));
    assert_eq!(
        (free.resources(), free.land()),
        (own.resources(), own.land())
    );
}
