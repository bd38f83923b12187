//! `hexfall map`, and `hexfall check` of a local world.

use std::collections::BTreeSet;
use std::sync::Arc;

use hexfall_worldgen::{ChunkHasher, Definition, Plan, Recipe};
use image::RgbImage;
use serde_json::{Value, json};

use crate::folder::Folder;

fn map(folder: &Folder, args: &str) -> RgbImage {
    folder.succeed(&format!("map {args} -o maps/it.png"));
    image::open(folder.path("maps/it.png")).unwrap().into_rgb8()
}

#[test]
fn a_map_has_the_worlds_shape_with_north_at_the_top() {
    let folder = Folder::new();
    let text = "extends = 'flat'\nland = { shape = 'painted', mask = ['#.', '..'] }";
    folder.write("corner.toml", text);
    let picture = map(&folder, "corner.toml --size 8x4 --layer water --pixels 256");

    assert_eq!(picture.dimensions(), (256, 111));
    let is_sea = |(x, y)| picture.get_pixel(x, y).0 == [0x1d, 0x3f, 0x73];
    assert_eq!(
        [(64, 20), (192, 20), (64, 90), (192, 110)].map(is_sea),
        [false, true, true, true]
    );
}

#[test]
fn each_layer_is_another_picture_with_no_row_left_undrawn() {
    let folder = Folder::new();
    let layers = ["terrain", "BIOMES", "elevation", "water", "resources"];
    let pictures =
        layers.map(|layer| map(&folder, &format!("--size 3x5 --pixels 97 --layer {layer}")));

    assert!(
        pictures
            .iter()
            .flat_map(RgbImage::pixels)
            .all(|pixel| pixel.0 != [0; 3])
    );
    assert_eq!(
        BTreeSet::from(pictures.map(RgbImage::into_raw)).len(),
        layers.len()
    );
}

#[test]
fn mistakes_are_named_and_write_nothing() {
    let folder = Folder::new();
    folder.write("sea.toml", "extends = 'flat'\nland.land_threshold = 1");
    let cases = [
        ("map -o map.jpg", 2, "must end in .png"),
        ("map sea.toml", 1, "the world has no land"),
        ("check sea.toml", 1, "the world has no land"),
        (
            "map --layer rivers",
            2,
            "terrain, biomes, elevation, water, resources",
        ),
        ("map --pixels 9000", 2, "16..=8192"),
    ];
    for (args, code, cause) in cases {
        let error = folder.fail(args, code);
        assert!(error.contains(cause), "{args}: {error}");
    }
    assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn check_prints_statistics_rules_and_the_hash_of_the_chunks() {
    let folder = Folder::new();
    let size = "3x2".parse().unwrap();
    let recipe = Recipe::new(Arc::new(Definition::preset("flat").unwrap()), 7, size);
    let chunks = Plan::new(Arc::new(recipe))
        .unwrap()
        .chunks(&Vec::from_iter(size.chunks(0)));
    let mut hasher = ChunkHasher::new();
    chunks.unwrap().iter().for_each(|chunk| hasher.add(chunk));
    let hash = format!("{:016x}", hasher.finish());

    let text = folder.succeed("check flat --seed 7 --size 3x2");
    for line in [
        "world      3x2 chunks, seed 7",
        "cells      land 6144, sea 0, lake 0, river 0, swamp 0",
        "biomes     plain 100.0%",
        "banks      ok    no dry cell lies below the water beside it",
        &format!("hash       {hash}"),
        "lit chunks 6, with 337 bytes of light each",
    ] {
        assert!(text.lines().any(|found| found == line), "{line}\n{text}");
    }

    let object: Value =
        serde_json::from_str(&folder.succeed("check flat --seed 7 --size 3x2 --json")).unwrap();
    assert_eq!(
        [&object["sound"], &object["hash"]],
        [&json!(true), &json!(hash)]
    );
    assert_eq!(
        [&object["lit_chunks"], &object["light_bytes_per_chunk"]],
        [6, 337]
    );
    assert_eq!(object["start"], json!({ "x": 32, "y": 8, "z": 32 }));
    assert_eq!(object["statistics"]["biomes"], json!({ "plain": 6144 }));
    assert_eq!(
        [&object["rules"][3]["name"], &object["rules"][3]["faults"]],
        [&json!("rivers"), &json!(0)]
    );
}

#[test]
fn lamps_that_shine_two_chunks_from_their_structures_origin_pass_the_check() {
    let folder = Folder::new();
    folder.write(
        "keep.toml",
        "extends = 'flat'\n[[resources]]\nid = 100\nname = 'keep'\ntype = 'structure'\n\
         shape = [{ block = 'lamp', y = 2, radius = 24, hollow = true }]\n\
         [[places]]\nname = 'Keep'\nat = [0.5, 0.51]\nstructure = 'keep'",
    );
    let text = folder.succeed("check keep.toml --size 4x6");
    assert!(
        text.contains("\nlight      ok ") && text.contains("\nlit chunks 24,"),
        "{text}"
    );
}
