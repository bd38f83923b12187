//! Checks a glTF model, and packs it into one binary file that names no other.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use serde_json::{Value as Json, json};
use unicode_normalization::UnicodeNormalization;

use super::{ArtFile, Color, Fault, Files, Picture, limits, printable, require_length, word};
use crate::definition::decode_text;

type Result<T> = std::result::Result<T, Fault>;

/// The places that hold an index, and the list that each is into.
const REFERENCES: [(&str, &str); 19] = [
    ("scene", "scenes"),
    ("scenes/*/nodes/*", "nodes"),
    ("nodes/*/children/*", "nodes"),
    ("nodes/*/mesh", "meshes"),
    ("nodes/*/skin", "skins"),
    ("skins/*/joints/*", "nodes"),
    ("skins/*/inverseBindMatrices", "accessors"),
    ("meshes/*/primitives/*/attributes/*", "accessors"),
    ("meshes/*/primitives/*/indices", "accessors"),
    ("meshes/*/primitives/*/material", "materials"),
    (
        "materials/*/pbrMetallicRoughness/baseColorTexture/index",
        "textures",
    ),
    ("textures/*/source", "images"),
    ("textures/*/sampler", "samplers"),
    ("images/*/bufferView", "bufferViews"),
    ("animations/*/channels/*/target/node", "nodes"),
    ("animations/*/samplers/*/input", "accessors"),
    ("animations/*/samplers/*/output", "accessors"),
    ("accessors/*/bufferView", "bufferViews"),
    ("bufferViews/*/buffer", "buffers"),
];

/// Parts of the names of the extensions that need a decoder of their own.
const COMPRESSIONS: [&str; 3] = ["draco", "meshopt", "basisu"];

/// Packs a `.glb` or a `.gltf` with the files `beside` it, and notes its clips and its colour in `file`.
pub(super) fn pack(bytes: &[u8], beside: Files, file: &mut ArtFile) -> Result<Vec<u8>> {
    let (mut json, own_buffer) = open(bytes)?;
    check_references(&json)?;
    let mut binary = join_buffers(&mut json, own_buffer, beside)?;
    check_accessors(&json)?;
    check_nodes(&json)?;
    let painted = take_in_images(&mut json, &mut binary, beside)?;
    file.color = painted.unwrap_or_else(|| plain_color(&json));
    file.clips = clip_names(&json)?;

    binary.resize(binary.len().next_multiple_of(4), 0);
    json["buffers"] = json!([{ "byteLength": binary.len() }]);
    let mut text = json.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let [version, whole, first, second] =
        [2, 28 + text.len() + binary.len(), text.len(), binary.len()]
            .map(|number| (number as u32).to_le_bytes());
    Ok([
        &b"glTF"[..],
        &version,
        &whole,
        &first,
        b"JSON",
        &text,
        &second,
        b"BIN\0",
        &binary,
    ]
    .concat())
}

/// The JSON, and the buffer that comes with a binary file.
fn open(bytes: &[u8]) -> Result<(Json, &[u8])> {
    let chunk = |place: usize| bytes.get(place + 8..)?.get(..word(bytes, place)?);
    let (text, buffer) = match bytes.starts_with(b"glTF") {
        true => {
            let text = chunk(12).filter(|_| word(bytes, 8) <= Some(bytes.len()));
            let text = text.ok_or_else(|| damaged("it is cut short"))?;
            (text, chunk(20 + text.len()).unwrap_or_default())
        }
        false => (bytes, &[][..]),
    };
    let text = decode_text(text)
        .ok()
        .filter(|text| text.trim_start().starts_with('{'));
    let text = text.ok_or("not a glTF file; export it as .glb or .gltf")?;
    let json: Json = serde_json::from_str(&text).map_err(damaged)?;
    if !json["asset"]["version"]
        .as_str()
        .is_some_and(|version| version.starts_with("2."))
    {
        return Err("it is not glTF 2".to_owned());
    }
    let mut needed = all(&json, "extensionsRequired/*")
        .into_iter()
        .filter_map(Json::as_str);
    match needed.find(|name| COMPRESSIONS.iter().any(|part| name.contains(part))) {
        Some(name) => Err(format!(
            "it needs {}; export it without compression",
            printable(name)
        )),
        None => Ok((json, buffer)),
    }
}

/// After this each list is one of objects, and each index is within its list.
fn check_references(json: &Json) -> Result<()> {
    for (path, list) in REFERENCES {
        let items = json[list].as_array().map_or(&[][..], Vec::as_slice);
        let is_list = json[list].is_array() || json[list].is_null();
        if !is_list || !items.iter().all(Json::is_object) {
            return Err(damaged(format!("its {list} are no list of objects")));
        }
        if all(json, path)
            .iter()
            .any(|index| !index.is_u64() || number(index) >= items.len())
        {
            return Err(damaged(format!("{path} names none of its {list}")));
        }
    }
    Ok(())
}

/// Lays the buffers end to end, and points each view into that.
fn join_buffers(json: &mut Json, own_buffer: &[u8], beside: Files) -> Result<Vec<u8>> {
    let (mut binary, mut spans) = (Vec::new(), Vec::new());
    for buffer in all(json, "buffers/*") {
        let bytes = match buffer["uri"].as_str() {
            // What a model names is published with it, so it must not be able to name just any file.
            Some(uri) if !uri.starts_with("data:") && !uri.to_lowercase().ends_with(".bin") => {
                return Err(format!("its buffer \"{}\" is no .bin file", printable(uri)));
            }
            Some(uri) => named(uri, beside)?,
            None => own_buffer.to_vec(),
        };
        spans.push((append(&mut binary, &bytes)?, bytes.len()));
    }
    for view in json["bufferViews"].as_array_mut().into_iter().flatten() {
        let (start, length) = spans
            .get(number(&view["buffer"]))
            .copied()
            .unwrap_or_default();
        let offset = number(&view["byteOffset"]);
        if offset.saturating_add(number(&view["byteLength"])) > length {
            return Err(damaged("a buffer is cut short"));
        }
        (view["buffer"], view["byteOffset"]) = (json!(0), json!(start + offset));
    }
    Ok(binary)
}

fn check_accessors(json: &Json) -> Result<()> {
    let is_sound = |accessor: &Json| {
        let components = match accessor["type"].as_str()? {
            "SCALAR" => 1,
            "VEC2" => 2,
            "VEC3" => 3,
            "VEC4" | "MAT2" => 4,
            "MAT3" => 9,
            "MAT4" => 16,
            _ => return None,
        };
        let size: usize = match number(&accessor["componentType"]) {
            5120 | 5121 => components,
            5122 | 5123 => 2 * components,
            5125 | 5126 => 4 * components,
            _ => return None,
        };
        // One with no view is all zeros, and takes memory only in a browser.
        let view = accessor
            .get("bufferView")
            .map(|view| &json["bufferViews"][number(view)]);
        let (stride, room) = view.map_or((0, limits::FILE_BYTES), |view| {
            (number(&view["byteStride"]), number(&view["byteLength"]))
        });
        let last = number(&accessor["count"])
            .checked_sub(1)?
            .checked_mul(stride.max(size))?;
        (last
            .checked_add(size)?
            .checked_add(number(&accessor["byteOffset"]))?
            <= room)
            .then_some(())
    };
    let sound = all(json, "accessors/*").into_iter().try_for_each(is_sound);
    sound.ok_or_else(|| damaged("an accessor reaches past its buffer"))
}

/// The nodes must be a tree, of a size that a browser can draw.
fn check_nodes(json: &Json) -> Result<()> {
    let scene = &json["scenes"][number(&json["scene"])];
    let (mut due, mut seen) = (all(scene, "nodes/*"), BTreeSet::new());
    let (mut corners, mut parts) = (0, 0);
    while let Some(index) = due.pop() {
        if !seen.insert(number(index)) {
            return Err(damaged("a node has two parents"));
        }
        let node = &json["nodes"][number(index)];
        due.extend(all(node, "children/*"));
        let mesh = node.get("mesh").map(|mesh| &json["meshes"][number(mesh)]);
        for primitive in mesh.into_iter().flat_map(|mesh| all(mesh, "primitives/*")) {
            let listed = primitive
                .get("indices")
                .or(primitive["attributes"].get("POSITION"));
            corners += listed.map_or(0, |it| {
                number(&json["accessors"][number(it)]["count"]) as u64
            });
            parts += 1;
        }
        if seen.len() + parts > limits::MODEL_PARTS {
            return Err(format!(
                "it has too many parts and bones; the limit is {}",
                limits::MODEL_PARTS
            ));
        }
    }
    match (corners / 3, limits::TRIANGLES) {
        (0, _) => Err("its scene has nothing to draw".to_owned()),
        (count, limit) if count > limit => {
            Err(format!("it has {count} triangles; the limit is {limit}"))
        }
        _ => Ok(()),
    }
}

/// Moves each image into `binary`, and gives the mean colour of the first material's, if that is a PNG.
fn take_in_images(json: &mut Json, binary: &mut Vec<u8>, beside: Files) -> Result<Option<Color>> {
    let paint = all(
        json,
        "materials/*/pbrMetallicRoughness/baseColorTexture/index",
    );
    let paint = paint
        .first()
        .map(|texture| number(&json["textures"][number(texture)]["source"]));
    let (count, limit, mut color) = (all(json, "images/*").len(), limits::MODEL_IMAGES, None);
    if count > limit {
        return Err(format!("it has {count} images; the limit is {limit}"));
    }
    for place in 0..count {
        let uri = json["images"][place]["uri"].as_str().map(str::to_owned);
        if let Some(uri) = &uri {
            let bytes = named(uri, beside)?;
            let view = json!({ "buffer": 0, "byteOffset": append(binary, &bytes)?, "byteLength": bytes.len() });
            json["images"][place] = json!({ "bufferView": all(json, "bufferViews/*").len() });
            json["bufferViews"]
                .as_array_mut()
                .into_iter()
                .for_each(|views| views.push(view.clone()));
        }
        let view = &json["bufferViews"][number(&json["images"][place]["bufferView"])];
        let bytes = &binary[number(&view["byteOffset"])..][..number(&view["byteLength"])];
        let name = uri
            .filter(|uri| !uri.starts_with("data:"))
            .unwrap_or_else(|| place.to_string());
        let unusable = |fault| format!("its image \"{}\": {fault}", printable(&name));
        let kind = match bytes {
            [0xff, 0xd8, 0xff, ..] => "image/jpeg",
            [
                b'R',
                b'I',
                b'F',
                b'F',
                _,
                _,
                _,
                _,
                b'W',
                b'E',
                b'B',
                b'P',
                ..,
            ] => "image/webp",
            _ => {
                let picture = Picture::decode(bytes, limits::ART_SIDE).map_err(unusable)?;
                color = color.or_else(|| (paint == Some(place)).then(|| picture.mean_color()));
                "image/png"
            }
        };
        json["images"][place]["mimeType"] = json!(kind);
    }
    Ok(color)
}

fn plain_color(json: &Json) -> Color {
    let factor = all(json, "materials/*/pbrMetallicRoughness/baseColorFactor");
    let byte = |linear: &Json| (linear.as_f64().unwrap_or(0.0).sqrt() * 255.0) as u8;
    factor.first().map_or(Color::GREY, |factor| {
        Color([0, 1, 2].map(|part| byte(&factor[part])))
    })
}

fn clip_names(json: &Json) -> Result<Vec<String>> {
    let animations = all(json, "animations/*");
    if animations.len() > limits::CLIPS {
        return Err(format!(
            "it has {} clips; the limit is {}",
            animations.len(),
            limits::CLIPS
        ));
    }
    let name = |(place, animation): (usize, &Json)| match animation["name"].as_str() {
        None | Some("") => format!("animation_{place}"),
        Some(name) => name
            .nfc()
            .filter(|letter| !letter.is_control())
            .take(120)
            .collect(),
    };
    Ok(animations.into_iter().enumerate().map(name).collect())
}

/// The bytes that a URI holds, or those of the file that it names beside the model.
fn named(uri: &str, beside: Files) -> Result<Vec<u8>> {
    if let Some(data) = uri.strip_prefix("data:") {
        let (_, digits) = data.split_once(";base64,").unwrap_or_default();
        return BASE64_STANDARD.decode(digits).map_err(damaged);
    }
    let name = percent_decode_str(uri)
        .decode_utf8_lossy()
        .replace('\\', "/");
    let shown = printable(&name);
    if name.starts_with('/') || name.contains(':') {
        return Err(format!(
            "it names \"{shown}\", and may name only files beside it"
        ));
    }
    beside(&name).map_err(|cause| format!("it needs \"{shown}\": {cause}"))
}

/// Adds `bytes` where any number may start, and gives that place.
fn append(binary: &mut Vec<u8>, bytes: &[u8]) -> Result<usize> {
    let start = binary.len().next_multiple_of(4);
    require_length(start + bytes.len())?;
    binary.resize(start, 0);
    binary.extend_from_slice(bytes);
    Ok(start)
}

/// The values at a path, in which `*` stands for each item of a list or an object.
fn all<'a>(json: &'a Json, path: &str) -> Vec<&'a Json> {
    path.split('/').fold(vec![json], |found, step| {
        let inner = found.into_iter().flat_map(|json| match (step, json) {
            ("*", Json::Array(items)) => Vec::from_iter(items),
            ("*", Json::Object(entries)) => Vec::from_iter(entries.values()),
            _ => Vec::from_iter(json.get(step)),
        });
        inner.collect()
    })
}

/// A count or an index, which is 0 if it is absent.
fn number(json: &Json) -> usize {
    json.as_u64().unwrap_or(0).min(u32::MAX.into()) as usize
}

fn damaged(cause: impl std::fmt::Display) -> Fault {
    format!("the model is damaged: {cause}")
}
