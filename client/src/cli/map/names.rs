//! Writes the names of places on a map.

use ab_glyph::{Font, FontRef, OutlinedGlyph, ScaleFont, point};
use hexfall_look::math::blend;
use hexfall_map::Picture;
use hexfall_worldgen::Plan;

const INK: [u8; 3] = [34, 26, 20];
const HALO: [u8; 3] = [255, 250, 235];
/// The height of the letters in pixels, as a share of the picture's longer side and at the extremes.
const SHARE: f32 = 0.019;
const HEIGHTS: [f32; 2] = [11.0, 20.0];
/// A name lies so many cells and pixels from its place.
const GAP: (f32, f32) = (6.0, 3.0);
/// A settlement's name keeps so many letter heights from other names, so that the land shows between them.
const ROOM: f32 = 2.0;

/// Left, top, right and bottom.
type Bounds = [f32; 4];

/// The author's places come first. A settlement's name is left out where there is no room for it.
pub fn write(picture: &mut Picture, plan: &Plan) -> anyhow::Result<()> {
    let (size, sides) = (
        plan.recipe().size(),
        [picture.width, picture.height].map(|side| side as f32),
    );
    let font = FontRef::try_from_slice(dejavu::sans::bold())?;
    let font = font.as_scaled((sides[0].max(sides[1]) * SHARE).clamp(HEIGHTS[0], HEIGHTS[1]));
    let gap = GAP.0 * sides[0] / size.cols() as f32 + GAP.1;
    let mut taken: Vec<Bounds> = Vec::new();
    for landmark in plan.landmarks() {
        let glyphs = Vec::from_iter(
            landmark
                .name
                .chars()
                .map(|letter| font.scaled_glyph(letter)),
        );
        let (width, height) = (
            glyphs
                .iter()
                .map(|glyph| font.h_advance(glyph.id))
                .sum::<f32>(),
            font.height(),
        );
        let [x, y] = picture.pixel_of(size, landmark.at.to_hex());
        let corners = [
            (-width / 2.0, -gap - height),
            (-width / 2.0, gap),
            (gap, -height / 2.0),
            (-gap - width, -height / 2.0),
        ];
        let choices = corners.map(|(across, down)| {
            let (left, top) = (
                (x + across).min(sides[0] - width).max(0.0),
                (y + down).min(sides[1] - height).max(0.0),
            );
            [left, top, left + width, top + height]
        });
        let room = landmark.settlement.as_ref().map_or(0.0, |_| ROOM * height);
        let is_free = |new: &Bounds| taken.iter().all(|old| apart(new, old) >= room);
        let needed = landmark.settlement.is_none().then_some(choices[0]);
        let Some(bounds) = choices.into_iter().find(is_free).or(needed) else {
            continue;
        };
        taken.push(bounds);

        let mut pen = point(bounds[0], (bounds[1] + font.ascent()).round());
        let outlines = Vec::from_iter(glyphs.into_iter().filter_map(|mut glyph| {
            glyph.position = pen;
            pen.x += font.h_advance(glyph.id);
            font.outline_glyph(glyph)
        }));
        for shift in [
            [-1, -1],
            [0, -1],
            [1, -1],
            [-1, 0],
            [1, 0],
            [-1, 1],
            [0, 1],
            [1, 1],
        ] {
            paint(picture, &outlines, shift, HALO);
        }
        paint(picture, &outlines, [0, 0], INK);
    }
    Ok(())
}

/// Negative where the two overlap.
fn apart(a: &Bounds, b: &Bounds) -> f32 {
    let across = (a[0] - b[2]).max(b[0] - a[2]);
    let down = (a[1] - b[3]).max(b[1] - a[3]);
    across.max(down)
}

fn paint(
    picture: &mut Picture,
    outlines: &[OutlinedGlyph],
    [east, south]: [i32; 2],
    color: [u8; 3],
) {
    for outline in outlines {
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, cover| {
            if let Some(pixel) = picture.pixel_mut(
                corner.x as i32 + x as i32 + east,
                corner.y as i32 + y as i32 + south,
            ) {
                *pixel = blend(*pixel, color, cover.min(1.0));
            }
        });
    }
}
