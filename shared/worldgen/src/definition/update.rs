//! Which changes a live world can take.
//!
//! Every key is frozen unless it is listed here, so a new key is safe by default.

use toml::Value as Toml;

use super::{DefinitionError, Parts, Result};

/// Each list, and the keys of its entries that shape neither terrain, placement nor light.
const LIVE_KEYS: [(&str, &[&str]); 3] = [
    ("biomes", &["base_color", "snow", "properties"]),
    (
        "resources",
        &[
            "item",
            "respawn_seconds",
            "tool",
            "seconds",
            "faster",
            "use",
            "model",
            "clips",
            "scale",
            "turn",
            "properties",
        ],
    ),
    (
        "blocks",
        &[
            "color",
            "cost",
            "drops",
            "slots",
            "texture",
            "icon",
            "material",
            "tool",
            "seconds",
            "faster",
            "use",
            "model",
            "clips",
            "scale",
            "turn",
            "properties",
        ],
    ),
];

pub(super) fn check(old: &Parts, new: &Parts) -> Result<()> {
    // New blocks are welcome: nothing stored refers to them yet.
    let mut new = new.clone();
    new.blocks
        .retain(|block| old.blocks.iter().any(|known| known.id == block.id));

    // The same pixels may have been compressed in another way.
    if new.land.height_map == old.land.height_map {
        new.land.height_map.clone_from(&old.land.height_map);
    }

    // New resources are welcome too, if only a game's code will place them.
    let is_new = |id| old.resources.iter().all(|known| known.id != id);
    let mut gained = new.resources.iter().filter(|kind| is_new(kind.id));
    if let Some(kind) = gained.find(|kind| !kind.spawns.is_empty()) {
        return Err(DefinitionError::at(
            None,
            &format!("resources.{}.spawns", kind.name),
            "a live world cannot gain a resource that spawns by itself, as its stored chunks lack it. \
             Leave out `spawns`, and have the game's code place it",
        ));
    }
    new.resources.retain(|kind| !is_new(kind.id));

    let is_kept = |id| new.entities.iter().any(|kind| kind.id == id);
    if let Some(kind) = old.entities.iter().find(|kind| !is_kept(kind.id)) {
        return Err(DefinitionError::at(
            None,
            &format!("entities.{}", kind.name),
            "a live world cannot lose a kind of entity or change its id, as it may hold some",
        ));
    }

    let mut emptied = containers(old).filter(|known| !containers(&new).any(|it| it.1 == known.1));
    if let Some((name, (list, _))) = emptied.next() {
        return Err(DefinitionError::at(
            None,
            &format!("{list}.{name}.slots"),
            "a live world's container must stay one, as it may hold something",
        ));
    }

    let gains = [
        ("caves", old.caves.is_empty() && !new.caves.is_empty()),
        ("veins", old.veins.is_empty() && !new.veins.is_empty()),
        (
            "settlements",
            old.settlements.is_empty() && !new.settlements.is_empty(),
        ),
        (
            "land.growth",
            old.land.growth == 0.0 && new.land.growth > 0.0,
        ),
    ];
    let gains = Vec::from_iter(gains.iter().filter(|gain| gain.1).map(|gain| gain.0));
    if let Some(first) = gains.first() {
        return Err(DefinitionError::at(
            None,
            first,
            format!(
                "a live world cannot gain this. If it comes from a preset, add `discard = {gains:?}`, and \
             `rules.flowing_water = false` unless its water is to flow from now on"
            ),
        ));
    }

    // The same file has other pixels in an edition that heeds its transparency.
    let picture = (old.land.height_map != new.land.height_map).then(|| "land.height_map".into());
    match first_difference(Some(&frozen_keys(old)?), Some(&frozen_keys(&new)?)).or(picture) {
        None => Ok(()),
        Some(path) => Err(DefinitionError::at(
            None,
            path.trim_start_matches('.'),
            "a live world cannot take this change, as its terrain, resources or light would \
             differ. It can change rules, entities, items, actions, art, colours, properties, tools and times, and add \
             blocks and resources",
        )),
    }
}

/// The name of each kind that has slots, with its list and its id.
fn containers(parts: &Parts) -> impl Iterator<Item = (&str, (&'static str, u16))> {
    let blocks = parts.blocks.iter().filter(|block| block.slots > 0);
    let entities = parts.entities.iter().filter(|kind| kind.slots > 0);
    (blocks.map(|block| (&*block.name, ("blocks", block.id))))
        .chain(entities.map(|kind| (&*kind.name, ("entities", kind.id))))
}

/// The definition without its live keys, and with each list's entries keyed by name.
fn frozen_keys(parts: &Parts) -> Result<Toml> {
    let mut tree =
        toml::Table::try_from(parts).map_err(|error| DefinitionError::new(error.to_string()))?;
    for key in [
        "edition", "rules", "entities", "items", "actions", "players", "sounds", "files",
    ] {
        tree.remove(key);
    }
    for (list, live_keys) in LIVE_KEYS {
        let Some(Toml::Array(entries)) = tree.remove(list) else {
            continue;
        };
        let by_name = entries.into_iter().filter_map(|mut entry| {
            entry
                .as_table_mut()?
                .retain(|key, _| !live_keys.contains(&key));
            Some((entry.get("name")?.as_str()?.to_owned(), entry))
        });
        tree.insert(list.to_owned(), Toml::Table(by_name.collect()));
    }
    Ok(Toml::Table(tree))
}

/// The path to the first value that differs.
fn first_difference(old: Option<&Toml>, new: Option<&Toml>) -> Option<String> {
    match (old, new) {
        _ if old == new => None,
        (Some(Toml::Table(old)), Some(Toml::Table(new))) => {
            old.keys().chain(new.keys()).find_map(|key| {
                first_difference(old.get(key), new.get(key)).map(|rest| format!(".{key}{rest}"))
            })
        }
        (Some(Toml::Array(old)), Some(Toml::Array(new)))
            if old.len() == new.len() && old.iter().all(Toml::is_table) =>
        {
            (0..old.len()).find_map(|index| {
                let rest = first_difference(old.get(index), new.get(index))?;
                Some(format!("[{index}]{rest}"))
            })
        }
        _ => Some(String::new()),
    }
}
