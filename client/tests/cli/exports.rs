//! `hexfall export`: its raw heights, its strata and its meshes.

use std::fs;

use serde_json::{Value, json};

use crate::folder::Folder;

fn summary(folder: &Folder) -> Value {
    serde_json::from_str(&folder.read("out/world.json")).unwrap()
}

#[test]
fn raw_heights_span_the_worlds_range_on_a_square_grid_from_the_south_and_agree_with_its_cells() {
    let folder = Folder::new();
    folder.succeed("export --seed 7 --size 4x3 -o out");
    let scale = &summary(&folder)["height_raw"];
    let bytes = fs::read(folder.path("out/height.raw")).unwrap();
    let raw = Vec::from_iter(
        bytes
            .as_chunks()
            .0
            .iter()
            .map(|&pair| u16::from_le_bytes(pair)),
    );
    assert_eq!((&scale["side"], raw.len()), (&json!(129), 129 * 129));
    assert!(raw.iter().min() < Some(&700) && raw.iter().max() > Some(&62_000));

    let [spacing, low, high] =
        ["spacing", "min_elevation", "max_elevation"].map(|key| scale[key].as_f64().unwrap());
    let cells = image::open(folder.path("out/height.png"))
        .unwrap()
        .into_luma16();
    let errors = cells.enumerate_pixels().map(|(col, row, pixel)| {
        let place = [
            f64::from(col) + f64::from(row % 2) / 2.0,
            f64::from(95 - row) * 0.75_f64.sqrt(),
        ];
        let [x, z] = place.map(|at| ((at / spacing).round() as usize).min(128));
        (low + f64::from(raw[z * 129 + x]) / 65_535.0 * (high - low)
            - (f64::from(pixel[0]) - 1000.0))
            .abs()
    });
    let mean = errors.sum::<f64>() / f64::from(128 * 96);
    assert!(mean < 0.2, "{mean}");
}

#[test]
fn raw_heights_of_a_world_over_128_chunks_wide_have_no_more_samples_than_unity_takes() {
    let folder = Folder::new();
    folder.succeed("export flat --size 129x1 -o out");
    let scale = &summary(&folder)["height_raw"];
    assert_eq!(
        [&scale["side"], &scale["size"][0]],
        [&json!(4097), &json!(4127.0)]
    );
    let bytes = fs::metadata(folder.path("out/height.raw")).unwrap().len();
    assert_eq!(bytes, 2 * 4097 * 4097);
}

#[test]
fn exported_heights_make_the_same_relief_and_sea_with_no_other_key() {
    let folder = Folder::new();
    folder.write("a.toml", "extends = 'default'\nland.sea_level = 40");
    folder.write(
        "b.toml",
        "extends = 'flat'\nland.height_map = 'first/height.png'",
    );
    folder.succeed("export a.toml --size 6 -o first");
    folder.succeed("export b.toml --size 6 -o out");
    let [first, second] = ["first", "out"].map(|name| {
        let path = folder.path(&format!("{name}/height.png"));
        image::open(path).unwrap().into_luma16()
    });
    let errors = first.iter().zip(second.iter());
    let error: u32 = errors
        .map(|(&first, &second)| u32::from(first.abs_diff(second)))
        .sum();
    assert_eq!(summary(&folder)["sea_level"], 40);
    assert!(error < 192 * 192, "{error}");
}

#[test]
fn the_summary_has_strata_places_and_roads() {
    let folder = Folder::new();
    let places =
        "[[places]]\nname = 'a'\nat = [0.25, 0.25]\n[[places]]\nname = 'b'\nat = [0.75, 0.25]\n";
    folder.write(
        "a.toml",
        format!("extends = 'flat'\n{places}[[roads]]\nfrom = 'a'\nto = 'b'"),
    );
    folder.succeed("export a.toml --size 2 -o out");
    let summary = summary(&folder);
    assert_eq!(
        summary["biomes"][0]["strata"][1],
        json!({ "block": 2, "depth": 3, "elevation_range": [-11_000, 11_000], "ground": "any" })
    );
    assert_eq!(
        summary["places"][1],
        json!({ "name": "b", "settlement": null, "x": 40, "y": 8, "z": 16 })
    );
    assert_eq!(summary["roads"][0]["cells"][0], json!([8, 16]));
    assert_eq!(folder.read("out/edits.json"), "[]\n");
}

#[test]
fn a_mesh_covers_the_chunks_asked_for_in_either_form() {
    let folder = Folder::new();
    // Level ground is four triangles a cell.
    assert_eq!(
        folder.succeed("export flat --size 5 --format gltf --at 40,80 --radius 1 -o out"),
        "Wrote 36864 triangles to out/world.glb\n"
    );
    assert_eq!(
        fs::read(folder.path("out/world.glb")).unwrap()[..4],
        *b"glTF"
    );

    folder.succeed("export flat --size 5 --at 0,0 --radius 0 -o a.gltf");
    let document: Value = serde_json::from_str(&folder.read("a.gltf")).unwrap();
    assert_eq!(
        document["nodes"][0],
        json!({ "name": "chunk 0 0", "mesh": 0 })
    );

    assert!(
        folder
            .fail("export flat --at 999,0 -o a.glb", 1)
            .contains("is outside this world")
    );
    assert!(
        folder
            .fail("export flat --radius 1 -o images", 1)
            .contains("are for --format gltf")
    );
    assert_eq!(folder.run("export flat --radius 9 -o a.glb").code, 2);
}

#[test]
fn a_map_shows_a_road_and_the_names_of_places() {
    let folder = Folder::new();
    let places =
        "[[places]]\nname = 'Ærø'\nat = [0.5, 0.2]\n[[places]]\nname = 'b'\nat = [0.5, 0.8]\n";
    folder.write(
        "a.toml",
        format!(
            "extends = 'flat'\n{places}[[roads]]\nfrom = 'Ærø'\nto = 'b'\nblock = 'roof_tiles'"
        ),
    );
    let [named, plain] = ["", " --no-names"].map(|option| {
        folder.succeed(&format!("map a.toml --size 4 --pixels 512{option}"));
        image::open(folder.path("map.png")).unwrap().into_rgb8()
    });
    let is_paved = |x| plain[(x, 222)][0] > plain[(x, 222)][1];
    assert!((10..=22).contains(&(0..512).filter(|&x| is_paved(x)).count()));
    let changed = Vec::from_iter(
        named
            .enumerate_pixels()
            .filter(|&(x, y, pixel)| plain[(x, y)] != *pixel),
    );
    assert!(
        changed.len() > 100
            && changed
                .iter()
                .all(|&(x, y, _)| x.abs_diff(256) < 20 && (y % 266).abs_diff(57) < 12)
    );
}
