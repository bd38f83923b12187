use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_sim::{Command, Dimension, Edit, Hooks, Player, Refusal, Result, Sim, Store};

use crate::garden::{ADMIN, FIELD, Garden, Memory, beside, place};

#[test]
fn digging_gives_drops_and_drops_whoever_stood_there() {
    let garden = Garden::field(&["ann", "bob"]);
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
    let garden = Garden::field(&["ann"]);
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
    let garden = Garden::field(&["ann", ADMIN]);
    let [near, far] = [5, 6].map(|cells| beside(garden.feet("ann"), cells, -1));
    garden.must("ann", Command::Dig(near));
    let refusal = garden.refusal("ann", Command::Dig(far));
    assert_eq!(refusal, format!("{far} is out of reach; the reach is 5"));
    garden.must(ADMIN, Command::Dig(far));
}

#[test]
fn an_offline_player_is_in_the_way_for_five_minutes() {
    let mut garden = Garden::field(&["ann"]);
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
    let mut garden = Garden::field(&["ann"]);
    garden.hooks = Box::new(Regret);
    let rows = || {
        (
            garden.rows(),
            garden.store.changes_made(),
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
    garden.must(ADMIN, Command::Dig(VoxelCoordinates::new(5, -9, 5)));
    assert_eq!(garden.store.take_changed_chunks(), [corner].into());
    for chunk in garden.store.chunks() {
        garden.store.evict(chunk);
    }
    assert_eq!(garden.store.chunks(), [corner]);
}

#[test]
fn only_an_admin_digs_or_builds_in_under_or_over_the_start_zone() {
    let garden = Garden::field(&["ann"]);
    garden.must("ann", Command::ReturnToStart);
    garden.arrange(|sim| sim.give_items("ann", "stone", 1));
    let start = garden.feet("ann");
    let refusal = |at: VoxelCoordinates| {
        let cell = at.to_hex();
        format!(
            "cell {cell} is in the start zone, where players may not build or dig; walk out of it"
        )
    };
    let (edge, over) = (beside(start, 4, -1), beside(start, 0, 5));
    assert_eq!(garden.refusal("ann", Command::Dig(edge)), refusal(edge));
    assert_eq!(garden.refusal("ann", place(over, "stone")), refusal(over));

    garden.fill(beside(start, 5, -30), beside(start, 5, -1), "air");
    garden.stand("ann", beside(start, 5, -1));
    let under = beside(start, 4, -30);
    assert_eq!(garden.refusal("ann", Command::Dig(under)), refusal(under));
    garden.must("ann", Command::Dig(beside(start, 6, -30)));
    garden.must(ADMIN, Command::Dig(under));
}

#[test]
fn a_player_builds_their_way_out_of_a_pit_unless_it_has_a_lid() {
    let garden = Garden::field(&["ann"]);
    for _ in 0..3 {
        garden.must("ann", Command::Dig(garden.feet("ann").below()));
    }
    let bottom = beside(FIELD, 0, -3);
    assert_eq!(
        (garden.feet("ann"), garden.items("ann").as_str()),
        (bottom, "3 dirt")
    );

    garden.fill(FIELD, FIELD, "stone");
    garden.must("ann", place(bottom, "dirt"));
    let blocked = garden.run("ann", place(bottom.above(), "dirt"));
    assert_eq!(blocked, Err(Refusal::NoHeadroom(bottom.above())));
    garden.must("ann", Command::Dig(FIELD));
    for _ in 0..2 {
        garden.must("ann", place(garden.feet("ann"), "dirt"));
    }
    assert_eq!(garden.feet("ann"), FIELD);
}

#[test]
fn a_wall_stops_digging_and_placing_but_can_itself_be_dug() {
    let garden = Garden::field(&["ann"]);
    garden.stand("ann", VoxelCoordinates::new(20, 8, 20));
    garden.arrange(|sim| sim.give_items("ann", "torch", 1));
    garden.fill(
        VoxelCoordinates::new(22, 8, 18),
        VoxelCoordinates::new(24, 10, 22),
        "stone",
    );
    let [face, inside, behind] = [22, 24, 25].map(|x| VoxelCoordinates::new(x, 9, 20));
    let no_line = |at| format!("there is no clear line to {at}");
    assert_eq!(garden.refusal("ann", Command::Dig(inside)), no_line(inside));
    assert_eq!(
        garden.refusal("ann", place(behind, "torch")),
        no_line(behind)
    );
    for at in [face, beside(face, 1, 0), inside] {
        garden.must("ann", Command::Dig(at));
    }
    garden.must("ann", place(behind, "torch"));
}
