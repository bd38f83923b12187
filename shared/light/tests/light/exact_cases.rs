//! Cases with known answers, on maps that the test holds itself.

use hexfall_light::{
    ChunkBorderLights, ChunkLightMap, ChunkVoxels, Face, Link, Opacity, Optics, VoxelIndex,
    VoxelLight, border_changed, extract_border, propagate_block_light, propagate_cross_chunk,
    remove_block_light, remove_cross_chunk,
};

use crate::helpers::*;

fn lit(voxels: &[(VoxelIndex, Optics)]) -> ChunkLightMap {
    let mut map = ChunkLightMap::default();
    assert!(propagate_block_light(&mut map, &air_with(voxels)));
    map
}

fn level(map: &ChunkLightMap, index: VoxelIndex) -> u8 {
    map.get(index).block_light()
}

/// A with a lamp on its east face, and B to its east.
fn lamp_at_a_border() -> (ChunkLightMap, ChunkLightMap) {
    let a = lit(&[(at(31, 16, 16), lamp(15))]);
    let mut b = ChunkLightMap::default();
    let border = extract_border(&a, Face::PosX);
    assert!(propagate_cross_chunk(&mut b, &air(), Face::NegX, &border).unwrap());
    (a, b)
}

#[test]
fn level_15_in_open_air_lights_6119_voxels_with_14_at_all_eight_neighbours() {
    for row in [16, 17] {
        let map = lit(&[(at(16, 16, row), lamp(15))]);
        assert_eq!(lit_voxels(&map), 6119);
        let centre = section(0, 0, 0).voxel_at(at(16, 16, row));
        for index in VoxelIndex::all() {
            let steps = section(0, 0, 0).voxel_at(index).distance_to(centre);
            assert_eq!(u32::from(level(&map, index)), 15_u32.saturating_sub(steps));
        }
        let neighbours = centre.neighbors();
        let indices = neighbours.map(|at| VoxelIndex::from_cell(at.to_hex().cell_index(), at.y));
        assert_eq!(indices.map(|index| level(&map, index)), [14; 8]);
    }
}

#[test]
fn a_lamp_at_col_31_gives_14_at_col_0_of_the_next_chunk_and_ends_at_col_13() {
    let (a, b) = lamp_at_a_border();
    assert_eq!(level(&b, at(0, 16, 16)), 14);
    assert_eq!(level(&b, at(13, 16, 16)), 1);
    assert!((14..32).all(|col| level(&b, at(col, 16, 16)) == 0));
    assert_eq!(lit_voxels(&a) + lit_voxels(&b), 6119);
}

#[test]
fn removing_that_lamp_leaves_both_maps_wholly_dark() {
    let (mut a, mut b) = lamp_at_a_border();
    let old = extract_border(&a, Face::PosX);
    remove_block_light(&mut a, &air(), at(31, 16, 16));
    let new = extract_border(&a, Face::PosX);
    assert!(border_changed(&old, &new));
    remove_cross_chunk(&mut b, &air(), Face::NegX, &old, &new).unwrap();

    let back = extract_border(&b, Face::NegX);
    assert!(!propagate_cross_chunk(&mut a, &air(), Face::PosX, &back).unwrap());
    assert!(a.is_filled_with(VoxelLight::DARK) && b.is_filled_with(VoxelLight::DARK));
}

#[test]
fn lamps_of_10_on_both_sides_give_9_at_the_border_and_do_not_add_up() {
    let a = lit(&[(at(31, 16, 16), lamp(10))]);
    let own_lamp = [(at(5, 16, 16), lamp(10))];
    let mut b = lit(&own_lamp);
    assert_eq!(level(&b, at(0, 16, 16)), 5);
    let border = extract_border(&a, Face::PosX);
    propagate_cross_chunk(&mut b, &air_with(&own_lamp), Face::NegX, &border).unwrap();
    assert_eq!(level(&b, at(0, 16, 16)), 9);
}

#[test]
fn a_weak_lamp_shines_on_when_the_strong_one_beside_it_goes() {
    let (strong, weak) = ((at(16, 16, 16), lamp(15)), (at(19, 16, 16), lamp(5)));
    let mut map = lit(&[strong, weak]);
    assert_eq!(level(&map, weak.0), 12);
    remove_block_light(&mut map, &air_with(&[weak]), strong.0);
    assert_eq!(level(&map, weak.0), 5);
    assert_eq!(map, lit(&[weak]));
}

#[test]
fn a_lamp_in_a_corner_gives_14_to_the_diagonal_chunk() {
    for (link, from, to) in [(Link::SouthEast, 31, 0), (Link::NorthWest, 0, 31)] {
        let border = extract_border(&lit(&[(at(from, 9, from), lamp(15))]), link.face());
        let mut diagonal = ChunkLightMap::default();
        propagate_cross_chunk(&mut diagonal, &air(), link.opposite(), &border).unwrap();
        assert_eq!(level(&diagonal, at(to, 9, to)), 14);
    }
}

#[test]
fn each_border_cache_equals_the_edge_voxels() {
    let map = patterned_map();
    let caches = ChunkBorderLights::new(&map);
    for face in Face::all() {
        for (a, b) in (0..32).flat_map(|a| (0..32).map(move |b| (a, b))) {
            let edge = match face {
                Face::PosX => at(31, a, b),
                Face::NegX => at(0, a, b),
                Face::PosY => at(a, 31, b),
                Face::NegY => at(a, 0, b),
                Face::PosZ => at(a, b, 31),
                Face::NegZ => at(a, b, 0),
            };
            assert_eq!(caches.face(face).get(a * 32 + b), Some(map.get(edge)));
        }
        assert_eq!(caches.face(face).get(1024), None);
        assert_eq!(face.opposite().opposite(), face);
        assert_ne!(face.opposite(), face);
    }
}

#[test]
fn only_the_borders_that_light_reaches_change() {
    let (dark, map) = (ChunkLightMap::default(), lit(&[(at(16, 29, 16), lamp(15))]));
    let changed =
        |&face: &Face| border_changed(&extract_border(&dark, face), &extract_border(&map, face));
    let changed: Vec<_> = Face::all().into_iter().filter(changed).collect();
    assert_eq!(changed, [Face::PosY]);
}

#[test]
fn a_border_voxel_in_an_odd_row_feeds_three_voxels_and_in_an_even_row_one() {
    for (row, fed) in [(17, 3), (16, 1)] {
        let border = extract_border(&lit(&[(at(31, 4, row), lamp(2))]), Face::PosX);
        let mut east = ChunkLightMap::default();
        propagate_cross_chunk(&mut east, &air(), Face::NegX, &border).unwrap();
        assert_eq!(lit_voxels(&east), fed);
    }
}

#[test]
fn translucent_voxels_cost_two_and_an_opaque_lamp_takes_nothing_in() {
    let dim_rock = Optics::new(Opacity::Opaque, 3);
    let map = lit(&[
        (at(9, 9, 9), lamp(15)),
        (at(10, 9, 9), GLASS),
        (at(8, 9, 9), dim_rock),
    ]);
    assert_eq!(level(&map, at(10, 9, 9)), 13);
    assert_eq!(level(&map, at(8, 9, 9)), 3);
}

#[test]
fn sunlight_falls_for_nothing_only_downward_and_only_into_clear_voxels() {
    let sky = ChunkLightMap::filled(VoxelLight::SKY);
    let enter = |voxels, from: Face| {
        let mut map = ChunkLightMap::default();
        propagate_cross_chunk(
            &mut map,
            &voxels,
            from,
            &extract_border(&sky, from.opposite()),
        )
        .unwrap();
        [31, 30, 0].map(|y| map.get(at(5, y, 5)).sunlight())
    };
    assert_eq!(enter(air(), Face::PosY), [15, 15, 15]);
    assert_eq!(enter(air(), Face::NegY), [0, 0, 14]);
    assert_eq!(enter(ChunkVoxels::filled(GLASS), Face::PosY), [13, 11, 0]);
}

#[test]
fn a_border_from_the_wrong_face_is_refused() {
    let sky = ChunkLightMap::filled(VoxelLight::SKY);
    let [right, wrong] = [Face::PosX, Face::NegX].map(|face| extract_border(&sky, face));
    let mut map = ChunkLightMap::default();

    let refusal = propagate_cross_chunk(&mut map, &air(), Face::NegX, &wrong).unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "light from that neighbour comes through its PosX border, not its NegX"
    );
    for (old, new) in [(&right, &wrong), (&wrong, &right)] {
        let removal = remove_cross_chunk(&mut map, &air(), Face::NegX, old, new);
        assert_eq!(removal, Err(refusal));
    }
    assert!(map.is_filled_with(VoxelLight::DARK));
}

#[test]
fn light_packs_into_one_byte_and_voxels_count_by_layer_then_row() {
    assert_eq!(VoxelLight::new(12, 3).to_byte(), 0xC3);
    assert_eq!(VoxelLight::new(200, 16).to_byte(), 0xFF);
    assert_eq!(at(3, 1, 2).get(), 1024 + 2 * 32 + 3);
    assert_eq!(VoxelIndex::new(32768), None);
}
