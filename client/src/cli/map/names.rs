//! Writes the names of places on a map.

use ab_glyph::{Font, FontRef, OutlinedGlyph, ScaleFont, point};
use hexfall_look::math::blend;
use hexfall_map::{Name, Picture, lay_out_names};
use hexfall_worldgen::Plan;

const INK: [u8; 3] = [34, 26, 20];
const HALO: [u8; 3] = [255, 250, 235];
/// The height of the letters in pixels, as a share of the picture's longer side and at the extremes.
const SHARE: f32 = 0.019;
const HEIGHTS: [f32; 2] = [11.0, 20.0];
/// A name lies so many cells and pixels from its place.
const GAP: (f32, f32) = (6.0, 3.0);

/// Leaves out a name that there is no room for.
pub fn write(picture: &mut Picture, plan: &Plan) -> anyhow::Result<()> {
    let sides = [picture.width, picture.height].map(|side| side as f32);
    let font = FontRef::try_from_slice(dejavu::sans::bold())?;
    let font = font.as_scaled((sides[0].max(sides[1]) * SHARE).clamp(HEIGHTS[0], HEIGHTS[1]));
    let gap = GAP.0 * sides[0] / plan.recipe().size().cols() as f32 + GAP.1;
    let advance = |letter| font.h_advance(font.glyph_id(letter));
    let names = Vec::from_iter(plan.landmarks().iter().map(|landmark| Name {
        at: picture.pixel_of(landmark.at.to_hex()),
        size: [landmark.name.chars().map(advance).sum(), font.height()],
        is_minor: landmark.settlement.is_some(),
    }));
    for (landmark, corner) in plan
        .landmarks()
        .iter()
        .zip(lay_out_names(&names, sides, gap))
    {
        let Some([left, top]) = corner else { continue };
        let glyphs = landmark
            .name
            .chars()
            .map(|letter| font.scaled_glyph(letter));
        let mut pen = point(left, (top + font.ascent()).round());
        let outlines = Vec::from_iter(glyphs.filter_map(|mut glyph| {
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
