//! A small picture of values, written as rows of characters.

use super::error::printable;
use super::picture::Plane;
use super::schema::Kind;
use super::{Result, Value, limits};

/// Pixels, row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Grid<T> {
    pub width: usize,
    pub height: usize,
    pixels: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn get(&self, x: usize, z: usize) -> T {
        self.pixels[z.min(self.height - 1) * self.width + x.min(self.width - 1)]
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
        Self {
            width: plane.width,
            height: plane.height,
            pixels: plane.values.iter().map(|&value| meaning(value)).collect(),
        }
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
        let mut pixels = Vec::with_capacity(width * height);
        for (z, row) in rows.iter().enumerate() {
            let (number, length) = (z + 1, length(row));
            if length != width {
                return Err(value.error(format!(
                    "row {number} is {length} wide, but the first is {width}"
                )));
            }
            for (x, character) in row.trim().chars().enumerate() {
                pixels.push(meaning(character).map_err(|fault| {
                    let character = printable(&character.to_string());
                    value.error(format!(
                        "`{character}` in row {number}, column {} {fault}",
                        x + 1
                    ))
                })?);
            }
        }
        Ok(Self {
            width,
            height,
            pixels,
        })
    }
}
