//! One band of a chunk's heights, cell by cell.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_3, PI};
use std::ops::Range;

use hexfall_hex::CellIndex;
use hexfall_look::material::{Look, Material};
use hexfall_world::{Catalog, Resource};

use crate::column::Surroundings;
use crate::grid::{Grid, layers};
use crate::props::Stand;
use crate::shade::Shade;
use crate::site::Site;
use crate::{Mesh, Placement, Vertex, prisms, water};

/// Adds these `heights` of the chunk in the middle to `mesh`, with those of its `modelled` resources that stand there.
pub(crate) fn add(
    mesh: &mut Mesh,
    catalog: &Catalog,
    surroundings: &Surroundings,
    heights: &Range<i32>,
    modelled: &[(Resource, u16)],
) {
    let grid = Grid::new(surroundings, heights);
    let liquid = Vertex::new(Look::Water, surroundings.materials.of(catalog.water()).rgb);
    let hexes = CellIndex::all().map(|cell| surroundings.centre.hex_at(cell));
    for site in hexes.filter_map(|hex| Site::new(&grid, hex)) {
        if site.own.kinds.air() & site.inside == site.inside {
            continue;
        }
        prisms::add(mesh, &site);
        water::add(&mut mesh.water, &site, liquid);
        for layer in layers(site.own.kinds.props & site.inside) {
            let (material, vertex) = site.paint(layer);
            match (material.look, material.model) {
                (Look::Model, None) => {}
                (_, Some(model)) => {
                    mesh.models
                        .push(placement(surroundings, &site, layer, model, PI));
                }
                _ => Stand::new(mesh, &site, layer, vertex).add(),
            }
        }
    }
    for &(Resource { origin, facing, .. }, model) in modelled {
        if heights.contains(&origin.y)
            && let Some(site) = Site::new(&grid, origin.to_hex())
        {
            let (layer, yaw) = (
                origin.y - grid.bottom,
                FRAC_PI_2 - f32::from(facing) * FRAC_PI_3,
            );
            mesh.models
                .push(placement(surroundings, &site, layer as usize, model, yaw));
        }
    }
}

/// It has the best of the light round its foot and over its head.
fn placement(
    surroundings: &Surroundings,
    site: &Site,
    layer: usize,
    model: u16,
    yaw: f32,
) -> Placement {
    let light = surroundings.light_round(site.hex, site.y(layer), |it| it.look == Look::Model);
    let mut floor = site.floor(layer, Vertex::new(Look::Model, [0; 3]));
    Shade::of(&Material::AIR, light).light::<1>(&mut floor);
    Placement { model, floor, yaw }
}
