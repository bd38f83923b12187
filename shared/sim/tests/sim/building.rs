use hexfall_hex::ChunkCoordinates;
use hexfall_sim::{Command, Dimension, Edit, Hooks, Player, Refusal, Result, Sim, Store};
use hexfall_world::WorldStore;

use crate::garden::{ADMIN, Garden, Memory, beside, place};

#[test]
fn digging_gives_drops_and_drops_whoever_stood_there() {
    let garden = Garden::with(&["ann", "bob"]);
    let ground = garden.feet("ann").below();
    garden.must("ann", Command::Dig(ground));
    assert_eq!(
        (garden.block(ground), garden.items("ann")),
        ("air".into(), "1 dirt".into())
    );
    assert_eq!([garden.feet("ann"), garden.feet("bob")], [ground; 2]);
}

#[test]
fn a_torch_costs_its_item_lights_its_place_and_gives_the_item_back() {
    let garden = Garden::with(&["ann"]);
    let at = beside(garden.feet("ann"), 2, 0);
    let light =
        || garden.arrange(|sim| Ok(sim.world(0)?.voxels().light(at.above())?.block_light()));
    assert_eq!(
        garden.refusal("ann", place(at, "torch")),
        r#"you need 1 of "torch" and have 0"#
    );
    garden.arrange(|sim| sim.give_items("ann", "torch", 1));
    garden.must("ann", place(at, "torch"));
    assert_eq!((light(), garden.items("ann").as_str()), (14, ""));
    garden.must("ann", Command::Dig(at));
    assert_eq!((light(), garden.items("ann").as_str()), (0, "1 torch"));
}

#[test]
fn only_an_admin_digs_beyond_reach() {
    let garden = Garden::with(&["ann", ADMIN]);
    let [near, far] = [5, 6].map(|cells| beside(garden.feet("ann"), cells, -1));
    garden.must("ann", Command::Dig(near));
    let refusal = garden.refusal("ann", Command::Dig(far));
    assert_eq!(refusal, format!("{far} is out of reach; the reach is 5"));
    garden.must(ADMIN, Command::Dig(far));
}

#[test]
fn an_offline_player_is_in_the_way_for_five_minutes() {
    let mut garden = Garden::with(&["ann"]);
    let ann = garden.store.player("ann").unwrap();
    let at = ann.feet.above();
    garden.store.update_player(Player {
        online: false,
        ..ann
    });
    garden.arrange(|sim| sim.give_items(ADMIN, "stone", 1));
    garden.wait(299.0);
    let refusal = garden.refusal(ADMIN, place(at, "stone"));
    assert_eq!(refusal, format!("\"ann\" is in the way at {at}"));
    garden.wait(1.0);
    garden.must(ADMIN, place(at, "stone"));
}

struct Regret;

impl Hooks<Memory> for Regret {
    fn after_edit(&self, sim: &Sim<Memory>, edit: &Edit<&'static str>) -> Result {
        sim.set_blocks(edit.dimension, &[(beside(edit.at, 1, 3), "lamp")])?;
        let left = sim.block_at(edit.dimension, edit.at)?.name;
        Err(Refusal::Game(format!("{} became {left}", edit.block.name)))
    }
}

#[test]
fn a_refusal_from_the_last_hook_undoes_every_write() {
    let mut garden = Garden::with(&["ann"]);
    garden.hooks = Box::new(Regret);
    let world = garden.store.load(0).unwrap();
    let rows = || {
        let sections = |chunk| (world.light(chunk), world.chunk_edits(chunk));
        let chunks = Vec::from_iter(garden.store.chunks().into_iter().map(sections));
        (
            chunks,
            garden.store.player("ann"),
            garden.items("ann"),
            garden.store.buckets(Some("ann")),
        )
    };
    let before = rows();
    garden.store.take_changed_chunks();
    let refusal = garden.refusal("ann", Command::Dig(garden.feet("ann").below()));
    assert_eq!((refusal.as_str(), rows()), ("grass became air", before));
    assert_eq!(garden.store.take_changed_chunks(), [].into());
}

#[test]
fn only_chunks_that_play_has_left_alone_can_be_evicted() {
    let garden = Garden::with(&[]);
    let corner = ChunkCoordinates::new(0, 0, 0);
    garden.store.take_changed_chunks();
    garden.must(
        ADMIN,
        Command::Dig(hexfall_hex::VoxelCoordinates::new(5, -9, 5)),
    );
    assert_eq!(garden.store.take_changed_chunks(), [corner].into());
    for chunk in garden.store.chunks() {
        garden.store.evict(chunk);
    }
    assert_eq!(garden.store.chunks(), [corner]);
}
