//! The presets hold what their descriptions promise.

use std::collections::{BTreeMap, BTreeSet};

use hexfall_hex::{HexCoordinates, VoxelCoordinates};
use hexfall_worldgen::Definition;
use hexfall_worldgen::definition::{Block, Opacity, Resource, ResourceType};

#[test]
fn the_standard_blocks_have_their_known_light() {
    let flat = Definition::preset("flat").unwrap();
    let expected = [
        ("air", Opacity::Clear, 0),
        ("stone", Opacity::Opaque, 0),
        ("dirt", Opacity::Opaque, 0),
        ("wood", Opacity::Opaque, 0),
        ("leaves", Opacity::Translucent, 0),
        ("water", Opacity::Translucent, 0),
        ("glass", Opacity::Translucent, 0),
        ("torch", Opacity::Clear, 15),
    ];
    let blocks = flat
        .blocks()
        .iter()
        .map(|block| (&*block.name, block.opacity, block.light));
    assert_eq!(blocks.take(8).collect::<Vec<_>>(), expected);
    let default = Definition::preset("default").unwrap();
    assert!(default.blocks().starts_with(flat.blocks()));
    assert!(default.blocks().iter().all(|block| block.id < 100));
    assert_eq!(flat.resources(), []);
}

#[test]
fn the_default_has_every_type_of_resource_on_land_and_in_water() {
    let preset = Definition::preset("default").unwrap();
    let resources = preset.resources();
    let village = &preset.settlements()[0];
    let is_in_villages = |id| village.structures.contains(&id) || village.middle == Some(id);
    assert!(resources.len() >= 12);
    let unused = resources
        .iter()
        .filter(|resource| resource.spawns.is_empty() && !is_in_villages(resource.id));
    assert_eq!(
        Vec::from_iter(unused.map(|resource| resource.name.as_str())),
        ["planks bridge parapet", "planks bridge deck"]
    );
    assert!(resources.iter().all(|r| !r.shape.voxels().is_empty()));
    assert_eq!(
        BTreeSet::from_iter(resources.iter().map(|resource| resource.kind)).len(),
        5
    );
    assert!(resources.iter().any(|resource| !resource.spawns_on_land));
}

/// A structure standing on level ground.
struct Building<'a>(BTreeMap<VoxelCoordinates, &'a Block>);

impl<'a> Building<'a> {
    fn new(definition: &'a Definition, structure: &Resource) -> Self {
        let block = |id| {
            definition
                .blocks()
                .iter()
                .find(|block| block.id == id)
                .unwrap()
        };
        let voxels = structure.shape.voxels().iter();
        Self(
            voxels
                .map(|v| (VoxelCoordinates::from_hex(v.offset, v.y), block(v.block)))
                .collect(),
        )
    }

    fn is_solid(&self, hex: HexCoordinates, y: i32) -> bool {
        self.0
            .get(&VoxelCoordinates::from_hex(hex, y))
            .map_or(y < 0, |block| block.solid && block.form.is_none())
    }

    fn has_roof_over(&self, feet: VoxelCoordinates) -> bool {
        (feet.y + 2..20).any(|y| self.is_solid(feet.to_hex(), y))
    }

    /// Where a player two voxels tall can get to from outside, by steps of at most one and through doors.
    fn walkable(&self) -> BTreeSet<VoxelCoordinates> {
        let mut reached = BTreeSet::new();
        let mut frontier = vec![VoxelCoordinates::new(9, 0, 0)];
        while let Some(feet) = frontier.pop() {
            let (hex, y) = (feet.to_hex(), feet.y);
            let stands = self.is_solid(hex, y - 1) && (y..y + 3).all(|y| !self.is_solid(hex, y));
            if stands && hex.distance_to(HexCoordinates::ORIGIN) <= 9 && reached.insert(feet) {
                for next in hex.neighbors() {
                    frontier.extend((y - 1..=y + 1).map(|y| VoxelCoordinates::from_hex(next, y)));
                }
            }
        }
        reached
    }
}

#[test]
fn a_player_can_walk_into_every_structure_wider_than_a_well_and_finds_a_roof_and_a_lamp() {
    let preset = Definition::preset("default").unwrap();
    let structures: Vec<_> = preset
        .resources()
        .iter()
        .filter(|r| r.kind == ResourceType::Structure && r.footprint.len() > 7)
        .collect();
    assert!(structures.len() >= 2);
    for structure in structures {
        let building = Building::new(&preset, structure);
        let is_inside =
            |feet: &VoxelCoordinates| feet.to_hex().distance_to(HexCoordinates::ORIGIN) <= 1;
        let inside: Vec<_> = building.walkable().into_iter().filter(is_inside).collect();
        assert!(inside.len() >= 5, "{}", structure.name);
        assert!(
            inside.iter().all(|&feet| building.has_roof_over(feet)),
            "{}",
            structure.name
        );
        assert!(
            building.0.values().any(|block| block.light == 15),
            "{}",
            structure.name
        );
    }
}
