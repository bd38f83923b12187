//! Painted land masks and biome maps.

use hexfall_worldgen::Definition;

use crate::{flat_with, pictures, refusal, rgba, with_files};

const BOG: &str = "[[biomes]]\nid = 7\nname = 'bog'\nbase_color = '#102030'\n\
                   [[biomes]]\nname = 'plain'\nbase_color = '#ffffff'\n";
const BOG_COLOR: [u8; 4] = [0x10, 0x20, 0x30, 255];
const WHITE: [u8; 4] = [255; 4];
const RED: [u8; 4] = [255, 0, 0, 255];

fn with_image(keys: &str, width: usize, pixels: &[[u8; 4]]) -> Result<Definition, String> {
    let png = rgba(width, pixels);
    let names = ["map.png", "map.PNG", "land.png", "a.png"];
    with_files(
        &format!("extends = 'flat'\n{keys}\n{BOG}"),
        &names.map(|name| (name, &png[..])),
    )
}

fn biome_rows(definition: &Definition) -> Vec<Vec<u16>> {
    let painting = definition.biome_map().painted.as_ref().unwrap();
    let (width, height) = painting.size();
    (0..height)
        .map(|z| (0..width).map(|x| painting.biome_at(x, z)).collect())
        .collect()
}

#[test]
fn rows_of_characters_give_biomes_by_the_legend() {
    let map = |rows| {
        format!("[biome_map]\npainted = {rows}\nlegend = {{ p = 'plain', '沼' = 'bog' }}\n{BOG}")
    };
    assert_eq!(
        biome_rows(&flat_with(&map("['pp沼', '沼pp']"))),
        [[0, 0, 7], [7, 0, 0]]
    );
    assert_eq!(
        biome_rows(&flat_with(&map("['p沼', 'pp', '沼p']"))),
        [[0, 7], [0, 0], [7, 0]]
    );
}

#[test]
fn a_space_in_the_legend_is_refused() {
    assert_eq!(
        refusal("[biome_map]\npainted = [' p']\nlegend = { ' ' = 'plain', p = 'plain' }"),
        "line 4: `biome_map.legend. `: a space cannot stand for anything, since rows are trimmed"
    );
}

#[test]
fn an_image_gives_biomes_by_base_colour_or_legend_and_is_inlined() {
    let keys = "[biome_map]\npainted = 'map.PNG'\nlegend = { '#F00' = 'bog' }";
    let definition = with_image(keys, 2, &[WHITE, BOG_COLOR, RED, WHITE]).unwrap();
    assert_eq!(biome_rows(&definition), [[0, 7], [7, 0]]);
    assert_eq!(
        Definition::from_toml(&definition.to_toml()).unwrap(),
        definition
    );
}

#[test]
fn a_colour_that_matches_no_biome_gives_its_pixel() {
    let error = |pixel| {
        with_image(
            "biome_map.painted = 'map.png'",
            3,
            &[WHITE, WHITE, WHITE, WHITE, WHITE, pixel],
        )
        .unwrap_err()
    };
    assert_eq!(
        error([0x70, 0x10, 0x30, 255]),
        "line 2: `biome_map.painted`: the pixel at x 2, y 1 (#701030) is near no biome's colour \
         (the nearest is \"bog\", #102030); repaint it, or add it to `biome_map.legend`"
    );
    assert!(error([0; 4]).contains("x 2, y 1 (#000000) is transparent"));
}

#[test]
fn light_opaque_pixels_are_land() {
    let pixels = [
        WHITE,
        [128, 128, 128, 255],
        [127, 127, 127, 255],
        [255, 255, 255, 0],
        [0, 0, 255, 255],
    ];
    let definition =
        with_image("land.shape = 'painted'\nland.mask = 'land.png'", 5, &pixels).unwrap();
    let mask = definition.land().mask.as_ref().unwrap();
    assert_eq!(
        [0, 1, 2, 3, 4].map(|x| mask.is_land(x, 0)),
        [true, true, false, false, false]
    );
    assert!(definition.to_toml().contains("##..."));
}

#[test]
fn faulty_masks_say_where() {
    let fault = |mask| refusal(&format!("land.shape = 'painted'\nland.mask = {mask}"));
    let cases = [
        ("['##', '#']", "row 2 is 1 wide, but the first is 2"),
        (
            "['##', '#o']",
            "`o` in row 2, column 2 is neither `#` (land) nor `.` (sea)",
        ),
        ("['..']", "has no land; paint it white, or write `#`"),
        ("[]", "is 0 x 0 pixels; each side must be 1 to 512"),
        (
            "'a.png'",
            "cannot use \"a.png\": files cannot be read here; `hexfall upload` sends them",
        ),
    ];
    for (mask, expected) in cases {
        assert_eq!(fault(mask), format!("line 3: `land.mask`: {expected}"));
    }
}

#[test]
fn the_largest_pictures_fit_with_every_biome_id() {
    let biomes: String = (1..128)
        .filter(|&id| id != 7)
        .map(|id| format!("[[biomes]]\nid = {id}\nname = 'b{id}'\nbase_color = '#ffff{id:02x}'\n"))
        .collect();
    let color = |id| {
        if id == 0 || id == 7 {
            WHITE
        } else {
            [255, 255, id, 255]
        }
    };
    let pixels: Vec<_> = (0..512 * 512)
        .map(|index| color((index % 128) as u8))
        .collect();
    let keys = format!(
        "land.shape = 'painted'\nland.mask = 'a.png'\nbiome_map.painted = 'a.png'\n{biomes}"
    );
    let definition = with_image(&keys, 512, &pixels).unwrap();
    assert_eq!(biome_rows(&definition)[511][511], 127);
    assert!(Definition::from_toml(&definition.to_toml()).unwrap() == definition);
}

#[test]
fn a_colour_that_is_off_by_a_shade_takes_its_biome() {
    let pixels = [[0x13, 0x1e, 0x35, 255], [250, 253, 247, 254]];
    let definition = with_image("biome_map.painted = 'map.png'", 2, &pixels).unwrap();
    assert_eq!(biome_rows(&definition), [[7, 0]]);
}

#[test]
fn a_soft_edge_goes_to_the_colours_that_were_mixed_and_not_to_one_between_them() {
    let keys = "biome_map.painted = 'map.png'\n[[biomes]]\nid = 9\nname = 'between'\nbase_color = '#8c8c9c'";
    let mix = |step: u16| {
        [0, 1, 2, 3].map(|n| ((u16::from(BOG_COLOR[n]) * (15 - step) + 255 * step) / 15) as u8)
    };
    let definition = with_image(keys, 16, &Vec::from_iter((0..16).map(mix))).unwrap();
    assert_eq!(biome_rows(&definition)[0], [[7; 8], [0; 8]].concat());
}

#[test]
fn where_three_soft_strokes_meet_the_strongest_wins() {
    let keys =
        "[biome_map]\npainted = 'map.png'\nlegend = { f00 = 'bog', 0f0 = 'plain', 00f = 'plain' }";
    let pixels = [
        RED,
        [0, 255, 0, 255],
        [0, 0, 255, 255],
        [105, 75, 75, 255],
        [75, 105, 75, 255],
    ];
    assert_eq!(
        biome_rows(&with_image(keys, 5, &pixels).unwrap()),
        [[7, 0, 0, 7, 0]]
    );
}

#[test]
fn large_pictures_are_scaled_in_proportion() {
    let pixels =
        Vec::from_iter((0..1200 * 586).map(|n| if n % 1200 < 300 { BOG_COLOR } else { WHITE }));
    let keys = "land.shape = 'painted'\nland.mask = 'a.png'\nbiome_map.painted = 'a.png'";
    let definition = with_image(keys, 1200, &pixels).unwrap();
    let (mask, rows) = (
        definition.land().mask.as_ref().unwrap(),
        biome_rows(&definition),
    );
    assert_eq!((mask.size(), rows.len()), ((512, 250), 250));
    assert_eq!(
        [127, 128].map(|x| (mask.is_land(x, 9), rows[9][x])),
        [(false, 7), (true, 0)]
    );
}

#[test]
fn a_height_map_as_a_mask_is_refused_and_a_mask_with_a_soft_edge_is_not() {
    let mask = |shade: fn(u32) -> u32| {
        let png = pictures::grey(200, 2, |x, _| shade(x).min(255) as u16 * 257);
        with_files(
            "extends = 'flat'\nland.shape = 'painted'\nland.mask = 'a.png'",
            &[("a.png", &png)],
        )
    };
    assert!(
        mask(|x| x)
            .unwrap_err()
            .contains("give it as `land.height_map`")
    );
    assert!(
        mask(|x| x / 3)
            .unwrap_err()
            .contains("give it as `land.height_map`")
    );
    let soft = mask(|x| x.saturating_sub(100) * 10).unwrap();
    assert_eq!(
        [112, 113].map(|x| soft.land().mask.as_ref().unwrap().is_land(x, 0)),
        [false, true]
    );
}
