//! Placement is stable: across chunk borders, and when the list of resources changes.

use std::collections::{BTreeSet, HashSet};

use hexfall_hex::{ChunkCoordinates, HexCoordinates};

use super::flat_with;
use super::ground::Ground;
use crate::definition::ResourceType;
use crate::earthworks::Earthworks;
use crate::resources::{PlacedResource, Placer};
use crate::{Cell, Definition, Terrain};

fn resource(id: u16, keys: &str, chance: f64) -> String {
    format!(
        "[[resources]]\nid = {id}\nname = 'r{id}'\n{keys}\n\
         spawns = [{{ biome = 'plain', spawn_chance = {chance} }}]\n"
    )
}

fn mixed() -> [String; 3] {
    [
        resource(1, "", 0.1),
        resource(
            2,
            "footprint = [[0, 0], [1, 0], [2, 0]]\nperimeter = 1",
            0.02,
        ),
        resource(3, "type = 'structure'\nfootprint = 3\nperimeter = 2", 0.001),
    ]
}

fn place(resources: &[String]) -> Vec<PlacedResource> {
    Ground::level().place(&flat_with(&resources.concat()))
}

fn collide(definition: &Definition, a: &PlacedResource, b: &PlacedResource) -> bool {
    let intrudes = |a: &PlacedResource, b: &PlacedResource| {
        let [of_a, of_b] = [a, b].map(|p| definition.resource(p.resource_def_id).unwrap());
        let claim: Vec<_> = b
            .cells(&of_b.footprint)
            .chain(b.cells(&of_b.perimeter))
            .collect();
        a.cells(&of_a.footprint).any(|cell| claim.contains(&cell))
    };
    a.origin.distance_to(b.origin) <= 16 && (intrudes(a, b) || intrudes(b, a))
}

#[test]
fn reordering_the_list_moves_nothing() {
    let [a, b, c] = mixed();
    assert!(place(&mixed()).len() > 500);
    assert_eq!(place(&[c, a, b]), place(&mixed()));
}

#[test]
fn a_resource_with_no_chance_moves_nothing() {
    let [a, b, c] = mixed();
    let absent = resource(0, "type = 'structure'\nfootprint = 8", 0.0);
    assert_eq!(place(&[absent, a, b, c]), place(&mixed()));
}

#[test]
fn adding_a_resource_removes_only_what_it_collides_with() {
    let newcomer = resource(9, "", 0.05);
    let definition = flat_with(&(mixed().concat() + &newcomer));
    // With one cell each, the newcomers never cancel one another, so these are all the candidates.
    let candidates = place(&[newcomer]);
    let before: HashSet<_> = place(&mixed()).into_iter().collect();
    let mut after: HashSet<_> = Ground::level().place(&definition).into_iter().collect();
    after.retain(|placed| placed.resource_def_id != 9);

    assert!(after.is_subset(&before) && after.len() < before.len());
    for lost in before.difference(&after) {
        assert!(
            candidates.iter().any(|new| collide(&definition, lost, new)),
            "{lost:?}"
        );
    }
}

#[test]
fn structures_outrank_everything_else() {
    let [.., structure] = mixed();
    let definition = flat_with(&(resource(1, "", 1.0) + &structure));
    let mut placed = Ground::level().place(&definition);
    placed.retain(|p| {
        definition.resource(p.resource_def_id).unwrap().kind == ResourceType::Structure
    });
    assert!(placed.len() > 3 && placed.iter().all(|placed| placed.amount == 0));
    assert_eq!(placed, place(&[structure]));
}

#[test]
fn the_widest_claims_never_overlap_across_chunk_borders() {
    let definition = flat_with(
        &(resource(1, "footprint = [[0, 0], [8, 0], [-8, 4]]", 0.1)
            + &resource(2, "perimeter = [[0, 8], [-8, 0]]", 0.1)
            + &resource(3, "type = 'structure'\nfootprint = 8", 0.0005)),
    );
    let ground = Ground::level();
    for seed in 0..8 {
        let placed = ground.place_with_seed(&definition, seed);
        assert!(placed.len() > 200);
        assert_eq!(ground.broken_rules(&definition, &placed), [], "seed {seed}");
    }
}

#[test]
fn resources_do_not_thin_out_at_chunk_borders() {
    let (definition, ground) = (
        flat_with(&resource(1, "footprint = 1", 0.05)),
        Ground::level(),
    );
    let placed: Vec<_> = (0..100)
        .flat_map(|seed| ground.place_with_seed(&definition, seed))
        .collect();
    let count = |lines: [i32; 4]| {
        let is_on =
            |hex: HexCoordinates| [hex.z, hex.to_offset().col].map(|line| lines.contains(&line));
        placed
            .iter()
            .flat_map(|placed| is_on(placed.origin))
            .filter(|&on| on)
            .count() as f64
    };
    let ratio = count([31, 32, 63, 64]) / count([15, 16, 47, 48]);
    assert!((0.93..1.07).contains(&ratio), "{ratio}");
}

#[test]
fn every_bit_of_the_seed_counts() {
    let (definition, ground) = (flat_with(&mixed().concat()), Ground::level());
    let worlds = [0, 1, 1 << 32, u64::MAX].map(|seed| ground.place_with_seed(&definition, seed));
    assert_eq!(HashSet::from(worlds).len(), 4);
}

#[test]
fn a_world_with_no_resources_needs_no_neighbours() {
    let mut asked = BTreeSet::new();
    let mut terrain = |chunk| {
        asked.insert(chunk);
        Terrain::from_fn(|_| Cell::dry(8)).into()
    };
    let (corner, size) = (ChunkCoordinates::new(0, 0, 5), Ground::level().size);
    assert_eq!(
        Placer::new(&flat_with("").into(), 1).place(
            corner.shifted(2, 2),
            size,
            &Earthworks::default(),
            &mut terrain
        ),
        []
    );
    Placer::new(&flat_with(&mixed().concat()).into(), 1).place(
        corner,
        size,
        &Earthworks::default(),
        &mut terrain,
    );
    let expected = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dz)| corner.shifted(dx, dz));
    assert_eq!(asked, BTreeSet::from(expected));
}

#[test]
fn two_resources_draw_independently() {
    let origins =
        |id| BTreeSet::from_iter(place(&[resource(id, "", 0.2)]).iter().map(|p| p.origin));
    let first = origins(0);
    for id in 1..20 {
        // Chance alone puts both in 0.2 * 0.2 of the 9,216 cells: 369, give or take 19.
        let shared = origins(id).intersection(&first).count();
        assert!((290..450).contains(&shared), "{shared} shared with {id}");
    }
}
