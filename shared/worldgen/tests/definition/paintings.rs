//! Painted land masks and biome maps.

use hexfall_worldgen::definition::Image;
use hexfall_worldgen::{Definition, DefinitionError};

use crate::{flat_with, refusal};

const BOG: &str = "[[biomes]]\nid = 7\nname = 'bog'\nbase_color = '#102030'\n\
                   [[biomes]]\nname = 'plain'\nbase_color = '#ffffff'\n";
const BOG_COLOR: [u8; 4] = [0x10, 0x20, 0x30, 255];
const WHITE: [u8; 4] = [255; 4];
const RED: [u8; 4] = [255, 0, 0, 255];

fn with_image(keys: &str, width: usize, pixels: &[[u8; 4]]) -> Result<Definition, DefinitionError> {
    let image = Image {
        width,
        pixels: pixels.to_vec(),
    };
    Definition::from_toml_with_images(&format!("extends = 'flat'\n{keys}\n{BOG}"), |_| {
        Ok(image.clone())
    })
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
        "line 4: `biome_map.legend. `: a space cannot stand for a biome, since rows are trimmed"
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
        error([0x11, 0x20, 0x30, 255]).to_string(),
        "line 2: `biome_map.painted`: the pixel at x 2, y 1 (#112030) matches no biome \
         (the nearest is \"bog\", #102030); paint with a hard pencil, or add the colour to \
         `biome_map.legend`"
    );
    assert!(
        error([0; 4])
            .to_string()
            .contains("x 2, y 1 (#000000) is transparent")
    );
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
            "cannot use \"a.png\": files cannot be read here; `hexfall upload` inlines them",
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
