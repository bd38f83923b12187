//! What an author puts at a spot, and the roads between.

use std::collections::{BTreeMap, BTreeSet};

use hexfall_hex::{ChunkCoordinates, HexCoordinates, OffsetCoordinates};
use hexfall_worldgen::{Filling, PlacedResource, Plan, WaterBodyType, ZoningType};

use crate::world::{World, check, is_sea, plan, recipe};

const BARE: &str = "extends = 'default'\ndiscard = ['settlements']\n";
/// A large island in the west, and a small one in the east.
const TWO_ISLANDS: &str =
    "land.shape = 'painted'\nland.mask = ['.......', '.###.#.', '.###.#.', '.###...', '.......']\n";
const KEEP: &str = "[[resources]]\nid = 100\nname = 'keep'\ntype = 'structure'\n\
                    shape = [{ block = 'bricks', radius = 18, y = [0, 5], hollow = true }, { block = 'lamp' }]\n";

fn place(name: &str, [x, z]: [f64; 2], keys: &str) -> String {
    format!("[[places]]\nname = '{name}'\nat = [{x}, {z}]\n{keys}\n")
}

fn road(from: &str, to: &str, keys: &str) -> String {
    format!("[[roads]]\nfrom = '{from}'\nto = '{to}'\n{keys}\n")
}

fn resources(plan: &Plan) -> Vec<PlacedResource> {
    let chunks = plan
        .chunks(&Vec::from_iter(plan.recipe().size().chunks(0)))
        .unwrap();
    chunks
        .into_iter()
        .flat_map(|chunk| chunk.resources)
        .collect()
}

fn paved(plan: &Plan, block: &str) -> BTreeSet<HexCoordinates> {
    let block = Filling::Rock(plan.recipe().definition().block_named(block).unwrap().id);
    let cells = |chunk: ChunkCoordinates| {
        let terrain = plan.terrain(chunk).unwrap();
        let tops = terrain
            .underground
            .iter()
            .filter(|(cell, run)| run.filling == block && run.top == terrain.cell(*cell).elevation);
        Vec::from_iter(tops.map(|(cell, _)| chunk.hex_at(cell)))
    };
    plan.recipe().size().chunks(0).flat_map(cells).collect()
}

fn refusal(text: &str, size: &str) -> String {
    Plan::new(recipe(text, 1, size)).unwrap_err().to_string()
}

#[test]
fn a_town_has_each_of_its_structures_once_at_every_seed() {
    let town = place(
        "Town",
        [0.5, 0.375],
        "structure = 'keep'\nfacing = 'west'\nstructures = ['longhouse', 'longhouse', { structure = 'village well', offset = [25, 0] }]",
    );
    for seed in 0..6 {
        let plan = plan(&[BARE, KEEP, &town].concat(), seed, "12x12");
        let mut found = resources(&plan);
        found.retain(|placed| [54, 55, 100].contains(&placed.resource_def_id));
        found.sort_by_key(|placed| placed.resource_def_id);
        assert_eq!(
            Vec::from_iter(found.iter().map(|placed| placed.resource_def_id)),
            [54, 55, 55, 100]
        );

        let middle = OffsetCoordinates::new(144, 192).to_hex();
        assert_eq!(
            [
                (found[3].origin, found[3].facing),
                (found[0].origin, found[0].facing)
            ],
            [(middle, 3), (middle + HexCoordinates::new(25, 0), 3)]
        );
        assert_eq!(check(&plan).broken().next(), None, "seed {seed}");
    }
}

#[test]
fn a_road_is_as_wide_as_it_says_along_its_whole_length() {
    for width in 1..=6 {
        let ends = [place("a", [0.5, 0.1], ""), place("b", [0.5, 0.9], "")].concat();
        let plan = plan(
            &[
                "extends = 'flat'\n",
                &ends,
                &road("a", "b", &format!("width = {width}\nblock = 'bricks'")),
            ]
            .concat(),
            2,
            "6x8",
        );
        let (mut paved_in_row, mut middles_in_row) = (BTreeMap::new(), BTreeMap::new());
        paved(&plan, "bricks")
            .iter()
            .for_each(|cell| *paved_in_row.entry(cell.z).or_insert(0) += 1);
        plan.routes()[0]
            .cells
            .iter()
            .for_each(|cell| *middles_in_row.entry(cell.z).or_insert(0) += 1);

        // A row crosses the road squarely where the road does not run along any row near it.
        let square = Vec::from_iter(
            (40..215).filter(|row| (row - 4..=row + 4).all(|row| middles_in_row[&row] == 1)),
        );
        assert!(
            square.len() > 40 && square.iter().all(|row| paved_in_row[row] == width),
            "{width}: {paved_in_row:?}"
        );
    }
}

#[test]
fn a_road_crosses_rivers_on_bridges_and_leaves_their_water_as_it_was() {
    let ends = [
        place("a", [0.3, 0.35], ""),
        place("b", [0.7, 0.65], ""),
        place("c", [0.35, 0.7], ""),
    ]
    .concat();
    let roads = [
        road("a", "b", "bridge = 'bricks'"),
        road("b", "c", "bridge = 'bricks'"),
        road("c", "a", "bridge = 'bricks'"),
    ]
    .concat();
    let [before, after] =
        ["", &roads].map(|roads| World::new(&[BARE, &ends, roads].concat(), 42, "16x16"));
    assert_eq!(
        before.places(|cell| cell.is_wet()),
        after.places(|cell| cell.is_wet())
    );

    let decks = BTreeMap::from_iter(
        resources(&after.plan)
            .into_iter()
            .filter(|placed| placed.resource_def_id == u16::MAX)
            .map(|deck| (deck.origin, deck.y)),
    );
    let cells = after.plan.routes().iter().flat_map(|route| &route.cells);
    let crossings = cells
        .map(|&hex| (hex, after.cells.get(hex).unwrap()))
        .filter(|(_, cell)| cell.water_body_type == WaterBodyType::River);
    let clearances =
        Vec::from_iter(crossings.map(|(hex, cell)| decks[&hex] - i32::from(cell.water_level)));
    assert!(
        !clearances.is_empty()
            && clearances
                .iter()
                .all(|clearance| (1..=6).contains(clearance)),
        "{clearances:?}"
    );
    assert_eq!(check(&after.plan).broken().next(), None);
}

#[test]
fn a_road_goes_round_a_structure_that_lies_across_it() {
    let places = [
        place("a", [0.1, 0.5], ""),
        place("b", [0.9, 0.5], "structure = 'keep'"),
        place("c", [0.5, 0.5], "structure = 'keep'"),
    ]
    .concat();
    let plan = plan(
        &[
            "extends = 'flat'\n",
            KEEP,
            &places,
            &road("a", "b", "width = 5"),
        ]
        .concat(),
        1,
        "8x2",
    );
    let (cells, keep) = (&plan.routes()[0].cells, plan.landmarks()[1].at.to_hex());
    assert_eq!(
        (cells[0], *cells.last().unwrap() - keep),
        (plan.landmarks()[0].at.to_hex(), HexCoordinates::new(21, 0))
    );
    assert_eq!(check(&plan).broken().next(), None);
}

#[test]
fn the_start_is_where_it_is_asked_for_on_whichever_island() {
    let at_spot = World::new(
        &[BARE, TWO_ISLANDS, "zones.start_at = [0.78125, 0.40625]"].concat(),
        1,
        "8x8",
    );
    assert_eq!(
        at_spot.plan.start().to_hex().to_offset(),
        OffsetCoordinates::new(104, 200)
    );
    assert_eq!(at_spot.at(200, 104).zoning_type, ZoningType::Start);

    let text = [
        BARE,
        TWO_ISLANDS,
        "zones.start_at = 'Inn'\n",
        &place(
            "Inn",
            [0.78, 0.4],
            "structure = 'hut'\nfacing = 'south east'",
        ),
    ]
    .concat();
    let at_inn = plan(&text, 1, "12x12");
    assert_eq!(
        at_inn.start().to_hex() - at_inn.landmarks()[0].at.to_hex(),
        HexCoordinates::new(0, 9)
    );
    assert_eq!(check(&at_inn).broken().next(), None);
}

#[test]
fn a_place_in_the_sea_is_refused_with_a_spot_that_works() {
    let error = refusal(
        &[BARE, &place("Port", [0.02, 0.03], "structure = 'hut'")].concat(),
        "8x8",
    );
    let (cause, advice) = error.split_once(" There is land at ").unwrap();
    assert_eq!(
        cause,
        "the place \"Port\" cannot be built: it lies in the sea, at this seed and size."
    );
    let moved = plan(
        &format!("{BARE}[[places]]\nname = 'Port'\nstructure = 'hut'\nat = {advice}"),
        1,
        "8x8",
    );
    assert_eq!(check(&moved).broken().next(), None);
}

#[test]
fn what_cannot_be_done_is_refused_with_the_cause() {
    let (west, east, flat) = (
        place("a", [0.3, 0.5], ""),
        place("b", [0.78, 0.4], ""),
        "extends = 'flat'\n",
    );
    let keep = |name, x| place(name, [x, 0.5], "structure = 'keep'");
    let cases = [
        (
            [BARE, TWO_ISLANDS, &west, &east, &road("a", "b", "")].concat(),
            "no road can join \"a\" to \"b\": the sea lies between them",
        ),
        (
            [BARE, "zones.start_at = [0, 0]"].concat(),
            "the start zone cannot be made: it lies in the sea",
        ),
        (
            [flat, KEEP, &keep("a", 0.5), &keep("b", 0.55)].concat(),
            "the place \"b\" cannot be built: its \"keep\" at [0, 0] overlaps \"a\"",
        ),
        (
            [flat, KEEP, &keep("a", 0.02)].concat(),
            "reaches past the world's edge",
        ),
        (
            [flat, "zones.start_at = [0.5, 0.5]\n", KEEP, &keep("a", 0.5)].concat(),
            "a structure of \"a\" stands on it",
        ),
        (
            [
                flat,
                KEEP,
                &keep("a", 0.5),
                &place("b", [0.53, 0.5], ""),
                &west.replace("'a'", "'c'"),
                &road("b", "c", ""),
            ]
            .concat(),
            "structures leave no way through",
        ),
        (
            [
                BARE,
                TWO_ISLANDS,
                KEEP,
                &place(
                    "a",
                    [0.78, 0.4],
                    "structures = ['keep', 'keep', 'keep', 'keep', 'keep', 'keep']",
                ),
            ]
            .concat(),
            "there is no dry room near it for a \"keep\"",
        ),
    ];
    for (text, cause) in cases {
        let error = refusal(&text, "8x8");
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn distances_count_a_structure_that_stands_out_into_the_sea_as_land() {
    // Each stands on the west shore of the large island.
    for (seed, z) in [(1, 0.4), (2, 0.5), (3, 0.6)] {
        let island = World::new(&[BARE, TWO_ISLANDS].concat(), seed, "8x8");
        let row = (z * 256.0) as i32;
        let shore = (0..256).find(|&col| !is_sea(island.at(col, row))).unwrap();
        let at = [f64::from(shore + 2) / 256.0, z];
        let town = place("Town", at, "structure = 'keep'");
        let world = World::new(&[BARE, TWO_ISLANDS, KEEP, &town].concat(), seed, "8x8");

        let sea = |world: &World| world.count(WaterBodyType::Sea);
        assert!(sea(&world) + 200 < sea(&island), "seed {seed}");
        let error = world.distance_error();
        assert!(error <= 8, "seed {seed}: {error}");
    }
}
