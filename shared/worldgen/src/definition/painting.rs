//! Painted land masks and biome maps, from rows of characters or from an image.

use std::collections::{BTreeMap, BTreeSet};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::document::Content;
use super::error::printable;
use super::{Biome, Color, Names, Result, Table, Value, limits};

const LAND: char = '#';
const SEA: char = '.';
/// Half of a colour channel's range.
const HALF: u8 = 128;

/// Finds the image that a file name in a definition means, or says why it cannot.
pub(super) type ImageLoader<'a> = &'a dyn Fn(&str) -> std::result::Result<Image, String>;

/// A decoded picture, for [`Definition::from_toml_with_images`](super::Definition).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// Pixels in a row.
    pub width: usize,
    /// Red, green, blue and alpha, row by row from the top.
    pub pixels: Vec<[u8; 4]>,
}

/// Land and sea, stretched over the [bounds](super::Land::bounds).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LandMask(Grid<bool>);

/// Biome ids, stretched over the world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BiomePainting(Grid<u8>);

impl LandMask {
    /// Width and height in pixels, each 1 to 512.
    pub fn size(&self) -> (usize, usize) {
        (self.0.width, self.0.height)
    }

    /// Whether a pixel is land. Past the edge, the nearest pixel answers.
    pub fn is_land(&self, x: usize, z: usize) -> bool {
        self.0.get(x, z)
    }

    pub(super) fn read(value: &Value, images: ImageLoader) -> Result<Self> {
        let grid = Grid::read(value, images, |pixel| match pixel {
            Pixel::Character(LAND) => Ok(true),
            Pixel::Character(SEA | '~') => Ok(false),
            Pixel::Character(_) => Err(format!("is neither `{LAND}` (land) nor `{SEA}` (sea)")),
            Pixel::Color(color, alpha) => Ok(alpha >= HALF && brightness(color) >= HALF.into()),
        })?;
        if !grid.pixels.contains(&true) {
            return Err(value.error(format!("has no land; paint it white, or write `{LAND}`")));
        }
        Ok(Self(grid))
    }
}

impl Serialize for LandMask {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.0
            .to_text(|is_land| if is_land { LAND } else { SEA })
            .serialize(serializer)
    }
}

impl BiomePainting {
    /// Width and height in pixels, each 1 to 512.
    pub fn size(&self) -> (usize, usize) {
        (self.0.width, self.0.height)
    }

    /// The id of a pixel's biome. Past the edge, the nearest pixel answers.
    pub fn biome_at(&self, x: usize, z: usize) -> u16 {
        self.0.get(x, z).into()
    }

    /// Reads the keys `painted` and `legend`.
    pub(super) fn read(
        table: &mut Table,
        biomes: &[Biome],
        images: ImageLoader,
    ) -> Result<Option<Self>> {
        let legend = table.optional("legend", |legend| read_legend(legend, biomes))?;
        let Some(value) = table.get("painted") else {
            let unused = || table.missing("painted", "a legend needs a painted map");
            return legend.map_or(Ok(None), |_| Err(unused()));
        };
        let mut legend = legend.unwrap_or_default();
        let grid = Grid::read(&value, images, |pixel| {
            if let Some(&id) = legend.get(&pixel) {
                return Ok(id);
            }
            let id = biome_by_base_color(pixel, biomes)?;
            legend.insert(pixel, id);
            Ok(id)
        })?;
        Ok(Some(Self(grid)))
    }
}

impl Serialize for BiomePainting {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        // Letters for all 128 ids, none of which TOML has to escape.
        let alphabet: Vec<char> = ('a'..='z').chain('A'..='Z').chain('Ā'..='ſ').collect();
        let letter = |id: u8| alphabet[usize::from(id)];
        let ids: BTreeSet<u8> = self.0.rows().flatten().collect();
        let legend: BTreeMap<_, _> = ids.iter().map(|&id| (letter(id).to_string(), id)).collect();
        let mut map = serializer.serialize_map(Some(2))?;
        map.serialize_entry("painted", &self.0.to_text(letter))?;
        map.serialize_entry("legend", &legend)?;
        map.end()
    }
}

fn read_legend(legend: &Value, biomes: &[Biome]) -> Result<BTreeMap<Pixel, u8>> {
    let names = Names::of_biomes(biomes);
    let mut ids = BTreeMap::new();
    for (key, biome) in legend.entries()? {
        let mut characters = key.chars();
        let pixel = match (characters.next(), characters.next(), Color::parse(key)) {
            (Some(character), None, _) if character.is_whitespace() => {
                return Err(biome.error("a space cannot stand for a biome, since rows are trimmed"));
            }
            (Some(character), None, _) => Pixel::Character(character),
            (_, _, Some(color)) => Pixel::Color(color, u8::MAX),
            _ => return Err(biome.error("a legend's key must be one character or a colour")),
        };
        if ids.insert(pixel, names.resolve(&biome)? as u8).is_some() {
            return Err(biome.error("this colour is in the legend twice"));
        }
    }
    Ok(ids)
}

fn biome_by_base_color(pixel: Pixel, biomes: &[Biome]) -> std::result::Result<u8, String> {
    let color = match pixel {
        Pixel::Character(_) => return Err("is not in `biome_map.legend`".to_owned()),
        Pixel::Color(color, u8::MAX) => color,
        Pixel::Color(..) => return Err("is transparent; paint every pixel".to_owned()),
    };
    let matching: Vec<_> = biomes
        .iter()
        .filter(|biome| biome.base_color == color)
        .collect();
    match matching[..] {
        [biome] => Ok(biome.id as u8),
        [first, second, ..] => Err(format!(
            "is the `base_color` of both \"{}\" and \"{}\"; choose one in `biome_map.legend`",
            first.name, second.name
        )),
        [] => {
            let difference = |biome: &&Biome| -> u32 {
                (0..3)
                    .map(|i| u32::from(biome.base_color.0[i].abs_diff(color.0[i])))
                    .sum()
            };
            let nearest = biomes
                .iter()
                .min_by_key(difference)
                .map_or(String::new(), |biome| {
                    format!(" (the nearest is \"{}\", {})", biome.name, biome.base_color)
                });
            Err(format!(
                "matches no biome{nearest}; paint with a hard pencil, \
                 or add the colour to `biome_map.legend`"
            ))
        }
    }
}

/// How light a colour looks, 0 to 255, by the weights of Rec. 601.
fn brightness(Color([red, green, blue]): Color) -> u32 {
    (299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000
}

/// One pixel as the user gave it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pixel {
    Character(char),
    /// A colour and its alpha.
    Color(Color, u8),
}

/// Pixels by diagonal index, so that a pixel's index does not depend on the picture's size.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Grid<T> {
    width: usize,
    height: usize,
    pixels: Vec<T>,
}

const fn diagonal_index(x: usize, z: usize) -> usize {
    if x >= z { x * x + z } else { z * z + 2 * z - x }
}

impl<T: Copy + Default> Grid<T> {
    fn get(&self, x: usize, z: usize) -> T {
        self.pixels[diagonal_index(x.min(self.width - 1), z.min(self.height - 1))]
    }

    fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = T>> {
        (0..self.height).map(move |z| (0..self.width).map(move |x| self.get(x, z)))
    }

    fn to_text(&self, letter: impl Fn(T) -> char) -> String {
        self.rows()
            .flat_map(|row| row.map(&letter).chain(['\n']))
            .collect()
    }

    /// Reads a picture. `meaning` gives a pixel's value, or ends the sentence "pixel ... ".
    fn read(
        value: &Value,
        images: ImageLoader,
        mut meaning: impl FnMut(Pixel) -> std::result::Result<T, String>,
    ) -> Result<Self> {
        let rows = read_rows(value, images)?;
        let (width, height) = (rows.first().map_or(0, Vec::len), rows.len());
        let limit = limits::IMAGE_SIDE;
        if !(1..=limit).contains(&width) || height > limit {
            return Err(value.error(format!(
                "is {width} x {height} pixels; each side must be 1 to {limit}"
            )));
        }
        let mut pixels = vec![T::default(); width.max(height).pow(2)];
        for (z, row) in rows.iter().enumerate() {
            if row.len() != width {
                let (number, length) = (z + 1, row.len());
                let message = format!("row {number} is {length} wide, but the first is {width}");
                return Err(value.error(message));
            }
            for (x, &pixel) in row.iter().enumerate() {
                pixels[diagonal_index(x, z)] = meaning(pixel)
                    .map_err(|fault| value.error(format!("{} {fault}", describe(pixel, x, z))))?;
            }
        }
        Ok(Self {
            width,
            height,
            pixels,
        })
    }
}

fn describe(pixel: Pixel, x: usize, z: usize) -> String {
    match pixel {
        Pixel::Color(color, _) => format!("the pixel at x {x}, y {z} ({color})"),
        Pixel::Character(character) => {
            let character = printable(&character.to_string());
            format!("`{character}` in row {}, column {}", z + 1, x + 1)
        }
    }
}

/// A picture is a PNG file's name, a text of several lines, or a list of rows.
fn read_rows(value: &Value, images: ImageLoader) -> Result<Vec<Vec<Pixel>>> {
    let characters = |row: &str| row.trim().chars().map(Pixel::Character).collect::<Vec<_>>();
    match &value.node.content {
        Content::Text(name) if is_file_name(name) => {
            let image = images(name).map_err(|cause| {
                value.error(format!("cannot use \"{}\": {cause}", printable(name)))
            })?;
            let pixel = |&[r, g, b, alpha]: &[u8; 4]| Pixel::Color(Color([r, g, b]), alpha);
            let rows = image.pixels.chunks(image.width.max(1));
            Ok(rows.map(|row| row.iter().map(pixel).collect()).collect())
        }
        Content::Text(text) => Ok(text.trim().lines().map(characters).collect()),
        Content::List(_) => value
            .list(limits::IMAGE_SIDE)?
            .iter()
            .map(|row| row.text().map(characters))
            .collect(),
        _ => Err(value.must_be("a PNG file's name or rows of characters")),
    }
}

/// Other formats count, so that the loader can say that it wants PNG.
fn is_file_name(text: &str) -> bool {
    let extension = text
        .rsplit_once('.')
        .map(|(_, extension)| extension.to_ascii_lowercase());
    let formats = ["png", "jpg", "jpeg", "bmp", "gif", "webp", "tif", "tiff"];
    !text.contains('\n') && extension.is_some_and(|extension| formats.contains(&&*extension))
}
