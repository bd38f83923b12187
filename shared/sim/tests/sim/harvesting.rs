use hexfall_hex::VoxelCoordinates;
use hexfall_sim::{Command, Node, Refusal, Store};

use crate::garden::{ADMIN, BOULDER, Garden, TREE, beside, harvest};

fn amount(garden: &Garden, node: Node) -> u32 {
    garden.store.node(node.resource.id).unwrap().amount
}

#[test]
fn a_player_takes_at_most_a_calls_worth_from_within_reach() {
    let garden = Garden::with(&["ann"]);
    let tree = garden.nearest(TREE);
    let stand =
        |east| garden.arrange(|sim| sim.teleport("ann", 0, beside(tree.resource.origin, east, 0)));
    stand(6);
    assert!(
        garden
            .refusal("ann", harvest(tree, 1))
            .ends_with("is out of reach; the reach is 5")
    );
    stand(5);
    let too_much = Refusal::HarvestTooLarge {
        limit: 5,
        amount: 6,
    };
    assert_eq!(garden.run("ann", harvest(tree, 6)), Err(too_much));
    assert_eq!(
        garden.refusal("ann", harvest(tree, 0)),
        "the amount to harvest must be at least 1"
    );
    garden.must("ann", harvest(tree, 5));
    garden.must("ann", harvest(tree, 5));
    assert_eq!(
        (garden.items("ann").as_str(), amount(&garden, tree)),
        ("6 wood", 0)
    );
}

#[test]
fn a_felled_tree_drops_its_climber_and_is_back_whole_on_time() {
    let mut garden = Garden::with(&["ann"]);
    let tree = garden.nearest(TREE);
    let (id, trunk) = (tree.resource.id, tree.resource.origin);
    garden.arrange(|sim| sim.teleport("ann", 0, trunk));
    assert_eq!(garden.feet("ann"), beside(trunk, 0, 4));
    garden.must(ADMIN, harvest(tree, 99));
    assert_eq!(
        (garden.feet("ann"), garden.block(trunk).as_str()),
        (trunk, "air")
    );
    garden.must("ann", Command::Move(beside(trunk, 1, 0)));

    garden.wait(98.5);
    let refusal = garden.refusal(ADMIN, harvest(tree, 1));
    assert_eq!(
        refusal,
        format!("tree {id} is depleted, and respawns in 2 s")
    );
    garden.wait(1.5);
    assert_eq!(garden.store.node(id), Some(tree));
    assert_eq!(garden.block(trunk), "wood");
}

#[test]
fn a_blocked_respawn_is_tried_again_at_least_every_thirty_seconds() {
    let mut garden = Garden::with(&[]);
    let tree = garden.nearest(TREE);
    garden.must(ADMIN, harvest(tree, 6));
    garden.arrange(|sim| sim.set_blocks(0, &[(tree.resource.origin, "stone")]));
    garden.wait(10_000.0);
    assert!(
        garden
            .refusal(ADMIN, harvest(tree, 1))
            .ends_with("once nothing is in its way")
    );
    garden.must(ADMIN, Command::Dig(tree.resource.origin));
    garden.wait(29.0);
    assert_eq!(amount(&garden, tree), 0);
    garden.wait(1.0);
    assert_eq!(amount(&garden, tree), 6);
}

#[test]
fn a_boulder_is_gone_for_good() {
    let mut garden = Garden::with(&[]);
    let boulder = garden.nearest(BOULDER);
    garden.must(ADMIN, harvest(boulder, 2));
    garden.wait(1e9);
    let (name, id) = ("boulder".to_owned(), boulder.resource.id);
    assert_eq!(
        garden.run(ADMIN, harvest(boulder, 1)),
        Err(Refusal::GoneForGood { name, id })
    );
}

#[test]
fn nobody_digs_the_ground_from_under_a_tree_standing_or_felled() {
    let garden = Garden::with(&[]);
    let (tree, boulder) = (garden.nearest(TREE), garden.nearest(BOULDER));
    let root = tree.resource.origin.below();
    let refusal = format!("{root} holds up the tree, and cannot be dug");
    assert_eq!(garden.refusal(ADMIN, Command::Dig(root)), refusal);
    garden.must(ADMIN, harvest(tree, 6));
    let refusal = format!("the tree will grow back on {root}, which cannot be dug");
    assert_eq!(garden.refusal(ADMIN, Command::Dig(root)), refusal);

    garden.must(ADMIN, harvest(boulder, 2));
    garden.must(ADMIN, Command::Dig(boulder.resource.origin.below()));
}

#[test]
fn a_tree_whose_ground_is_filled_away_falls_and_returns_only_with_the_ground() {
    let mut garden = Garden::with(&[]);
    let tree = garden.nearest(TREE);
    let (trunk, root) = (tree.resource.origin, tree.resource.origin.below());
    garden.fill(root, root, "air");
    garden.wait(1000.0);
    assert_eq!(
        (garden.block(trunk).as_str(), amount(&garden, tree)),
        ("air", 0)
    );
    garden.fill(root, root, "stone");
    garden.wait(30.0);
    assert_eq!(
        (garden.block(trunk).as_str(), amount(&garden, tree)),
        ("wood", 6)
    );
}

#[test]
fn a_tree_behind_a_wall_cannot_be_harvested() {
    let garden = Garden::with(&["ann"]);
    let tree = garden.nearest(TREE);
    let trunk = tree.resource.origin;
    garden.stand("ann", beside(trunk, 4, 0));
    let corner = |south, up| VoxelCoordinates::new(trunk.x + 2, trunk.y + up, trunk.z + south);
    garden.fill(corner(-3, 0), corner(3, 4), "glass");
    assert_eq!(
        garden.refusal("ann", harvest(tree, 1)),
        format!("there is no clear line to {trunk}")
    );
    garden.fill(corner(0, 1), corner(0, 1), "air");
    garden.must("ann", harvest(tree, 1));
}
