//! The definition: everything about a world except its seed and size.
//!
//! Text goes through three steps. `document` parses it into a tree that remembers line numbers,
//! `extends` lays that tree over a preset's, and each part's `read` turns its branch into a
//! checked type. Nothing after that needs to check a value again.
//!
//! ```
//! use hexfall_worldgen::definition::Definition;
//!
//! let text = "extends = 'default'\nrules.reach = 8";
//! let definition = Definition::from_toml(text)?;
//! assert_eq!(definition.rules().reach, 8);
//! assert_eq!(Definition::from_toml(&definition.to_toml())?, definition);
//! # Ok::<(), hexfall_worldgen::definition::DefinitionError>(())
//! ```

mod art;
mod biome;
mod biome_map;
mod block;
mod cave;
mod color;
mod curve;
mod document;
mod entity;
mod error;
mod extends;
mod files;
mod fitting;
mod grid;
mod height_map;
mod interaction;
mod interval;
mod item;
mod known;
mod land;
mod legend;
pub mod limits;
mod names;
mod noise_specs;
mod offsets;
mod painting;
mod palette;
mod picture;
mod place;
mod presets;
mod properties;
mod resource;
mod road;
mod rules;
mod schema;
mod settlement;
mod shape;
mod shelf;
mod spawn;
mod steepness;
mod strata;
mod table;
mod update;
mod value;
mod vein;
mod water;
mod zones;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Serialize;

pub use art::{Clips, LOOKS, MATERIALS, Model, Texture};
pub use biome::{Biome, BlendMode, Climate, ElevationLayer};
pub use biome_map::BiomeMap;
pub use block::{AIR, Block, ItemStack, Opacity};
pub use cave::{Cave, FloorSpawn};
pub use color::Color;
pub use curve::Curve;
pub use entity::{EntityKind, EntityPart};
pub use error::DefinitionError;
pub use files::{decode_text, no_files};
pub use fitting::{Fitting, Form};
pub use height_map::{HeightMap, elevations_png};
pub use interaction::Interaction;
pub use interval::Interval;
pub use item::{Item, NamedAction, Reach};
pub use land::{Land, LandShape};
pub use noise_specs::NoiseSpecs;
pub use painting::{BiomePainting, LandMask};
pub use place::{Building, FACINGS, Place};
pub use presets::{EDITION, PRESET_NAMES, preset_source};
pub use properties::Properties;
pub use resource::{Resource, ResourceType};
pub use road::{Road, RoadStyle};
pub use rules::{Rules, Weather};
pub use settlement::Settlement;
pub use shape::{Shape, ShapeVoxel};
pub use shelf::{ArtFile, FileKind, file_hash, is_file_hash};
pub use spawn::BiomeSpawn;
pub use strata::{Ground, Stratum};
pub use vein::Vein;
pub use water::{Lakes, Rivers};
pub use zones::{ForbiddenZone, StartAt, Zones};

use document::Node;
use files::Files;
use known::Known;
use names::Names;
use shape::Workshop;
use shelf::Shelf;
use table::Table;
use value::Value;

type Result<T> = std::result::Result<T, DefinitionError>;

/// A checked, immutable world definition.
#[derive(Clone, Debug)]
pub struct Definition {
    parts: Parts,
    resolved_text: String,
    contents: Contents,
}

/// The bytes of files of art, by hash.
type Contents = BTreeMap<String, Arc<[u8]>>;

impl PartialEq for Definition {
    fn eq(&self, other: &Self) -> bool {
        self.parts == other.parts
    }
}

/// The top level of the file. Its `Serialize` form is the resolved text.
#[derive(Clone, Debug, PartialEq, Serialize)]
struct Parts {
    edition: u32,
    rules: Rules,
    land: Land,
    biome_map: BiomeMap,
    zones: Zones,
    biomes: Vec<Biome>,
    caves: Vec<Cave>,
    veins: Vec<Vein>,
    places: Vec<Place>,
    roads: Vec<Road>,
    settlements: Vec<Settlement>,
    resources: Vec<Resource>,
    #[serde(serialize_with = "Block::write_all")]
    blocks: Vec<Block>,
    entities: Vec<EntityKind>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    items: Vec<Item>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    actions: Vec<NamedAction>,
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<Model>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    sounds: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    files: BTreeMap<String, ArtFile>,
}

impl Definition {
    /// Reads and checks a definition that names no files.
    pub fn from_toml(text: &str) -> Result<Self> {
        Self::from_toml_with_files(text, no_files)
    }

    /// Reads and checks a definition. `read` gives each picture, model or other definition that it
    /// names, by its path from the definition's folder. [`Self::to_toml`] then needs no files.
    pub fn from_toml_with_files(
        text: &str,
        read: impl Fn(&str) -> std::result::Result<Vec<u8>, String>,
    ) -> Result<Self> {
        Self::from_tree(
            &extends::resolve(document::parse(text)?, &read, None)?,
            &read,
        )
    }

    /// Reads what [`Self::to_toml`] has written, in any release, without writing it out again.
    pub fn from_resolved(resolved_text: String) -> Result<Self> {
        let tree = extends::resolve(document::parse(&resolved_text)?, &no_files, None)?;
        let (parts, contents) = Value::root(&tree).table(|table| Parts::read(table, &no_files))?;
        Ok(Self {
            parts,
            resolved_text,
            contents,
        })
    }

    /// Reads a text that is to take the place of this definition in a live world. It gets
    /// the presets in this one's edition, unless it names another.
    pub fn read_revision(
        &self,
        text: &str,
        read: impl Fn(&str) -> std::result::Result<Vec<u8>, String>,
    ) -> Result<Self> {
        let tree = extends::resolve(document::parse(text)?, &read, Some(self.edition()))?;
        Self::from_tree(&tree, &read)
    }

    /// One of the built-in definitions, [`PRESET_NAMES`], in any letter case.
    pub fn preset(name: &str) -> Result<Self> {
        Self::from_tree(&presets::tree(presets::texts(name)?, EDITION)?, &no_files)
    }

    fn from_tree(tree: &Node, files: Files) -> Result<Self> {
        let (parts, contents) = Value::root(tree).table(|table| Parts::read(table, files))?;
        let resolved_text =
            toml::to_string(&parts).map_err(|error| DefinitionError::new(error.to_string()))?;
        if resolved_text.len() > limits::TEXT_BYTES {
            return Err(DefinitionError::new(format!(
                "with its preset, defaults and files written out, the definition takes {} bytes; \
                 the limit is 1 MiB",
                resolved_text.len()
            )));
        }
        Ok(Self {
            parts,
            resolved_text,
            contents,
        })
    }

    /// The complete text, with every value written out. It depends on no preset, default or file,
    /// and reads back equal. It names its art by hash.
    pub fn to_toml(&self) -> String {
        self.resolved_text.clone()
    }

    /// Checks all that a new definition is held to. Reading leaves this out, so that one that is
    /// already stored always opens.
    pub fn check_new_world(&self) -> Result<()> {
        art::check_looks(self.blocks(), &[]).and_then(|()| self.check_steepness())
    }

    /// Checks that a database can make a world from it in short slices.
    pub fn check_steepness(&self) -> Result<()> {
        (self.biomes().iter()).try_for_each(|biome| steepness::check(self, biome))
    }

    /// Checks that a live world made from `self` can switch to `new` with its terrain, resources
    /// and light unchanged. The error names the first key that forbids it.
    pub fn check_update(&self, new: &Self) -> Result<()> {
        art::check_looks(new.blocks(), self.blocks())?;
        update::check(&self.parts, &new.parts)
    }

    /// The edition of the presets and defaults that it was made from.
    pub fn edition(&self) -> u32 {
        self.parts.edition
    }

    /// Where land and sea lie.
    pub fn land(&self) -> &Land {
        &self.parts.land
    }

    /// Where each biome lies.
    pub fn biome_map(&self) -> &BiomeMap {
        &self.parts.biome_map
    }

    /// Where players start, and where they may not build or dig.
    pub fn zones(&self) -> &Zones {
        &self.parts.zones
    }

    /// The biomes in order of id. There is at least one.
    pub fn biomes(&self) -> &[Biome] {
        &self.parts.biomes
    }

    /// The networks of caves, in the order of the text.
    pub fn caves(&self) -> &[Cave] {
        &self.parts.caves
    }

    /// The kinds of vein. Where two meet, the later wins.
    pub fn veins(&self) -> &[Vein] {
        &self.parts.veins
    }

    /// What the author has put at a spot.
    pub fn places(&self) -> &[Place] {
        &self.parts.places
    }

    /// The roads between those places.
    pub fn roads(&self) -> &[Road] {
        &self.parts.roads
    }

    /// The kinds of settlement, in the order in which they choose their sites.
    pub fn settlements(&self) -> &[Settlement] {
        &self.parts.settlements
    }

    /// Whether the resource with this id is part of some road's bridges.
    pub fn is_bridge(&self, id: u16) -> bool {
        let styles = self.roads().iter().map(|road| &road.style);
        let mut styles = styles.chain(self.settlements().iter().flat_map(|kind| &kind.roads));
        styles.any(|style| style.bridge_parts.contains(&id))
    }

    /// The resources and structures in order of id.
    pub fn resources(&self) -> &[Resource] {
        &self.parts.resources
    }

    /// The blocks in order of id. The first is [`AIR`], and one is named `water`. A door or a
    /// ladder is there once for each [way that it can stand](Fitting).
    pub fn blocks(&self) -> &[Block] {
        &self.parts.blocks
    }

    /// The kinds of entity in order of id.
    pub fn entities(&self) -> &[EntityKind] {
        &self.parts.entities
    }

    /// The items that are listed. Any other name is an item too.
    pub fn items(&self) -> &[Item] {
        &self.parts.items
    }

    /// The game's own actions.
    pub fn actions(&self) -> &[NamedAction] {
        &self.parts.actions
    }

    /// What the players look like, if not as each client has them.
    pub fn player_model(&self) -> Option<&Model> {
        self.parts.players.as_ref()
    }

    /// The hash of each sound's file, by the sound's name.
    pub fn sounds(&self) -> &BTreeMap<String, String> {
        &self.parts.sounds
    }

    /// Whether there is a sound of this name, of its own or built in.
    pub fn has_sound(&self, name: &str) -> bool {
        self.sounds().contains_key(name) || art::is_built_in(name)
    }

    /// The files of its art, by hash.
    pub fn files(&self) -> &BTreeMap<String, ArtFile> {
        &self.parts.files
    }

    /// The bytes of those that were read with it. A resolved text comes with none.
    pub fn contents(&self) -> &BTreeMap<String, Arc<[u8]>> {
        &self.contents
    }

    /// Frees those bytes.
    pub fn drop_contents(&mut self) {
        self.contents.clear();
    }

    /// The listed item with this name.
    pub fn item(&self, name: &str) -> Option<&Item> {
        self.items().iter().find(|item| item.name == name)
    }

    /// What players may do, and the day and weather.
    pub fn rules(&self) -> &Rules {
        &self.parts.rules
    }

    /// The biome with this id.
    pub fn biome(&self, id: u16) -> Option<&Biome> {
        self.biomes().iter().find(|biome| biome.id == id)
    }

    /// The resource with this id.
    pub fn resource(&self, id: u16) -> Option<&Resource> {
        self.resources().iter().find(|resource| resource.id == id)
    }

    /// The kind of entity with this id.
    pub fn entity(&self, id: u16) -> Option<&EntityKind> {
        self.entities().iter().find(|kind| kind.id == id)
    }

    /// The block with this name.
    pub fn block_named(&self, name: &str) -> Option<&Block> {
        self.blocks().iter().find(|block| block.name == name)
    }
}

impl Parts {
    /// Reads each part after those that it refers to.
    fn read(table: &mut Table, files: Files) -> Result<(Self, Contents)> {
        // These two have been applied. A misspelling of one would cause baffling faults below.
        for key in ["extends", "discard"] {
            table.get(key);
            table.misspelling_of(key).map_or(Ok(()), Err)?;
        }

        let mut shelf = Shelf::new(table, files)?;
        let sounds = art::read_sounds(table, &mut shelf)?;
        let mut blocks = Block::read_all(table, &mut shelf, &sounds)?;
        let biomes = Biome::read_all(table, &blocks)?;
        let biome_names = Names::of_biomes(&biomes);
        let mut workshop = Workshop {
            blocks: &mut blocks,
            files,
            covered: 0,
            written: 0,
        };
        let mut resources = Resource::read_all(table, &biome_names, &mut workshop, &mut shelf)?;
        let known = Known {
            blocks: workshop.blocks,
            biomes: &biome_names,
            resources: &resources,
        };
        let caves = Cave::read_all(table, &known)?;
        let veins = Vein::read_all(table, &known)?;
        let places = Place::read_all(table, &known)?;
        let mut roads = Road::read_all(table, &places, &known)?;
        let mut settlements = Settlement::read_all(table, &known)?;

        let mut pavings = BTreeSet::from_iter(places.iter().map(|place| place.block));
        pavings.extend(settlements.iter().map(|kind| kind.block));
        let styles = roads.iter_mut().map(|road| &mut road.style);
        for style in styles.chain(settlements.iter_mut().flat_map(|kind| &mut kind.roads)) {
            style.add_bridge(&mut resources, &mut workshop)?;
            pavings.insert(style.block);
        }
        if pavings.len() > limits::PAVING_BLOCKS {
            let limit = limits::PAVING_BLOCKS;
            return Err(table.error(
                "roads",
                format!("too many kinds of block pave roads and places; the limit is {limit}"),
            ));
        }
        // Only now, since a voxel model finds its blocks by the colours that are written.
        for block in &mut blocks {
            let texture = block.texture.as_ref();
            block.color = texture.map_or(block.color, |it| shelf.used[&it.top].color);
        }
        let edition = table.number("edition", EDITION, presets::FIRST_EDITION..=EDITION)?;
        let parts = Self {
            edition,
            rules: table.table("rules", Rules::read)?,
            land: table.table("land", |land| Land::read(land, &biomes, edition, files))?,
            biome_map: table.table("biome_map", |map| BiomeMap::read(map, &biomes, files))?,
            zones: table.table("zones", |zones| Zones::read(zones, &caves, &places))?,
            entities: EntityKind::read_all(table, &mut shelf)?,
            items: Item::read_all(table, &mut shelf)?,
            actions: NamedAction::read_all(table)?,
            players: table.table("players", |players| Model::read(players, &mut shelf))?,
            files: shelf.used,
            sounds,
            caves,
            veins,
            places,
            roads,
            settlements,
            resources,
            biomes,
            blocks,
        };
        Ok((parts, shelf.contents))
    }
}
