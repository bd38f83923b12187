//! The faces of whole blocks, leaves and glass.

use hexfall_hex::HexDirection;
use hexfall_look::material::Look;
use hexfall_look::prism::{fall, level};

use crate::Mesh;
use crate::grid::layers;
use crate::mesh::{signed_bytes, srgb};
use crate::props::Stand;
use crate::site::Site;

/// A step taller than this many voxels makes a hillside no steeper.
const STEEPEST_STEP: i32 = 4;

/// Adds the faces of a cell that something can see.
#[inline(never)]
pub(crate) fn add(mesh: &mut Mesh, site: &Site) {
    let (own, column) = (site.own.kinds, site.column);
    let (tops, bottoms) = (own.facing(own.above()), own.facing(own.below()));
    let mut sides = [0; 6];
    for (faces, front) in sides.iter_mut().zip(site.sides) {
        *faces = own.facing(front.kinds);
    }
    let mut hillside = None;

    for layer in layers(sides.iter().fold(tops | bottoms, |all, side| all | side) & site.inside) {
        let has = |layers: u64| layers >> layer & 1 == 1;
        let (material, vertex) = site.paint(layer);
        let mut vertex = vertex.glowing(material.glow * 2.0);
        if material.look == Look::Grass {
            vertex.color = srgb(column.materials.grass(
                material,
                column.view.terrain(),
                column.cell,
            ));
            if has(own.above().air()) {
                Stand::meadow(mesh, site, layer + 1, vertex);
            }
        }
        if matches!(material.look, Look::Grass | Look::Solid) && site.y(layer) < column.elevation {
            vertex.fall = *hillside.get_or_insert_with(|| slope(site));
        }
        let surface = match (has(own.foliage), has(own.glass)) {
            (true, _) => &mut mesh.cutout,
            (_, true) => &mut mesh.glass,
            _ => &mut mesh.opaque,
        };

        for (side, apart) in mesh.sides.iter_mut().enumerate() {
            if has(sides[side]) {
                site.submerge(&mut vertex, layer, site.sides[side], layer);
                let apart = has(own.whole).then_some(apart);
                surface.quad(&vertex, apart, |corners| site.side(layer, side, corners));
            }
        }
        if has(bottoms) {
            (vertex.tile, vertex.water, vertex.sunlight) = (material.tiles[2], 0, 0);
            surface.hexagon(&vertex, |corners| site.end(layer, layer - 1, corners));
        }
        if has(tops) {
            vertex.tile = material.tiles[0];
            for (side, next) in site.sides.iter().enumerate() {
                vertex.brinks |= u8::from(has(next.kinds.air())) << side;
            }
            site.submerge(&mut vertex, layer, site.own, layer + 1);
            surface.hexagon(&vertex, |corners| site.end(layer, layer + 1, corners));
        }
    }
}

/// The slope of the ground as it was generated.
fn slope(site: &Site) -> [i8; 2] {
    let drop = |side: HexDirection| {
        let next = site.sides[side as usize].column.as_ref();
        let drop = next.map_or(0, |next| site.column.elevation - next.elevation);
        drop.clamp(-STEEPEST_STEP, STEEPEST_STEP)
    };
    let [east, _, south] = signed_bytes(level(fall(drop) * 32.0));
    [east, south]
}
