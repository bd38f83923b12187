//! Definition files and their images, as editors and paint programs save them.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use hexfall::world_source::load;
use hexfall_worldgen::Definition;

use crate::folder::Folder;

const TEXT: &str = "extends = 'flat'\n[[biomes]]\nid = 1\nname = 'болото'\n";
const MASK: &str = "extends = 'flat'\nland.shape = 'painted'\nland.mask = ";
const BIOME_MAP: &str = "extends = 'flat'\n\
    biomes = [{ id = 1, name = 'ice', base_color = '#fff' }, { id = 0, base_color = '#000' }]\n\
    [biome_map]\nlegend = { i = 'ice', p = 'plain' }\npainted = ";

impl Folder {
    /// The definition in `bytes`, or the error without the folder's name.
    fn load(&self, bytes: impl AsRef<[u8]>) -> Result<Arc<Definition>, String> {
        let prefix = self.path("").display().to_string();
        let loaded = load(&self.write("world.toml", bytes));
        loaded
            .definition
            .map_err(|error| format!("{error:#}").replace(&prefix, ""))
    }
}

/// The same 3 x 2 picture, saved in the way that `name` says.
fn picture(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/cli/png/{name}.png")))
        .unwrap()
}

#[test]
fn utf_8_and_utf_16_with_a_byte_order_mark_read_alike() {
    let folder = Folder::new();
    let marked = format!("\u{feff}{}", TEXT.replace('\n', "\r\n"));
    let utf_16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    for bytes in [
        marked.as_bytes().to_vec(),
        utf_16(u16::to_le_bytes),
        utf_16(u16::to_be_bytes),
    ] {
        assert_eq!(
            *folder.load(bytes).unwrap(),
            Definition::from_toml(TEXT).unwrap()
        );
    }
}

#[test]
fn another_encoding_is_refused_with_its_line() {
    assert_eq!(
        Folder::new()
            .load(b"extends = 'flat'\n# caf\xe9\n")
            .unwrap_err(),
        "world.toml: line 2: not UTF-8 text; save the file as UTF-8"
    );
}

#[test]
fn a_huge_file_is_refused_by_its_limit() {
    let error = Folder::new().load(vec![b'#'; 3 << 20]).unwrap_err();
    assert_eq!(
        error,
        "world.toml: the definition is too long; the limit is 1 MiB"
    );
}

#[test]
fn a_missing_file_lists_the_presets() {
    assert_eq!(
        load(Path::new("defualt"))
            .definition
            .unwrap_err()
            .to_string(),
        "defualt is neither a file nor a preset (default, archipelago, highlands, caverns, flat)"
    );
}

#[test]
fn every_kind_of_png_gives_the_same_mask_and_biome_map() {
    let folder = Folder::new();
    let mask = folder.load(format!("{MASK}['#.#', '..#']")).unwrap();
    let biome_map = folder.load(format!("{BIOME_MAP}['ipi', 'ppi']")).unwrap();
    let kinds = "indexed-1 indexed-8 grey-1 grey-8 grey-16 grey-alpha-8 \
                 rgb-8 rgb-16 rgb-interlaced rgba-8 rgba-16";
    for kind in kinds.split(' ') {
        folder.write("map.png", picture(kind));
        assert_eq!(
            folder.load(format!("{MASK}'map.png'")).unwrap(),
            mask,
            "{kind}"
        );
        assert_eq!(
            folder.load(format!("{BIOME_MAP}'map.png'")).unwrap(),
            biome_map,
            "{kind}"
        );
    }
    folder.write("map.png", picture("indexed-transparent"));
    assert_eq!(folder.load(format!("{MASK}'map.png'")).unwrap(), mask);
}

#[test]
fn images_are_found_from_the_definition_and_watched_with_it() {
    let folder = Folder::new();
    let image = folder.write("my worlds/art/land.png", picture("grey-8"));
    let file = folder.write("my worlds/a.toml", format!("{MASK}'art\\land.png'"));
    let loaded = load(&file);
    assert_eq!(
        loaded
            .definition
            .unwrap()
            .land()
            .mask
            .as_ref()
            .unwrap()
            .size(),
        (3, 2)
    );
    assert_eq!(loaded.files, [file, image]);
}

#[test]
fn an_unusable_image_is_refused_with_the_cause() {
    let folder = Folder::new();
    image::GrayImage::new(8193, 2)
        .save(folder.path("wide.png"))
        .unwrap();
    folder.write("photo.png", b"\xff\xd8\xff\xe0 a JPEG in disguise");
    folder.write("cut.png", &picture("rgb-8")[..50]);
    let causes = [
        ("absent.png", "cannot open absent.png"),
        (
            "wide.png",
            "it is 8193 x 2 pixels; the limit is 8192 x 8192",
        ),
        ("photo.png", "not a PNG file; export it as PNG"),
        ("cut.png", "the PNG file is damaged"),
    ];
    for (name, cause) in causes {
        let error = folder.load(format!("{MASK}'{name}'")).unwrap_err();
        let expected = format!("world.toml: line 3: `land.mask`: cannot use \"{name}\": {cause}");
        assert!(error.starts_with(&expected), "{error}");
    }
}

#[test]
fn a_file_that_is_extended_is_read_however_it_was_saved_and_is_watched() {
    let folder = Folder::new();
    let marked = format!("\u{feff}{TEXT}");
    let base = folder.write(
        "base.toml",
        Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes)),
    );
    let file = folder.write("world.toml", "extends = 'base.toml'");
    let loaded = load(&file);
    assert_eq!(
        *loaded.definition.unwrap(),
        Definition::from_toml(TEXT).unwrap()
    );
    assert_eq!(loaded.files, [file, base]);
    assert!(
        folder
            .load("extends = './world.toml'")
            .unwrap_err()
            .ends_with("a loop: world.toml extends world.toml")
    );
}
