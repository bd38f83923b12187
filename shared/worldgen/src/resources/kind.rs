//! Whether one kind of resource has a candidate at one cell.

use std::collections::BTreeSet;
use std::sync::Arc;

use hexfall_hex::HexCoordinates;

use super::PlacedResource;
use super::neighborhood::{Neighborhood, Site};
use crate::definition::{BiomeSpawn, Interval, NoiseSpecs, Resource, ResourceType};
use crate::noise::Fbm;
use crate::seed::Key;
use crate::{Cell, ZoningType};

pub(super) const FACINGS: u8 = 6;
/// A cell is uneven if a neighbour is higher or lower by more than this.
pub(super) const EVEN_STEP: u16 = 2;

/// Voxels of whole ground under a footprint.
pub(super) const FOUNDATION: i16 = 3;

/// A resource's definition, made ready for one world.
pub(super) struct Kind {
    /// Draws for spawning, keyed by the resource's id so that no other resource affects them.
    key: Key,
    /// Indexed by biome id.
    spawns: Vec<Option<Spawn>>,
    reach: u32,
    /// The cells that its shape stands on or hangs over.
    shadow: Vec<HexCoordinates>,
    resource: Resource,
}

/// Turns a cell's random bits into one kind's draw, by multiply-shift hashing. A cell's chance lies
/// between those of its two biomes, so a draw that loses in both needs no closer look.
#[derive(Clone, Copy)]
pub(super) struct Lottery {
    /// Odd, and random for each kind.
    multiplier: u64,
    /// The highest draw that the kind's spawn chance in one biome lets through.
    highest_winner: u64,
}

struct Spawn {
    chance: f64,
    /// `None` if the window lets everything through.
    window: Option<(Arc<Fbm>, Interval<f64>)>,
}

/// The clumps' noise, built once for each clump and setting.
pub(super) struct NoiseFields {
    key: Key,
    built: Vec<(u16, NoiseSpecs, Arc<Fbm>)>,
}

/// A resource that would stand at a cell if nothing else wanted the room.
pub(super) struct Candidate<'a> {
    kind: &'a Kind,
    pub placed: PlacedResource,
    draw: u64,
}

impl Kind {
    /// `None` for a resource with no chance of spawning. Each of its chances is scaled by `share`.
    pub fn new(
        resource: &Resource,
        share: f64,
        seed: u64,
        fields: &mut NoiseFields,
    ) -> Option<Self> {
        let mut spawns = Vec::new();
        for spawn in resource
            .spawns
            .iter()
            .filter(|spawn| spawn.spawn_chance * share > 0.0)
        {
            spawns.resize_with(spawn.biome.into(), || None);
            spawns.push(Some(Spawn::new(spawn, share, resource.clump_id, fields)));
        }
        if spawns.is_empty() {
            return None;
        }
        let claimed = resource.footprint.iter().chain(&resource.perimeter);
        let shadow: BTreeSet<_> = resource
            .shape
            .voxels()
            .iter()
            .map(|voxel| voxel.offset)
            .collect();

        Some(Self {
            key: Key::new(seed, "resource").with(resource.id.into()),
            spawns,
            reach: claimed
                .map(|cell| cell.distance_to(HexCoordinates::ORIGIN))
                .max()?,
            shadow: shadow.into_iter().collect(),
            resource: resource.clone(),
        })
    }

    pub fn is_structure(&self) -> bool {
        self.resource.kind == ResourceType::Structure
    }

    /// How far its footprint and perimeter reach.
    pub fn reach(&self) -> u32 {
        self.reach
    }

    /// Its lottery on a biome's dry or wet cells, if it spawns there.
    pub fn lottery(&self, biome: u16, is_wet: bool) -> Option<Lottery> {
        let Resource {
            spawns_in_water,
            spawns_on_land,
            ..
        } = self.resource;
        let is_at_home = if is_wet {
            spawns_in_water
        } else {
            spawns_on_land
        };
        self.spawn(biome)
            .filter(|_| is_at_home)
            .map(|spawn| Lottery {
                multiplier: self.key.to_bits() | 1,
                highest_winner: (spawn.chance * u64::MAX as f64) as u64,
            })
    }

    pub fn candidate(&self, site: Site, draw: f64, around: &Neighborhood) -> Option<Candidate<'_>> {
        if !self.is_drawn(site, draw) || !self.suits(site, around) {
            return None;
        }
        let key = self.key.at(site.hex);
        let [facing_draw, amount_draw, priority_draw] = [1, 2, 3].map(|draw| key.with(draw));
        let first_facing = facing_draw.below(FACINGS.into()) as u8;
        let facing = (0..FACINGS)
            .map(|turn| (first_facing + turn) % FACINGS)
            .find(|&facing| self.fits(site, facing, around))?;
        let Interval { min, max } = self.resource.amount;
        let placed = PlacedResource {
            origin: site.hex,
            y: site.elevation().into(),
            resource_def_id: self.resource.id,
            clump_id: self.resource.clump_id,
            facing,
            amount: min + amount_draw.below(max - min + 1),
        };
        Some(Candidate {
            kind: self,
            placed,
            draw: priority_draw.to_bits(),
        })
    }

    /// Its id, if it is a tree and a draw says that one stands near `hex`.
    pub fn likely_tree(&self, hex: HexCoordinates, cell: Cell, sea_level: i16) -> Option<u16> {
        /// The cells that one sample stands for, less those whose trees would lose to a rival.
        const CELLS: f64 = 10.0;
        let resource = &self.resource;
        let spawn = self
            .spawn(cell.biome_id)
            .filter(|_| resource.kind == ResourceType::Tree)?;
        let is_at_home = match cell.water_level - cell.elevation {
            depth @ 1.. => resource.spawns_in_water && resource.water_depth_range.contains(depth),
            _ => {
                resource.spawns_on_land
                    && resource
                        .land_elevation_range
                        .contains(cell.elevation - sea_level)
            }
        };
        let is_drawn = f64::from(self.key.at(hex).fraction()) < spawn.chance * CELLS;
        (is_at_home && is_drawn && cell.zoning_type != ZoningType::Start && spawn.is_in_window(hex))
            .then_some(resource.id)
    }

    fn spawn(&self, biome: u16) -> Option<&Spawn> {
        self.spawns.get(usize::from(biome))?.as_ref()
    }

    /// Whether `draw` is below the cell's chance: the sum, over its two biomes, of the spawn chance
    /// times the biome's weight, where the noise is in the window.
    fn is_drawn(&self, site: Site, draw: f64) -> bool {
        let spawns = site.biomes().map(|biome| self.spawn(biome));
        let weights = site.biome_weights();
        let mut chances = [0, 1].map(|i| spawns[i].map_or(0.0, |spawn| spawn.chance * weights[i]));
        // Noise is dear, so it is sampled only while the outcome is open.
        for i in 0..2 {
            let is_open = chances[i] > 0.0 && draw < chances[0] + chances[1];
            if is_open && !spawns[i].is_some_and(|spawn| spawn.is_in_window(site.hex)) {
                chances[i] = 0.0;
            }
        }
        draw < chances[0] + chances[1]
    }

    fn fits(&self, origin: Site, facing: u8, around: &Neighborhood) -> bool {
        let resource = &self.resource;
        let site_at = |offset: &HexCoordinates| around.site(origin.hex + offset.rotate(facing));
        let is_level = |site: Site| {
            !resource.requires_flat_area
                || site.elevation().abs_diff(origin.elevation()) <= resource.flat_tolerance
        };
        let mut others = resource
            .footprint
            .iter()
            .filter(|&&cell| cell != HexCoordinates::ORIGIN);
        let stands = others.all(|cell| {
            site_at(cell).is_some_and(|site| is_level(site) && self.suits(site, around))
        });
        // Players appear in the start zone, so not even a branch may reach into it.
        let mut shaded = self.shadow.iter().filter_map(site_at);
        // A building's walls may stand outside its footprint.
        let is_undermined =
            self.is_structure() && shaded.clone().any(|site| site.is_hollow_within(FOUNDATION));
        stands && !is_undermined && !(around.has_start_zone && shaded.any(Site::is_in_start_zone))
    }

    /// Whether one cell of the footprint may lie here.
    fn suits(&self, site: Site, around: &Neighborhood) -> bool {
        let resource = &self.resource;
        let is_in_range = match site.water_depth() {
            depth @ 1.. => resource.spawns_in_water && resource.water_depth_range.contains(depth),
            _ => {
                let height = site.elevation().saturating_sub(around.sea_level);
                resource.spawns_on_land && resource.land_elevation_range.contains(height)
            }
        };
        is_in_range
            && !site.is_in_start_zone()
            && !site.is_hollow_within(FOUNDATION)
            && site
                .biomes()
                .into_iter()
                .any(|biome| self.spawn(biome).is_some())
            && (resource.spawns_on_uneven || is_even(site, around))
    }
}

fn is_even(site: Site, around: &Neighborhood) -> bool {
    let mut neighbors = site
        .hex
        .neighbors()
        .into_iter()
        .filter_map(|hex| around.site(hex));
    neighbors.all(|neighbor| neighbor.elevation().abs_diff(site.elevation()) <= EVEN_STEP)
}

impl Lottery {
    /// Rules out most cells.
    #[inline]
    pub fn might_win(self, cell_bits: u64) -> bool {
        cell_bits.wrapping_mul(self.multiplier) <= self.highest_winner
    }

    /// The draw as a number from 0 up to 1.
    pub fn fraction(self, cell_bits: u64) -> f64 {
        const BITS: u32 = f64::MANTISSA_DIGITS;
        (cell_bits.wrapping_mul(self.multiplier) >> (u64::BITS - BITS)) as f64
            / (1_u64 << BITS) as f64
    }
}

impl Spawn {
    fn new(spawn: &BiomeSpawn, share: f64, clump_id: u16, fields: &mut NoiseFields) -> Self {
        let is_open = spawn.noise_window == Interval::new(0.0, 1.0);
        let window = (!is_open).then(|| (fields.get(clump_id, spawn.noise), spawn.noise_window));
        Self {
            chance: spawn.spawn_chance * share,
            window,
        }
    }

    fn is_in_window(&self, hex: HexCoordinates) -> bool {
        self.window.as_ref().is_none_or(|(noise, window)| {
            window.contains(noise.sample(hex.to_unit_position()).into())
        })
    }
}

impl NoiseFields {
    pub fn new(seed: u64) -> Self {
        Self {
            key: Key::new(seed, "clump"),
            built: Vec::new(),
        }
    }

    fn get(&mut self, clump_id: u16, specs: NoiseSpecs) -> Arc<Fbm> {
        if let Some(known) = self
            .built
            .iter()
            .find(|known| (known.0, known.1) == (clump_id, specs))
        {
            return Arc::clone(&known.2);
        }
        let noise = Arc::new(Fbm::new(self.key.with(clump_id.into()), &specs));
        self.built.push((clump_id, specs, Arc::clone(&noise)));
        noise
    }
}

impl Candidate<'_> {
    pub fn is_structure(&self) -> bool {
        self.kind.is_structure()
    }

    pub fn reach(&self) -> u32 {
        self.kind.reach
    }

    /// The higher wins. No two candidates have the same.
    pub fn priority(&self) -> impl Ord + use<> {
        (
            self.is_structure(),
            self.draw,
            self.placed.resource_def_id,
            self.placed.origin,
        )
    }

    pub fn footprint(&self) -> impl Iterator<Item = HexCoordinates> {
        self.placed.cells(&self.kind.resource.footprint)
    }

    pub fn perimeter(&self) -> impl Iterator<Item = HexCoordinates> {
        self.placed.cells(&self.kind.resource.perimeter)
    }
}
