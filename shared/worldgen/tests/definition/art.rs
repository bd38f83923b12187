//! Textures, models, icons and sounds.

use base64::prelude::{BASE64_STANDARD, Engine};
use hexfall_worldgen::Definition;
use hexfall_worldgen::definition::{Color, file_hash, no_files};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use serde_json::{Value, json};

use super::{flat_with, rgba, with_files};

const RED: [u8; 4] = [200, 0, 0, 255];
const FOX: &str = "extends = 'flat'\n[[entities]]\nid = 0\nname = 'fox'\nmodel = 'art/fox.gltf'\n";
const WAV: &[u8] = b"RIFF\x24\0\0\0WAVEfmt \x02\0\0\0\x01\0data\x04\0\0\0\0\0\0\0";

/// One triangle, with its buffer and its picture beside it.
fn gltf() -> Value {
    json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }],
        "textures": [{ "source": 0 }],
        "images": [{ "uri": "textures/red%20fur.png" }],
        "accessors": [{ "bufferView": 0, "type": "VEC3", "componentType": 5126, "count": 3 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "uri": "fox.bin", "byteLength": 36 }],
        "animations": [{ "name": "Survey" }, { "name": "animation.fox.Walk" }, {}],
    })
}

fn fox(model: &[u8], keys: &str) -> Result<Definition, String> {
    let files = [
        ("art/fox.gltf", model),
        ("art/fox.bin", &[7; 36]),
        ("art/textures/red fur.png", &rgba(1, &[RED])),
    ];
    with_files(&format!("{FOX}{keys}"), &files)
}

fn packed(definition: &Definition) -> Vec<u8> {
    definition.contents().values().next().unwrap().to_vec()
}

#[test]
fn a_texture_gives_its_block_the_mean_colour_of_what_is_not_clear() {
    let (top, side) = (
        rgba(2, &[RED, RED, [0, 0, 100, 255], [255, 255, 255, 0]]),
        rgba(1, &[RED]),
    );
    let text = "extends = 'flat'\n[[blocks]]\nname = 'grass'\ntexture = { top = 'top.png', sides = 'side.png' }";
    let definition = with_files(text, &[("top.png", &top), ("side.png", &side)]).unwrap();
    let grass = definition.block_named("grass").unwrap();
    assert_eq!(grass.color, Color([163, 0, 57]));
    let texture = grass.texture.as_ref().unwrap();
    assert_eq!(
        [&texture.top, &texture.sides, &texture.bottom],
        [&top, &side, &top].map(|it| file_hash(it)).each_ref()
    );
    assert_eq!(flat_with("").check_update(&definition), Ok(()));
    assert_eq!(definition.check_update(&flat_with("")), Ok(()));
}

#[test]
fn a_model_is_packed_into_one_file_however_it_was_saved() {
    let beside = fox(gltf().to_string().as_bytes(), "clips.idle = 'Survey'").unwrap();
    let (kind, file) = (
        &beside.entities()[0],
        beside.files().values().next().unwrap(),
    );
    assert_eq!(file.clips, ["Survey", "animation.fox.Walk", "animation_2"]);
    let clips = &kind.model.as_ref().unwrap().clips;
    assert_eq!(
        [&clips.idle, &clips.walk].map(Option::as_deref),
        [Some("Survey"), Some("animation.fox.Walk")]
    );
    assert_eq!(
        (kind.shape.len(), kind.shape[0].color),
        (1, Color([200, 0, 0]))
    );
    assert!(!String::from_utf8_lossy(&packed(&beside)).contains("uri"));

    let mut inline = gltf();
    let data = |bytes: &[u8]| json!(format!("data:x/y;base64,{}", BASE64_STANDARD.encode(bytes)));
    (inline["buffers"][0]["uri"], inline["images"][0]["uri"]) =
        (data(&[7; 36]), data(&rgba(1, &[RED])));
    let with_a_mark = format!("\u{feff}{:#}", gltf()).replace('\n', "\r\n");
    for saved in [
        inline.to_string().into_bytes(),
        with_a_mark.into_bytes(),
        packed(&beside),
    ] {
        assert_eq!(packed(&fox(&saved, "").unwrap()), packed(&beside));
    }
}

#[test]
fn a_faulty_model_is_refused_with_its_name_and_the_cause() {
    #[rustfmt::skip]
    let faults = [
        ("/images/0/uri", json!("https://example.org/a.png"), "it names \"https://example.org/a.png\", and may name only files beside it"),
        ("/images/0/uri", json!("gone.png"), "it needs \"gone.png\": no such file"),
        ("/images/0/uri", json!("fox.bin"), "its image \"fox.bin\": not a PNG file; export it as PNG"),
        ("/buffers/0/uri", json!("../../token"), "its buffer \"../../token\" is no .bin file"),
        ("/asset", json!({ "version": "1.0" }), "it is not glTF 2"),
        ("/bufferViews/0/byteLength", json!(37), "the model is damaged: a buffer is cut short"),
        ("/accessors/0/count", json!(4), "the model is damaged: an accessor reaches past its buffer"),
        ("/nodes/0/mesh", json!(1), "the model is damaged: nodes/*/mesh names none of its meshes"),
        ("/nodes/0", json!({ "children": [0] }), "the model is damaged: a node has two parents"),
        ("/nodes/0", json!({}), "its scene has nothing to draw"),
        ("/accessors/0", json!({ "type": "VEC3", "componentType": 5126, "count": 750_003 }), "it has 250001 triangles; the limit is 250000"),
    ];
    for (place, value, cause) in faults {
        let mut model = gltf();
        *model.pointer_mut(place).unwrap() = value;
        assert_eq!(
            fox(model.to_string().as_bytes(), "").unwrap_err(),
            format!("line 5: `entities.fox.model`: cannot use \"art/fox.gltf\": {cause}")
        );
    }
    assert_eq!(
        fox(gltf().to_string().as_bytes(), "clips.idle = 'survey'").unwrap_err(),
        "line 6: `entities.fox.clips.idle`: \"fox.gltf\" has no clip \"survey\"; did you mean `Survey`? \
         Allowed: Survey, animation.fox.Walk, animation_2"
    );
}

#[test]
fn no_damage_to_a_model_panics_and_none_that_is_cut_short_is_taken() {
    let whole = packed(&fox(gltf().to_string().as_bytes(), "").unwrap());
    let mut random = ChaCha8Rng::seed_from_u64(27);
    let strange = [
        json!(null),
        json!(-1),
        json!(u64::MAX),
        json!("x"),
        json!([1]),
        json!({ "0": 0 }),
    ];
    for _ in 0..150 {
        assert!(fox(&whole[..random.next_u32() as usize % whole.len()], "").is_err());
        let mut model = gltf();
        let mut place = &mut model;
        for _ in 0..=random.next_u32() % 4 {
            let draw = random.next_u32() as usize;
            place = match place {
                Value::Array(items) => items.first_mut().unwrap(),
                Value::Object(entries) => {
                    let count = entries.len();
                    entries.values_mut().nth(draw % count).unwrap()
                }
                other => other,
            };
        }
        *place = strange[random.next_u32() as usize % strange.len()].clone();
        let outcome = fox(model.to_string().as_bytes(), "");
        assert!(
            outcome
                .err()
                .is_none_or(|fault| fault.contains("art/fox.gltf"))
        );
    }
}

#[test]
fn a_faulty_picture_or_sound_is_refused_with_its_name_and_the_cause() {
    let (texture, sound) = (
        "blocks = [{ name = 'stone', texture = 'it' }]",
        "sounds.rain = 'it'",
    );
    let page = |flags: u8| [&b"OggS\0"[..], &[flags], &[0; 20], &[1, 2, 9, 9]].concat();
    let read =
        |keys, bytes: &[u8]| with_files(&format!("extends = 'flat'\n{keys}"), &[("it", bytes)]);
    for bytes in [WAV, &[page(2), page(4)].concat(), b"ID3\x04"] {
        assert_eq!(
            read(sound, bytes).unwrap().sounds()["rain"],
            file_hash(bytes)
        );
    }
    #[rustfmt::skip]
    let faults: [(_, &[u8], _); 7] = [
        (texture, &rgba(2, &[RED; 2]), "it is 2 x 1 pixels, and a texture is square"),
        (texture, &rgba(4097, &[RED; 4097]), "it is 4097 x 1 pixels; the limit is 4096 x 4096"),
        (texture, WAV, "not a PNG file; export it as PNG"),
        (sound, &rgba(1, &[RED]), "not an Ogg, WAV or MP3 file; export it as one"),
        (sound, &WAV[..WAV.len() - 1], "the sound is damaged or cut short"),
        (sound, &page(2), "the sound is damaged or cut short"),
        (sound, &vec![0; (16 << 20) + 1], "it takes 16777217 bytes; the limit is 16 MiB"),
    ];
    for (keys, bytes, cause) in faults {
        let fault = read(keys, bytes).unwrap_err();
        assert!(
            fault.ends_with(&format!("cannot use \"it\": {cause}")),
            "{fault}"
        );
    }
}

#[test]
fn a_material_is_built_in_or_has_a_sound() {
    let text = "extends = 'flat'\nblocks = [{ name = 'stone', material = 'metal' }]\n";
    assert!(
        with_files(text, &[])
            .unwrap_err()
            .contains("unknown value \"metal\"; allowed: stone, wood")
    );
    let own = with_files(&format!("{text}sounds.step_metal = 'it'"), &[("it", WAV)]).unwrap();
    assert_eq!(
        ["step_metal", "dig_wood", "dig_metal"].map(|name| own.has_sound(name)),
        [true, true, false]
    );
}

#[test]
fn an_unknown_look_is_refused_unless_a_stored_world_already_has_it() {
    let keys = "blocks = [{ name = 'stone', properties.look = 'brick' }]";
    let odd = Definition::from_resolved(flat_with(keys).to_toml()).unwrap();
    let fault = odd.check_new_world().unwrap_err();
    assert!(fault.to_string().starts_with(
        "`blocks.stone.properties.look`: unknown value \"brick\"; did you mean `bricks`?"
    ));
    assert_eq!(flat_with("").check_update(&odd), Err(fault));
    let revised = odd.read_revision(
        &format!("extends = 'flat'\nrules.reach = 9\n{keys}"),
        no_files,
    );
    assert_eq!(odd.check_update(&revised.unwrap()), Ok(()));
}
