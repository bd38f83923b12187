//! Shapes from MagicaVoxel files and from layers, and large structures.

use hexfall_worldgen::Definition;
use hexfall_worldgen::seed::Key;

use crate::{flat_with, refusal, thing, with_files};

/// Colours 1 and 2 of each file. The first is that of the standard `water`.
const PALETTE: [&str; 2] = ["water", "#c81e5a"];

fn chunk(name: &str, content: &[u8], children: &[u8]) -> Vec<u8> {
    let lengths = [content.len(), children.len()].map(|length| (length as u32).to_le_bytes());
    [name.as_bytes(), lengths.as_flattened(), content, children].concat()
}

fn words(words: &[i32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn dictionary(entries: &[(&str, &str)]) -> Vec<u8> {
    let text = |text: &str| [&words(&[text.len() as i32]), text.as_bytes()].concat();
    let texts = entries
        .iter()
        .flat_map(|(key, value)| [text(key), text(value)].concat());
    words(&[entries.len() as i32])
        .into_iter()
        .chain(texts)
        .collect()
}

/// A file with one model, whose voxels are `[east, north, up, colour]`, and the chunks of a `scene`.
fn vox(size: [i32; 3], voxels: &[[u8; 4]], scene: &[Vec<u8>]) -> Vec<u8> {
    let water = flat_with("").block_named(PALETTE[0]).unwrap().color.0;
    let mut palette = [[0, 0, 0, 255]; 256];
    palette[..2].copy_from_slice(&[[water[0], water[1], water[2], 255], [0xc8, 0x1e, 0x5a, 255]]);
    let parts = [
        chunk("SIZE", &words(&size), &[]),
        chunk(
            "XYZI",
            &[&words(&[voxels.len() as i32]), voxels.as_flattened()].concat(),
            &[],
        ),
        scene.concat(),
        chunk("RGBA", palette.as_flattened(), &[]),
    ];
    [
        &b"VOX "[..],
        &words(&[150]),
        &chunk("MAIN", &[], &parts.concat()),
    ]
    .concat()
}

fn transform(id: i32, child: i32, attributes: &[(&str, &str)], frame: &[(&str, &str)]) -> Vec<u8> {
    let content = [
        words(&[id]),
        dictionary(attributes),
        words(&[child, -1, -1, 1]),
        dictionary(frame),
    ];
    chunk("nTRN", &content.concat(), &[])
}

/// Three copies of the model: as it is, moved up and turned a quarter left, and hidden.
fn scene() -> Vec<Vec<u8>> {
    vec![
        transform(0, 1, &[], &[]),
        chunk("nGRP", &words(&[1, 0, 3, 2, 3, 4]), &[]),
        transform(2, 5, &[], &[]),
        transform(3, 5, &[], &[("_t", "0 0 2"), ("_r", "17")]),
        transform(4, 5, &[("_hidden", "1")], &[("_t", "9 9 9")]),
        chunk("nSHP", &words(&[5, 0, 1, 0, 0]), &[]),
    ]
}

fn read(keys: &str, file: &[u8]) -> Result<Definition, String> {
    let shape = format!("type = 'structure'\nshape = [{{ model = 'a.vox'{keys} }}]");
    with_files(
        &format!("extends = 'flat'\n{}", thing(&shape)),
        &[("a.vox", file)],
    )
}

/// Each voxel's column, height and row, and the name of its block.
fn voxels(definition: &Definition) -> Vec<(i32, i32, i32, &str)> {
    let name = |id| {
        definition
            .blocks()
            .iter()
            .find(|block| block.id == id)
            .unwrap()
            .name
            .as_str()
    };
    let voxels = definition.resources()[0].shape.voxels().iter();
    let mut voxels = Vec::from_iter(voxels.map(|voxel| {
        (
            voxel.offset.to_offset().col,
            voxel.y,
            voxel.offset.z,
            name(voxel.block),
        )
    }));
    voxels.sort_unstable();
    voxels
}

#[test]
fn a_model_keeps_every_voxel_with_north_up_and_gains_blocks_for_its_colours() {
    let file = vox([9, 9, 9], &[[2, 5, 3, 1], [4, 5, 3, 2], [4, 3, 4, 2]], &[]);
    let [water, pink] = PALETTE;
    assert_eq!(
        voxels(&read("", &file).unwrap()),
        [(-1, 0, -1, water), (1, 0, -1, pink), (1, 1, 1, pink)]
    );

    let changed = read(
        ", legend = { c81e5a = 'lamp' }, y = -1, stretch = 2, at = [1, 0]",
        &file,
    )
    .unwrap();
    assert_eq!(
        voxels(&changed)[2..],
        [
            (2, -1, -1, "lamp"),
            (2, 0, -1, "lamp"),
            (2, 1, 1, "lamp"),
            (2, 2, 1, "lamp")
        ]
    );
    assert_eq!(changed.block_named(pink), None);
}

#[test]
fn a_scenes_models_are_moved_turned_and_hidden() {
    let file = vox([3, 1, 1], &[[0, 0, 0, 1], [2, 0, 0, 2]], &scene());
    let [water, pink] = PALETTE;
    assert_eq!(
        voxels(&read("", &file).unwrap()),
        [
            (-1, 0, 0, water),
            (-1, 2, -1, pink),
            (-1, 2, 1, water),
            (1, 0, 0, pink)
        ]
    );
}

#[test]
fn a_damaged_file_is_read_or_refused_in_one_line() {
    let whole = vox([3, 1, 1], &[[0, 0, 0, 1], [2, 0, 0, 2]], &scene());
    let mut refused = 0;
    for case in 0..300 {
        let (mut file, key) = (whole.clone(), Key::new(case, "vox"));
        file[key.below(whole.len() as u32 - 1024) as usize] =
            [0, 1, 3, 127, 255][case as usize % 5];
        refused += u32::from(read("", &file).is_err_and(|error| !error.contains('\n')));
    }
    assert!((50..300).contains(&refused), "{refused}");
    let nested = (0..100_000)
        .rev()
        .flat_map(|inside| [*b"MAIN", [0; 4], i32::to_le_bytes(12 * inside)]);
    let nested = [&whole[..8], Vec::from_iter(nested).as_flattened()].concat();
    assert!(
        read("", &nested)
            .unwrap_err()
            .ends_with("the .vox file is damaged")
    );
    assert!(
        read("", b"PK")
            .unwrap_err()
            .ends_with("not a MagicaVoxel file")
    );
    assert!(
        read("", &whole[..60])
            .unwrap_err()
            .ends_with("the .vox file is damaged")
    );
    assert!(
        read("", &vox([1; 3], &[], &[]))
            .unwrap_err()
            .ends_with("has no voxels")
    );
}

#[test]
fn a_structure_that_does_not_spawn_may_reach_31_cells() {
    let ring = |radius, more| {
        thing(&format!(
            "type = 'structure'\nshape = [{{ block = 'stone', at = [{radius}, 0], y = 119 }}]\n{more}"
        ))
    };
    assert_eq!(
        voxels(&flat_with(&ring(31, "footprint = 20\nperimeter = 11"))),
        [(31, 119, 0, "stone")]
    );
    assert!(refusal(&ring(32, "")).ends_with("from -31 to 31, not 32"));
    assert!(
        refusal(&ring(9, "spawns = [{ biome = 0 }]"))
            .ends_with("Put a larger structure in `places` or `settlements`")
    );
    let disc = thing("type = 'structure'\nshape = [{ block = 'stone', at = [30, 0], radius = 6 }]");
    assert!(refusal(&disc).ends_with("reaches 36 cells sideways; the limit is 31"));
}

#[test]
fn a_model_that_is_too_large_is_refused_with_its_true_size_and_a_scale_that_fits() {
    let filled = |[east, north, up]: [u8; 3]| {
        let column = move |x, y| (0..up).map(move |z| [x, y, z, 1]);
        let voxels = (0..east).flat_map(|x| (0..north).flat_map(move |y| column(x, y)));
        vox(
            [east, north, up].map(i32::from),
            &Vec::from_iter(voxels),
            &[],
        )
    };
    let cases = [
        (
            [121, 1, 1],
            "reaches 60 cells sideways; the limit is 31",
            0.52,
        ),
        ([1, 1, 200], "stands 200 voxels high; the limit is 120", 0.6),
        ([30, 30, 100], "has 90000 voxels; the limit is 65536", 0.89),
    ];
    for (size, excess, scale) in cases {
        let file = filled(size);
        let error = read("", &file).unwrap_err();
        assert!(
            error.ends_with(&format!("{excess}. It fits with `scale = {scale}`")),
            "{error}"
        );
        let fits = |scale: f64| read(&format!(", scale = {scale}"), &file).is_ok();
        assert_eq!([fits(scale), fits(scale + 0.01)], [true, false]);
    }
}

#[test]
fn a_scaled_model_keeps_its_thin_parts_and_the_colour_that_shows() {
    // A cube of 8 that is painted only outside, and a mast on its corner.
    let places = (0..512_u16).map(|n| [n % 8, n / 8 % 8, n / 64].map(|along| along as u8));
    let paint = |place: [u8; 3]| 1 + u8::from(place.iter().any(|along| along % 7 == 0));
    let cube = places.map(|place| [place[0], place[1], place[2], paint(place)]);
    let mast = (8..16).map(|up| [0, 0, up, 1]);
    let file = vox([8, 8, 16], &Vec::from_iter(cube.chain(mast)), &[]);
    let definition = read(", scale = 0.25", &file).unwrap();
    let (mast, cube): (Vec<_>, Vec<_>) = voxels(&definition).into_iter().partition(|it| it.1 >= 2);
    assert_eq!(mast, [2, 3].map(|y| (-1, y, 0, PALETTE[0])));
    assert_eq!(Vec::from_iter(cube.iter().map(|it| it.3)), [PALETTE[1]; 8]);
}

#[test]
fn short_texts_that_stand_for_very_long_ones_are_refused_as_they_are_read() {
    let many = |keys: &str| {
        let one =
            |id| format!("[[resources]]\nid = {id}\nname = 'r{id}'\ntype = 'structure'\n{keys}\n");
        refusal(&String::from_iter((1..200).map(one)))
    };
    let corners = format!(
        "\"a{0}\\n{1}{0}a\"",
        ".".repeat(30),
        format!("{}\\n", ".".repeat(31)).repeat(29)
    );
    let layers = format!("[{corners}, {}'a']", "'.', ".repeat(118));
    let sparse = format!("shape = [{{ model = {layers}, legend = {{ a = 'stone' }} }}]");
    for keys in [&sparse, "footprint = 15\nperimeter = 16"] {
        let refusal = many(keys);
        assert!(
            refusal.ends_with("is too long; the limit is 1 MiB"),
            "{refusal}"
        );
    }
}
