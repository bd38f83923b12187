//! What `hexfall check` prints, as text or as JSON.

use std::collections::BTreeMap;
use std::fmt;

use hexfall_worldgen::check::{Finding, Report};
use hexfall_worldgen::definition::ArtFile;
use hexfall_worldgen::{GENERATOR_VERSION, Plan};
use serde::Serialize;

use super::rule::RuleOutcome;
use crate::text::printable;

/// Lists wrap before this column.
const LINE_WIDTH: usize = 80;
const LABEL_WIDTH: usize = 11;

/// Its fields are the JSON object's.
#[derive(Serialize)]
pub struct Outcome {
    sound: bool,
    /// Sixteen hexadecimal digits.
    hash: String,
    /// Text, because JavaScript's numbers cannot hold every seed.
    seed: String,
    width_chunks: u32,
    height_chunks: u32,
    generator_version: u32,
    start: Start,
    rules: Vec<RuleOutcome>,
    statistics: Statistics,
    /// The files of its art.
    art: Vec<ArtFile>,
    /// How much light was checked, and its mean size.
    pub lit_chunks: u64,
    pub light_bytes_per_chunk: u64,
}

#[derive(Serialize)]
struct Start {
    x: i32,
    y: i32,
    z: i32,
}

#[derive(Serialize)]
struct Statistics {
    land_cells: u64,
    sea_cells: u64,
    lake_cells: u64,
    river_cells: u64,
    swamp_cells: u64,
    joined_lakes: u64,
    cave_floors: u64,
    walkable_cave_floors: u64,
    places: u64,
    road_cells: u64,
    lowest_elevation: i16,
    highest_elevation: i16,
    /// Dry cells by biome name.
    biomes: BTreeMap<String, u64>,
    resources: BTreeMap<String, u64>,
}

impl Outcome {
    pub fn new(plan: &Plan, report: Report) -> Self {
        let (recipe, start, found) = (plan.recipe(), plan.start(), report.statistics);
        let definition = recipe.definition();
        let biomes = definition.biomes().iter().map(|biome| biome.name.clone());
        let resources = definition
            .resources()
            .iter()
            .map(|resource| resource.name.clone());
        let mut outcome = Self {
            sound: true,
            hash: format!("{:016x}", report.hash),
            seed: recipe.seed().to_string(),
            width_chunks: recipe.size().width(),
            height_chunks: recipe.size().height(),
            generator_version: GENERATOR_VERSION,
            start: Start {
                x: start.x,
                y: start.y,
                z: start.z,
            },
            rules: Vec::new(),
            art: definition.files().values().cloned().collect(),
            statistics: Statistics {
                land_cells: found.land_cells,
                sea_cells: found.sea_cells,
                lake_cells: found.lake_cells,
                river_cells: found.river_cells,
                swamp_cells: found.swamp_cells,
                joined_lakes: found.joined_lakes,
                cave_floors: found.cave_floors,
                walkable_cave_floors: found.walkable_cave_floors,
                places: found.landmarks,
                road_cells: found.road_cells,
                lowest_elevation: found.lowest_elevation,
                highest_elevation: found.highest_elevation,
                // The definition and the counts are both in order of id.
                biomes: biomes.zip(found.biome_cells.into_values()).collect(),
                resources: resources.zip(found.resources.into_values()).collect(),
            },
            lit_chunks: 0,
            light_bytes_per_chunk: 0,
        };
        for Finding {
            rule,
            faults,
            examples,
            ..
        } in report.findings
        {
            outcome.add_rule(RuleOutcome {
                name: rule.name(),
                statement: rule.statement(),
                faults,
                examples,
            });
        }
        outcome
    }

    pub fn add_rule(&mut self, rule: RuleOutcome) {
        self.sound &= rule.faults == 0;
        self.rules.push(rule);
    }

    pub fn broken_rules(&self) -> impl Iterator<Item = &'static str> {
        self.rules
            .iter()
            .filter(|rule| rule.faults > 0)
            .map(|rule| rule.name)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            seed,
            width_chunks,
            height_chunks,
            start: Start { x, y, z },
            ..
        } = self;
        write_list(
            out,
            "world",
            [
                format!("{width_chunks}x{height_chunks} chunks"),
                format!("seed {seed}"),
            ],
        )?;
        write_list(out, "start", [format!("{x},{y},{z}")])?;
        if !self.art.is_empty() {
            let bytes: u32 = self.art.iter().map(|file| file.bytes).sum();
            write_list(
                out,
                "art",
                [
                    format!("{} files", self.art.len()),
                    format!("{bytes} bytes"),
                ],
            )?;
        }
        for file in self.art.iter().filter(|file| !file.clips.is_empty()) {
            let mut clips = file.clips.clone();
            clips[0].insert_str(0, &format!("{}: ", file.name));
            write_list(out, "clips", clips)?;
        }
        writeln!(out, "{}", self.statistics)?;
        for rule in &self.rules {
            write!(out, "{rule}")?;
        }
        writeln!(out)?;
        write_list(out, "hash", [self.hash.clone()])?;
        let (chunks, bytes) = (self.lit_chunks, self.light_bytes_per_chunk);
        writeln!(out, "lit chunks {chunks}, with {bytes} bytes of light each")
    }
}

impl fmt::Display for RuleOutcome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let verdict = if self.faults == 0 { "ok" } else { "FAIL" };
        writeln!(
            out,
            "{:LABEL_WIDTH$}{verdict:6}{}",
            self.name, self.statement
        )?;
        for example in &self.examples {
            write_list(out, "", [example.clone()])?;
        }
        match self.faults.saturating_sub(self.examples.len() as u64) {
            0 => Ok(()),
            more => write_list(out, "", [format!("and {more} more")]),
        }
    }
}

impl fmt::Display for Statistics {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let cells = [
            ("land", self.land_cells),
            ("sea", self.sea_cells),
            ("lake", self.lake_cells),
            ("river", self.river_cells),
            ("swamp", self.swamp_cells),
        ];
        let share = |cells: u64| 100.0 * cells as f64 / self.land_cells.max(1) as f64;
        let biomes = commonest_first(&self.biomes)
            .map(|(name, cells)| format!("{name} {:.1}%", share(cells)));
        let resources =
            commonest_first(&self.resources).map(|(name, count)| format!("{name} {count}"));
        write_list(
            out,
            "cells",
            cells.map(|(name, count)| format!("{name} {count}")),
        )?;
        write_list(
            out,
            "elevation",
            [format!(
                "{} to {}",
                self.lowest_elevation, self.highest_elevation
            )],
        )?;
        write_list(
            out,
            "network",
            [format!("{} lakes joined by rivers", self.joined_lakes)],
        )?;
        let walkable = 100 * self.walkable_cave_floors / self.cave_floors.max(1);
        let caves = format!(
            "{} cells of floor, of which {walkable}% can be walked to",
            self.cave_floors
        );
        write_list(out, "caves", (self.cave_floors > 0).then_some(caves))?;
        let roads = format!("{}, with {} cells of road", self.places, self.road_cells);
        write_list(out, "settled", (self.places > 0).then_some(roads))?;
        write_list(out, "biomes", biomes)?;
        write_list(out, "placed", resources)
    }
}

fn commonest_first(counts: &BTreeMap<String, u64>) -> impl Iterator<Item = (&String, u64)> {
    let mut counts: Vec<_> = counts.iter().map(|(name, &count)| (name, count)).collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts.into_iter()
}

/// A label, then items parted by commas and wrapped beneath the first.
fn write_list(
    out: &mut fmt::Formatter,
    label: &str,
    items: impl IntoIterator<Item = String>,
) -> fmt::Result {
    write!(out, "{label:LABEL_WIDTH$}")?;
    let mut column = LABEL_WIDTH;
    for item in items {
        let item = printable(&item);
        let length = item.chars().count();
        if column > LABEL_WIDTH && column + length + ", ,".len() > LINE_WIDTH {
            write!(out, ",\n{:LABEL_WIDTH$}", "")?;
            column = LABEL_WIDTH;
        } else if column > LABEL_WIDTH {
            write!(out, ", ")?;
            column += ", ".len();
        }
        write!(out, "{item}")?;
        column += length;
    }
    writeln!(out, "{}", if column == LABEL_WIDTH { "none" } else { "" })
}
