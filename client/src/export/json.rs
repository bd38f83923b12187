//! The JSON files of an export.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use hexfall_hex::HexCoordinates;
use hexfall_worldgen::definition::{Biome, Block, Resource};
use hexfall_worldgen::{Chunk, Definition, GENERATOR_VERSION, Landmark, Plan, Route};
use serde::Serialize;
use serde_json::{Value, json};

use super::HEIGHT_OFFSET;
use super::raw::Scale;
use crate::output::{cannot_write, save};
use crate::stored_world::Edits;

/// An array of placed resources, one a line. It is streamed, as a large world has millions.
pub struct ResourceList {
    path: PathBuf,
    file: BufWriter<File>,
    count: u64,
}

#[derive(Serialize)]
struct Entry<'a> {
    name: &'a str,
    resource_def_id: u16,
    x: i32,
    y: i32,
    z: i32,
    col: i32,
    row: i32,
    facing: u8,
    amount: u32,
}

impl ResourceList {
    pub fn create(path: PathBuf) -> anyhow::Result<Self> {
        let file = File::create(&path).with_context(|| cannot_write(&path))?;
        let mut list = Self {
            path,
            file: BufWriter::new(file),
            count: 0,
        };
        list.write("[")?;
        Ok(list)
    }

    pub fn add(&mut self, chunk: &Chunk, definition: &Definition) -> anyhow::Result<()> {
        for placed in &chunk.resources {
            let offset = placed.origin.to_offset();
            let entry = Entry {
                name: definition
                    .resource(placed.resource_def_id)
                    .map_or("", |kind| &kind.name),
                resource_def_id: placed.resource_def_id,
                x: placed.origin.x,
                y: placed.y,
                z: placed.origin.z,
                col: offset.col,
                row: offset.row,
                facing: placed.facing,
                amount: placed.amount,
            };
            self.write(if self.count == 0 { "\n" } else { ",\n" })?;
            self.write(&serde_json::to_string(&entry)?)?;
            self.count += 1;
        }
        Ok(())
    }

    /// Closes the array, and gives its length.
    pub fn finish(mut self) -> anyhow::Result<u64> {
        self.write("\n]\n")?;
        self.file
            .flush()
            .and_then(|()| self.file.get_ref().sync_all())
            .with_context(|| cannot_write(&self.path))?;
        Ok(self.count)
    }

    fn write(&mut self, text: &str) -> anyhow::Result<()> {
        self.file
            .write_all(text.as_bytes())
            .with_context(|| cannot_write(&self.path))
    }
}

/// Writes `[x, y, z, block]` for each voxel that players have changed.
pub fn write_edits(edits: &Edits, path: &Path) -> anyhow::Result<()> {
    let edits = Vec::from_iter(
        edits
            .iter()
            .map(|&(at, block)| [at.x, at.y, at.z, block.into()]),
    );
    save(path, (serde_json::to_string(&edits)? + "\n").as_bytes())
}

/// Writes what the other files' numbers mean.
pub fn write_summary(plan: &Plan, scale: &Scale, path: &Path) -> anyhow::Result<()> {
    let (recipe, start) = (plan.recipe(), plan.start());
    let definition = recipe.definition();
    let summary = json!({
        // As text, because JavaScript's numbers cannot hold 64 bits.
        "seed": recipe.seed().to_string(),
        "generator_version": GENERATOR_VERSION,
        "cols": recipe.size().cols(),
        "rows": recipe.size().rows(),
        "sea_level": definition.land().sea_level,
        "height_offset": HEIGHT_OFFSET,
        "height_raw": scale,
        "places": Value::from_iter(plan.landmarks().iter().map(place)),
        "roads": Value::from_iter(plan.routes().iter().map(road)),
        "start": { "x": start.x, "y": start.y, "z": start.z },
        "biomes": Value::from_iter(definition.biomes().iter().map(biome)),
        "resources": Value::from_iter(definition.resources().iter().map(resource)),
        "blocks": Value::from_iter(definition.blocks().iter().map(block)),
    });
    save(path, format!("{summary}\n").as_bytes())
}

fn place(landmark: &Landmark) -> Value {
    let at = landmark.at;
    json!({ "name": landmark.name, "settlement": landmark.settlement, "x": at.x, "y": at.y, "z": at.z })
}

fn road(route: &Route) -> Value {
    json!({ "from": route.from, "to": route.to, "width": route.width, "cells": cells(&route.cells) })
}

fn cells(cells: &[HexCoordinates]) -> Vec<[i32; 2]> {
    cells.iter().map(|cell| [cell.x, cell.z]).collect()
}

fn biome(biome: &Biome) -> Value {
    json!({
        "id": biome.id,
        "name": biome.name,
        "color": biome.base_color,
        "strata": biome.strata,
        "base_block": biome.base_block,
        "snow": biome.snow,
        "properties": biome.properties,
    })
}

fn resource(resource: &Resource) -> Value {
    let voxels = resource.shape.voxels().iter();
    json!({
        "id": resource.id,
        "name": resource.name,
        "type": resource.kind,
        "item": resource.item,
        "footprint": cells(&resource.footprint),
        "perimeter": cells(&resource.perimeter),
        "voxels": Vec::from_iter(voxels.map(|v| [v.offset.x, v.y, v.offset.z, v.block.into()])),
        "properties": resource.properties,
    })
}

fn block(block: &Block) -> Value {
    json!({
        "id": block.id,
        "name": block.name,
        "color": block.color,
        "opacity": block.opacity,
        "light": block.light,
        "solid": block.solid,
        "properties": block.properties,
    })
}
