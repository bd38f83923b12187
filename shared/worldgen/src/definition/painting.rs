//! Painted land masks and biome maps, from rows of characters or from an image.

use std::collections::{BTreeMap, BTreeSet};

use resize::Type;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::files::Files;
use super::grid::Grid;
use super::legend::{Legend, letter};
use super::limits::PAINTING_SIDE;
use super::picture::{Picture, WIDEN};
use super::{Biome, Names, Result, Table, Value, palette};

const LAND: char = '#';
const SEA: char = '.';
/// Pixels from this brightness up are land.
const LIGHT: u16 = 128 * WIDEN;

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

    pub(super) fn read(value: &Value, files: Files) -> Result<Self> {
        let grid = if Picture::is_named_by(value) {
            let picture = Picture::read(value, files)?;
            if is_height_map(&picture) {
                return Err(value.error(
                    "this picture has many greys, and a mask has only land and sea. If they are \
                     heights, give it as `land.height_map`, with no `mask` or `shape`",
                ));
            }
            let cover = picture
                .samples()
                .map(|sample| u16::MAX * u16::from(sample.brightness() >= LIGHT));
            let cover = picture
                .plane(cover.collect())
                .within(PAINTING_SIDE, Type::Triangle);
            Grid::from_plane(&cover.map_err(|fault| value.error(fault))?, |cover| {
                cover >= LIGHT
            })
        } else {
            Grid::read(value, |character| match character {
                LAND => Ok(true),
                SEA | '~' => Ok(false),
                _ => Err(format!("is neither `{LAND}` (land) nor `{SEA}` (sea)")),
            })?
        };
        if !grid.rows().flatten().any(|is_land| is_land) {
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
    pub(super) fn read(table: &mut Table, biomes: &[Biome], files: Files) -> Result<Option<Self>> {
        let names = Names::of_biomes(biomes);
        let legend = Legend::read(table, |biome| names.resolve(biome))?;
        let Some(value) = table.get("painted") else {
            let unused = || table.missing("painted", "a legend needs a painted map");
            return legend.map_or(Ok(None), |_| Err(unused()));
        };
        let legend = legend.unwrap_or_default();
        let grid = if Picture::is_named_by(&value) {
            let ids = palette::biomes_of(&Picture::read(&value, files)?, &legend, biomes);
            let ids = ids.and_then(|ids| ids.within(PAINTING_SIDE, Type::Point));
            Grid::from_plane(&ids.map_err(|fault| value.error(fault))?, |id| id as u8)
        } else {
            Grid::read(&value, |character| {
                let id = legend.characters.get(&character).map(|&id| id as u8);
                id.ok_or_else(|| "is not in `biome_map.legend`".to_owned())
            })?
        };
        Ok(Some(Self(grid)))
    }
}

impl Serialize for BiomePainting {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let letter = |id: u8| letter(id.into());
        let ids: BTreeSet<u8> = self.0.rows().flatten().collect();
        let legend: BTreeMap<_, _> = ids.iter().map(|&id| (letter(id).to_string(), id)).collect();
        let mut map = serializer.serialize_map(Some(2))?;
        map.serialize_entry("painted", &self.0.to_text(letter))?;
        map.serialize_entry("legend", &legend)?;
        map.end()
    }
}

/// Whether a picture is grey, and has more of the shades between its darkest and its lightest than
/// it has of its lightest. A mask has them only along its soft edges.
fn is_height_map(picture: &Picture) -> bool {
    const TONE: usize = 8;
    let mut counts = [0_u64; 256];
    for sample in picture.samples() {
        if !sample.is_grey() {
            return false;
        }
        counts[usize::from(sample.brightness() / WIDEN)] += 1;
    }
    let shades = Vec::from_iter((0..counts.len()).filter(|&shade| counts[shade] > 0));
    let pixels = |is_wanted: &dyn Fn(usize) -> bool| -> u64 {
        shades
            .iter()
            .filter(|&&shade| is_wanted(shade))
            .map(|&shade| counts[shade])
            .sum()
    };
    let (darkest, lightest) = (
        shades[0] + TONE,
        shades[shades.len() - 1].saturating_sub(TONE),
    );
    shades.len() > TONE
        && pixels(&|shade| darkest < shade && shade < lightest) > pixels(&|shade| shade >= lightest)
}
