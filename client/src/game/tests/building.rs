use hexfall_hex::ChunkId;
use hexfall_sim::{Dimension, Node, Store};
use hexfall_world::Resource;

use super::*;

const OAK: &str = r#"
[[resources]]
id = 0
name = "old_oak"
type = "tree"
item = "wood"
respawn_seconds = 4
shape = [{ block = "wood", y = [0, 5] }]
"#;

/// A trial with an oak of 12 wood, `cells` to the east.
fn facing_an_oak(cells: i32) -> Trial {
    let mut trial = Trial::new(&format!("{FLAT}{OAK}"));
    let origin = VoxelCoordinates::new(10 + cells, 8, 20);
    let oak = Resource {
        id: ChunkId::new(1)
            .unwrap()
            .to_cell_id(origin.to_hex().cell_index()),
        origin,
        resource_def_id: 0,
        facing: 0,
        standing: true,
    };
    trial.arrange(|sim| {
        let world = sim.world(Solo::DIMENSION)?;
        world.apply(world.voxels().set_standing(oak, true)?);
        sim.store().update_node(Node {
            resource: oak,
            dimension: Solo::DIMENSION,
            clump_id: 0,
            amount: 12,
            max_amount: 12,
            respawn_at: None,
        });
        Ok(())
    });
    trial
}

fn target(trial: &Trial) -> String {
    let label = trial.game.aim.as_ref().map(|aim| &aim.label);
    label.map_or_else(String::new, |label| {
        format!("{} {}", label.name, label.detail.as_deref().unwrap_or(""))
    })
}

#[test]
fn the_crosshair_names_a_tree_and_counts_what_is_left() {
    let mut trial = facing_an_oak(3);
    trial.press("e");
    assert_eq!(
        trial.screen(44, 10),
        [
            " plain  10,8,20  E ~~~~~~~~~~~~~ 12:00  dry ",
            "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
            "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
            "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
            "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
            "~~~~~~~~~~~~~~~~~~~~~~+~~~~~~~~~~~~~~~~~~~~~",
            "~~~~~~ old oak  7 wood left  e harvest ~~~~~",
            "~~~~~~~~~~~~~~~~ +5 wood (5) ~~~~~~~~~~~~~~~",
            "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
            " [■ torch 8] ■ wood 5  ~~~~~~~~~~~~~ ? help ",
        ]
    );
}

#[test]
fn a_felled_tree_gives_all_that_it_held_and_grows_back_whole() {
    let mut trial = facing_an_oak(3);
    trial.press("eee");
    assert_eq!(
        (trial.items().as_str(), target(&trial).as_str()),
        ("8 torch, 12 wood", "")
    );
    trial.wait(120);
    assert_eq!(target(&trial), "old oak 12 wood left");
}

#[test]
fn the_wrong_key_or_too_long_a_reach_gets_advice() {
    let mut trial = facing_an_oak(3);
    trial.press("f");
    assert_eq!(trial.message(), "the old oak cannot be dug; e harvests it");
    let mut trial = facing_an_oak(7);
    trial.press("e");
    assert_eq!(trial.message(), "the old oak is out of reach; go closer");
    trial.press("^^^^^^^^^^f");
    assert_eq!(trial.message(), "nothing is in reach; aim with the arrows");
    assert_eq!(trial.items(), "8 torch");
}

#[test]
fn wood_becomes_torches_with_one_key_and_planks_from_the_list() {
    let mut trial = facing_an_oak(3);
    trial.press("c");
    assert_eq!(trial.message(), "you need 1 wood, and have 0");
    trial.press("eci7");
    assert_eq!(trial.items(), "4 planks, 12 torch, 3 wood");
}

#[test]
fn a_torch_lights_its_voxel_and_comes_back_when_dug() {
    let mut trial = Trial::new(FLAT);
    let light = |trial: &mut Trial| {
        let (at, world) = (VoxelCoordinates::new(12, 8, 20).to_hex(), trial.world());
        world
            .view(world.chunk_of(at))
            .unwrap()
            .light(at.cell_index(), 8)
            .block_light()
    };
    trial.press("vvvr");
    assert_eq!(
        (trial.items(), light(&mut trial)),
        ("7 torch".to_owned(), 15)
    );
    trial.press("f");
    assert_eq!(
        (trial.items(), light(&mut trial)),
        ("8 torch".to_owned(), 0)
    );
}

#[test]
fn a_player_who_digs_straight_down_can_build_their_way_up_again() {
    let mut trial = Trial::new(FLAT);
    trial.press("vvvvvvvvvvvvvvfff");
    assert_eq!(
        (trial.feet(), trial.items().as_str()),
        ((10, 5, 20), "3 dirt, 8 torch")
    );
    trial.press("2rrr");
    assert_eq!(
        (trial.feet(), trial.items().as_str()),
        ((10, 8, 20), "8 torch")
    );
}
