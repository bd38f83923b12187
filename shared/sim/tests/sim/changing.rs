//! What the game hears of changes to blocks, and what follows them.

use std::cell::RefCell;
use std::rc::Rc;

use hexfall_hex::ChunkCoordinates;
use hexfall_sim::{
    BlockChange, Cause, Command, Hooks, Refusal, Result, Sim, Store, Target, Timestamp,
};

use crate::garden::{ADMIN, FIELD, Garden, Memory, TREE, beside, harvest, place};

/// Writes down each change, and refuses those with one cause.
#[derive(Clone, Default)]
struct Listener {
    heard: Rc<RefCell<Vec<String>>>,
    refuses: Option<Cause>,
}

impl Hooks<Memory> for Listener {
    fn before_change(&self, _: &Sim<Memory>, change: &BlockChange<&'static str>) -> Result {
        match Some(change.cause) == self.refuses {
            true => Err(Refusal::Game("no".into())),
            false => Ok(()),
        }
    }

    fn after_change(&self, sim: &Sim<Memory>, change: &BlockChange<&'static str>) -> Result {
        let (cause, author, first) = (change.cause, change.author.unwrap_or("-"), change.voxels[0]);
        let (before, after) = (change.name(first.before), change.name(first.after));
        assert_eq!(sim.block_at(0, first.at)?.name, after);
        let count = change.voxels.len();
        (self.heard.borrow_mut()).push(format!(
            "{cause:?} {author}: {count} from {before} to {after}"
        ));
        Ok(())
    }
}

#[test]
fn the_game_hears_of_every_change_with_its_cause_and_author() {
    let (mut garden, listener) = (Garden::with(&["ann"]), Listener::default());
    garden.hooks = Box::new(listener.clone());
    let (tree, sky) = (garden.nearest(TREE), beside(FIELD, 0, 30));
    garden.stand("ann", beside(tree.resource.origin, 1, 0));
    garden.must("ann", harvest(tree, 5));
    garden.must("ann", harvest(tree, 1));
    garden.wait(101.0);
    garden.must("ann", Command::Dig(beside(tree.resource.origin, 2, -1)));
    garden.undo("ann", garden.now);
    garden.fill(sky, sky.above(), "glass");
    garden.arrange(|sim| sim.set_blocks(0, &[(sky, "lamp")]));
    garden.reset(ChunkCoordinates::new(0, 0, 0));
    assert_eq!(
        *listener.heard.borrow(),
        [
            "Player ann: 4 from wood to air",
            "Nature -: 4 from air to wood",
            "Player ann: 1 from grass to air",
            "Undo ann: 1 from air to grass",
            "Admin admin: 2 from air to glass",
            "Game -: 1 from glass to lamp",
            "Reset -: 2 from lamp to air",
        ]
    );
}

#[test]
fn a_refused_undo_is_skipped_and_a_refused_respawn_waits() {
    let mut garden = Garden::with(&[]);
    let refusing = |cause| {
        Box::new(Listener {
            refuses: cause,
            ..Listener::default()
        })
    };
    garden.must(ADMIN, harvest(garden.nearest(TREE), 6));
    garden.hooks = refusing(Some(Cause::Undo));
    assert_eq!(garden.undo(ADMIN, Timestamp(0)), [0, 1, 0]);
    assert_eq!(garden.items(ADMIN), "6 wood");

    garden.hooks = refusing(Some(Cause::Nature));
    garden.wait(101.0);
    assert_eq!(garden.nearest(TREE).amount, 0);
    garden.hooks = refusing(None);
    garden.wait(30.0);
    assert_eq!(garden.nearest(TREE).amount, 6);
}

#[test]
fn the_hook_before_a_change_can_make_no_other() {
    struct Meddler;
    impl Hooks<Memory> for Meddler {
        fn before_change(&self, sim: &Sim<Memory>, _: &BlockChange<&'static str>) -> Result {
            sim.set_blocks(0, &[(beside(FIELD, 0, 9), "lamp")])
        }
    }
    let mut garden = Garden::field(&["ann"]);
    garden.hooks = Box::new(Meddler);
    let refusal = garden.refusal("ann", Command::Dig(FIELD.below()));
    assert_eq!(refusal, Refusal::ChangeWhileDeciding.to_string());
}

#[test]
fn a_torch_stops_no_respawn_and_leaves_no_hole() {
    let mut garden = Garden::with(&[]);
    let (whole, trunk) = (garden.rows(), garden.nearest(TREE).resource.origin.above());
    garden.must(ADMIN, harvest(garden.nearest(TREE), 6));
    garden.arrange(|sim| sim.give_items(ADMIN, "torch", 1));
    garden.must(ADMIN, place(trunk, "torch"));
    garden.wait(101.0);
    assert_eq!(
        (garden.nearest(TREE).amount, garden.block(trunk)),
        (6, "torch".into())
    );
    garden.must(ADMIN, Command::Dig(trunk));
    assert!(garden.rows() == whole);
}

#[test]
fn work_belongs_to_the_block_that_it_began_on() {
    let mut garden = Garden::field_with("[[blocks]]\nname = 'stone'\nseconds = 2", &["ann"]);
    let spot = beside(FIELD, 1, 0);
    for first in ["torch", "stone"] {
        garden.fill(spot, spot, first);
        garden.must("ann", Command::StartWork(Target::Block(spot)));
        garden.fill(spot, spot, "air");
        garden.wait(3.0);
        garden.fill(spot, spot, "stone");
        let refusal = garden.refusal("ann", Command::Dig(spot));
        assert_eq!(refusal, "the stone takes 2 s: call start_work first");
    }
    garden.must("ann", Command::StartWork(Target::Block(spot)));
    garden.fill(spot.above(), spot.above(), "torch");
    garden.wait(2.0);
    garden.must("ann", Command::Dig(spot));
}

#[test]
fn a_reset_replaces_the_entities_that_came_with_the_chunk_and_no_others() {
    struct Herds;
    impl Hooks<Memory> for Herds {
        fn on_chunk_generated(&self, sim: &Sim<Memory>, chunk: ChunkCoordinates) -> Result {
            sim.spawn_entity(0, "sheep", beside(FIELD, 32 * chunk.x, 0))
                .map(drop)
        }
    }
    let sheep = "[[entities]]\nid = 0\nname = 'sheep'\nshape = [{ color = '#eee', at = [0, 0, 0], size = [1, 1, 1] }]";
    let mut garden = Garden::field_with(sheep, &[]);
    garden.hooks = Box::new(Herds);
    let chunks = [0, 1].map(|x| ChunkCoordinates::new(x, 0, 0));
    let ids = |chunk| {
        Vec::from_iter(
            garden
                .store
                .entities_in(chunk)
                .iter()
                .map(|entity| entity.id),
        )
    };
    chunks.into_iter().for_each(|chunk| _ = garden.reset(chunk));
    let [west, east] = chunks.map(|chunk| ids(chunk)[0]);
    for (id, to) in [(west, beside(FIELD, 32, 0)), (east, FIELD)] {
        garden.arrange(|sim| sim.teleport_entity(id, to, Default::default()));
    }
    garden.reset(chunks[0]);
    assert_eq!(chunks.map(ids), [vec![east, east + 1], vec![]]);
}
