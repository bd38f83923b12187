//! Where the names of places go on a map.

use serde::Deserialize;

/// A minor name keeps so many of its heights from other names, so that the land shows between them.
const ROOM: f32 = 2.0;
/// Any other may move so many lines from its place to find room.
const LINES: u8 = 3;

/// A name to be written, in pixels.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Name {
    /// Its place.
    pub at: [f32; 2],
    /// Its width and height.
    pub size: [f32; 2],
    /// Whether it is a settlement's.
    pub is_minor: bool,
}

/// Left, top, right and bottom.
type Bounds = [f32; 4];

/// The top left corner of each name, `gap` from its place, wholly on a picture of `sides` and clear of
/// the others. Earlier names choose first. One that has no room, or whose place is out of sight, has none.
pub fn lay_out_names(names: &[Name], sides: [f32; 2], gap: f32) -> Vec<Option<[f32; 2]>> {
    let mut taken: Vec<Bounds> = Vec::new();
    let place = |name: &Name| {
        let ([x, y], [width, height]) = (name.at, name.size);
        let can_show = |axis: usize| {
            (0.0..=sides[axis]).contains(&name.at[axis]) && name.size[axis] <= sides[axis]
        };
        let (room, lines) = match name.is_minor {
            _ if !can_show(0) || !can_show(1) => return None,
            true => (ROOM * height, 0),
            false => (0.0, LINES),
        };
        let corners = (0..=lines).flat_map(|line| {
            let away = gap + f32::from(line) * height;
            [
                (-width / 2.0, -away - height),
                (-width / 2.0, away),
                (gap, -height / 2.0),
                (-gap - width, -height / 2.0),
            ]
        });
        let mut choices = corners.map(|(across, down)| {
            let left = (x + across).min(sides[0] - width).max(0.0);
            let top = (y + down).min(sides[1] - height).max(0.0);
            [left, top, left + width, top + height]
        });
        // One that the picture's edge has pushed back must not lie on its own place.
        let is_free = |new: &Bounds| {
            apart(new, &[x, y, x, y]) >= 0.9 * gap
                && taken.iter().all(|old| apart(new, old) >= room)
        };
        let bounds = choices.find(is_free)?;
        taken.push(bounds);
        Some([bounds[0], bounds[1]])
    };
    names.iter().map(place).collect()
}

/// Negative where the two overlap.
fn apart(a: &Bounds, b: &Bounds) -> f32 {
    let across = (a[0] - b[2]).max(b[0] - a[2]);
    let down = (a[1] - b[3]).max(b[1] - a[3]);
    across.max(down)
}
