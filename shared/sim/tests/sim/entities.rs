//! Entities' bodies and paths.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use hexfall_hex::{HexDirection, VoxelCoordinates};
use hexfall_sim::{Dimension, Store};
use hexfall_worldgen::seed::Key;

use crate::garden::{FIELD, Garden, beside};

const KINDS: &str = "
entities = [
    { id = 0, name = 'deer', shape = [{ size = [1, 1, 1] }] },
    { id = 1, name = 'rat', height = 1, step_height = 1, max_drop = 9, swims = true, shape = [{ size = [1, 1, 1] }] },
    { id = 2, name = 'ox', height = 3, radius = 1, shape = [{ size = [1, 1, 1] }] },
]";

impl Garden {
    /// How many cells east and up each kind gets in four steps east from the field.
    fn progress(&self) -> [(i32, i32); 3] {
        ["deer", "rat", "ox"].map(|kind| {
            let id = self.spawn(kind, FIELD).id;
            self.arrange(|sim| sim.step_entities(0, &[(id, HexDirection::East); 4]));
            let feet = self.store.entity(id).unwrap().feet;
            (feet.x - FIELD.x, feet.y - FIELD.y)
        })
    }
}

#[test]
fn each_body_takes_the_steps_that_suit_it() {
    let across = |east, up, south| VoxelCoordinates {
        z: FIELD.z + south,
        ..beside(FIELD, east, up)
    };
    for (from, to, block, expected) in [
        (
            across(3, 0, -4),
            across(6, 1, 4),
            "stone",
            [(4, 2), (2, 0), (4, 2)],
        ),
        (
            across(3, 1, -4),
            across(3, 9, 4),
            "stone",
            [(2, 0), (4, 0), (1, 0)],
        ),
        (
            across(3, 0, 1),
            across(3, 9, 1),
            "stone",
            [(4, 0), (4, 0), (2, 0)],
        ),
        (
            across(3, -4, -4),
            across(8, -1, 4),
            "air",
            [(2, 0), (4, -4), (3, 0)],
        ),
        (
            across(3, -1, -4),
            across(8, -1, 4),
            "water",
            [(2, 0), (4, -1), (3, 0)],
        ),
    ] {
        let field = Garden::field_with(KINDS, &[]);
        field.fill(from, to, block);
        assert_eq!(field.progress(), expected, "{block} from {from}");
    }
}

#[test]
fn a_wide_body_falls_when_its_last_support_goes_and_a_buried_one_steps_aside() {
    let field = Garden::field_with(KINDS, &[]);
    let ledge = beside(FIELD, 1, 4);
    field.fill(ledge, ledge, "stone");
    let (ox, rat) = (
        field.spawn("ox", beside(FIELD, 0, 20)),
        field.spawn("rat", beside(FIELD, 9, 0)),
    );
    assert_eq!(ox.feet, beside(FIELD, 0, 5));
    field.fill(ledge, ledge, "air");
    field.fill(rat.feet, beside(rat.feet, 0, 9), "stone");
    let feet = [ox, rat].map(|entity| field.store.entity(entity.id).unwrap().feet);
    assert_eq!(feet, [FIELD, beside(FIELD, 10, 0)]);
}

#[test]
fn a_path_is_found_whenever_there_is_one_and_can_be_walked_and_is_not_much_too_long() {
    let field = Garden::field_with(KINDS, &[]);
    let world = field.store.load(0).unwrap();
    let random = |number, name| {
        let [x, z] = [0, 1].map(|axis| Key::new(number, name).with(axis).below(30) as i32);
        VoxelCoordinates::new(x, 8, z + 2)
    };
    let pillar = |number| {
        (0..1 + number as i32 % 5 * 2)
            .map(move |up| (beside(random(number, "pillar"), 0, up), "stone"))
    };
    for blocks in Vec::from_iter((0..900).flat_map(pillar)).chunks(1000) {
        field.arrange(|sim| sim.set_blocks(0, blocks));
    }

    let mut outcomes = [0, 0];
    for number in 0..40 {
        let deer = field.spawn("deer", random(number, "from"));
        let (body, mut voxels) = (
            world.definition().entities().first().unwrap().into(),
            world.voxels(),
        );
        let goal = voxels.settle(random(number, "to")).unwrap();
        let (mut least, mut open) = (
            BTreeMap::from([(deer.feet, 0)]),
            VecDeque::from([deer.feet]),
        );
        while let Some(at) = open.pop_front() {
            for next in HexDirection::all()
                .into_iter()
                .filter_map(|way| voxels.step_as(body, at, way).unwrap())
            {
                if !least.contains_key(&next) {
                    least.insert(next, least[&at] + 1);
                    open.push_back(next);
                }
            }
        }

        let path = field.arrange(|sim| sim.find_path(deer.id, goal, 10_000));
        assert_eq!(
            path.is_complete,
            least.contains_key(&goal),
            "{} to {goal}",
            deer.feet
        );
        assert!(
            least
                .get(&goal)
                .is_none_or(|least| path.steps.len() <= 2 * least)
        );
        for &(way, feet) in &path.steps {
            field.arrange(|sim| sim.step_entities(0, &[(deer.id, way)]));
            assert_eq!(field.store.entity(deer.id).unwrap().feet, feet);
        }
        outcomes[usize::from(path.is_complete)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 0), "{outcomes:?}");
}

#[test]
fn twenty_who_take_up_room_surround_the_player_whom_they_chase() {
    let wolf =
        "entities = [{ id = 0, name = 'wolf', takes_room = true, shape = [{ size = [1, 1, 1] }] }]";
    let field = Garden::field_with(wolf, &["ann"]);
    let pack = Vec::from_iter((0..20).map(|_| field.spawn("wolf", beside(FIELD, 24, 0)).id));
    for _ in 0..80 {
        field.arrange(|sim| {
            let step = |&id| Some((id, sim.find_path(id, FIELD, 200).unwrap().steps.first()?.0));
            sim.step_entities(0, &Vec::from_iter(pack.iter().filter_map(step)))
        });
    }
    let places = BTreeSet::from_iter(pack.iter().map(|&id| field.store.entity(id).unwrap().feet));
    let rings = [0, 1].map(|ring| {
        places
            .iter()
            .filter(|at| at.distance_to(FIELD) == ring)
            .count()
    });
    assert_eq!((places.len(), rings), (20, [0, 6]));
    assert!(
        places.iter().all(|at| at.distance_to(FIELD) < 5),
        "{places:?}"
    );
}

#[test]
fn an_entity_keeps_its_name_when_it_moves() {
    let field = Garden::field_with(KINDS, &[]);
    let deer = field.spawn("deer", FIELD).id;
    field.arrange(|sim| sim.set_entity_name(deer, Some("Fern")));
    field.arrange(|sim| sim.step_entities(0, &[(deer, HexDirection::East)]));
    assert_eq!(field.store.label(deer).name.as_deref(), Some("Fern"));
}

#[test]
fn a_push_takes_an_entity_over_an_edge_and_stops_at_a_wall() {
    let field = Garden::field_with(KINDS, &[]);
    field.fill(beside(FIELD, 2, -6), beside(FIELD, 3, -1), "air");
    let deer = field.spawn("deer", FIELD);
    let pushed = field.arrange(|sim| sim.push_entity(deer.id, HexDirection::East, 9));
    assert_eq!(
        (pushed.feet, field.store.entity(deer.id)),
        (beside(FIELD, 3, -6), Some(pushed))
    );
}
