//! A small picture of values, written as rows of characters.

use super::error::printable;
use super::picture::Plane;
use super::schema::Kind;
use super::{Result, Value, limits};

/// Pixels by diagonal index, so that a pixel's index does not depend on the picture's size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Grid<T> {
    pub width: usize,
    pub height: usize,
    pixels: Vec<T>,
}

const fn diagonal_index(x: usize, z: usize) -> usize {
    if x >= z { x * x + z } else { z * z + 2 * z - x }
}

impl<T: Copy + Default> Grid<T> {
    pub fn get(&self, x: usize, z: usize) -> T {
        self.pixels[diagonal_index(x.min(self.width - 1), z.min(self.height - 1))]
    }

    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = T>> {
        (0..self.height).map(move |z| (0..self.width).map(move |x| self.get(x, z)))
    }

    pub fn to_text(&self, letter: impl Fn(T) -> char) -> String {
        self.rows()
            .flat_map(|row| row.map(&letter).chain(['\n']))
            .collect()
    }

    pub fn from_plane(plane: &Plane, meaning: impl Fn(u16) -> T) -> Self {
        let mut grid = Self::blank(plane.width, plane.height);
        for (place, &value) in plane.values.iter().enumerate() {
            grid.pixels[diagonal_index(place % plane.width, place / plane.width)] = meaning(value);
        }
        grid
    }

    /// Reads a text of several lines, or a list of rows. `meaning` gives a character's value, or
    /// ends the sentence that starts with its place.
    pub fn read(
        value: &Value,
        meaning: impl Fn(char) -> std::result::Result<T, String>,
    ) -> Result<Self> {
        let limit = limits::PAINTING_SIDE;
        value.form.items().allow(Kind::String);
        let rows: Vec<&str> = match (value.text(), value.is_list()) {
            (Ok(text), _) => text.trim().lines().collect(),
            (_, true) => value
                .list(limit)?
                .iter()
                .map(Value::text)
                .collect::<Result<_>>()?,
            _ => return Err(value.must_be("a PNG file's name or rows of characters")),
        };
        let length = |row: &&str| row.trim().chars().count();
        let (width, height) = (rows.first().map_or(0, length), rows.len());
        if !(1..=limit).contains(&width) || height > limit {
            return Err(value.error(format!(
                "is {width} x {height} pixels; each side must be 1 to {limit}"
            )));
        }
        let mut grid = Self::blank(width, height);
        for (z, row) in rows.iter().enumerate() {
            let (number, length) = (z + 1, length(row));
            if length != width {
                return Err(value.error(format!(
                    "row {number} is {length} wide, but the first is {width}"
                )));
            }
            for (x, character) in row.trim().chars().enumerate() {
                grid.pixels[diagonal_index(x, z)] = meaning(character).map_err(|fault| {
                    let character = printable(&character.to_string());
                    value.error(format!(
                        "`{character}` in row {number}, column {} {fault}",
                        x + 1
                    ))
                })?;
            }
        }
        Ok(grid)
    }

    fn blank(width: usize, height: usize) -> Self {
        Self {
            width,
            height,
            pixels: vec![T::default(); width.max(height).pow(2)],
        }
    }
}
