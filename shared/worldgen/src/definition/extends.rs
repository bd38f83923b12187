//! `extends` and `discard`: lays a file's values over those of a preset, or of another file.

use std::sync::Arc;

use super::document::{self, Content, Node};
use super::error::{alternatives, printable};
use super::files::{self, Files};
use super::presets::{EDITION, FIRST_EDITION};
use super::{Result, Value, limits, presets};

/// Lists whose entries are changed one by one. Any other list is replaced whole.
const MERGED_LISTS: [&str; 11] = [
    "biomes",
    "resources",
    "blocks",
    "spawns",
    "caves",
    "veins",
    "entities",
    "places",
    "settlements",
    "items",
    "actions",
];
/// Tables that are replaced whole. Any other table is changed key by key.
const REPLACED_TABLES: [&str; 2] = ["cost", "drops"];
/// Far more paths than a preset has entries.
const MAX_DISCARDS: usize = 256;

/// The tree that `file` stands for, with all that it extends filled in. A preset is taken in the
/// edition that the file names, or else in `edition`, or else in today's.
pub(super) fn resolve(mut file: Node, files: Files, edition: Option<u32>) -> Result<Node> {
    // Each file that extends the next, with the text of that one.
    let mut chain: Vec<(Node, String)> = Vec::new();
    let texts: &[&str] = loop {
        let Some(name) = file.get("extends") else {
            break if file.get("blocks").is_none() {
                presets::BLOCKS_ALONE
            } else {
                &[]
            };
        };
        let name = Value::root(&file).child("extends", name);
        if !files::is_name(&name, &["toml"]) {
            break presets::texts(name.text()?).map_err(|error| name.error(error.to_string()))?;
        }
        let (base, text) = read_base(&name, files, &chain)?;
        chain.push((std::mem::replace(&mut file, base), text));
    };
    let named = (chain.iter().map(|link| &link.0).chain([&file]))
        .find_map(|file| Some(Value::root(file).child("edition", file.get("edition")?)));
    // A stored text has every key written out, down to this one that nobody writes by hand.
    let last_key = ["biome_map", "ruggedness", "offset"];
    let is_stored = texts.is_empty() && last_key.into_iter().try_fold(&file, Node::get).is_some();
    let edition = match (named, edition) {
        (Some(named), _) => named.number(FIRST_EDITION..=EDITION)?,
        (None, Some(edition)) => edition,
        (None, None) if is_stored => FIRST_EDITION,
        (None, None) => EDITION,
    };
    let mut tree = presets::tree(texts, edition)?;
    lay_over(&mut tree, file)?;
    for (file, _) in chain.into_iter().rev() {
        lay_over(&mut tree, file)?;
    }
    let written = document::parse(&format!("edition = {edition}"))?;
    if let (Content::Table(tree), Content::Table(written)) = (&mut tree.content, written.content) {
        merge_tables(tree, written);
    }
    Ok(tree)
}

fn read_base(name: &Value, files: Files, chain: &[(Node, String)]) -> Result<(Node, String)> {
    let path: Arc<str> = files::path(name)?.into();
    let text = files::read(name, files, |bytes| files::decode_text(&bytes))?;
    // One file has many paths, so it is known by its own name and its text.
    let own_name = |path: &str| path.rsplit('/').next().map(printable);
    let paths = chain
        .iter()
        .skip(1)
        .map(|(file, _)| file)
        .chain([name.node]);
    let names = Vec::from_iter(paths.filter_map(|file| own_name(file.file.as_deref()?)));
    let is_same = |(seen, link): (&String, &(Node, String))| {
        link.1 == text && own_name(&path).as_ref() == Some(seen)
    };
    if let Some(first) = names.iter().zip(chain).position(is_same) {
        let round = [&names[first..], &names[first..=first]]
            .concat()
            .join(" extends ");
        return Err(name.error(format!("the files form a loop: {round}")));
    }
    if chain.len() == limits::EXTENDED_FILES {
        let limit = limits::EXTENDED_FILES;
        return Err(name.error(format!(
            "too many files extend one another; the limit is {limit}"
        )));
    }
    let mut base = document::parse(&text).map_err(|error| error.in_file(Some(&path)))?;
    base.visit(&|node| node.file = Some(Arc::clone(&path)));
    Ok((base, text))
}

/// Removes from `base` what `file` discards, then merges `file` into it.
pub(super) fn lay_over(base: &mut Node, mut file: Node) -> Result<()> {
    if let Some(paths) = file.get("discard") {
        for path in Value::root(&file)
            .child("discard", paths)
            .list(MAX_DISCARDS)?
        {
            discard(base, path.text()?).map_err(|message| path.error(message))?;
        }
    }
    // Left in a preset's tree, it would be offered as something to discard.
    if let Content::Table(entries) = &mut file.content {
        entries.retain(|entry| entry.0 != "discard");
    }
    merge(base, file, "");
    Ok(())
}

/// Removes a dotted path such as `resources` or `biomes.desert`.
fn discard(node: &mut Node, path: &str) -> std::result::Result<(), String> {
    let (step, rest) = path
        .split_once('.')
        .map_or((path, None), |(step, rest)| (step, Some(rest)));
    let steps: Vec<&str> = match &node.content {
        Content::Table(entries) => entries.iter().map(|entry| entry.0.as_str()).collect(),
        Content::List(items) => items.iter().map_while(Node::label).collect(),
        _ => Vec::new(),
    };
    let Some(index) = steps.iter().position(|&known| known == step) else {
        let advice = alternatives(step, &steps);
        return Err(format!(
            "the preset has no \"{}\" there; {advice}",
            printable(step)
        ));
    };
    match (&mut node.content, rest) {
        (Content::Table(entries), Some(rest)) => discard(&mut entries[index].1, rest)?,
        (Content::List(items), Some(rest)) => discard(&mut items[index], rest)?,
        (Content::Table(entries), None) => drop(entries.remove(index)),
        (Content::List(items), None) => drop(items.remove(index)),
        _ => {}
    }
    Ok(())
}

fn merge(base: &mut Node, over: Node, key: &str) {
    (base.line, base.file) = (over.line, over.file);
    match (&mut base.content, over.content) {
        (Content::Table(base), Content::Table(over)) if !REPLACED_TABLES.contains(&key) => {
            merge_tables(base, over);
        }
        (Content::List(base), Content::List(over))
            if MERGED_LISTS.contains(&key) && !over.is_empty() && !has_unnamed_items(base) =>
        {
            merge_lists(base, over);
        }
        (Content::List(base), Content::List(over)) if key == "roads" && !over.is_empty() => {
            base.extend(over);
        }
        (base, over) => *base = over,
    }
}

/// Caves and the like have a list of `biomes` or `resources` too, which has no names to merge by.
fn has_unnamed_items(list: &[Node]) -> bool {
    list.iter().any(|item| item.label().is_none())
}

fn merge_tables(base: &mut Vec<(String, Node)>, over: Vec<(String, Node)>) {
    let inherited = base.len();
    for (key, node) in over {
        match base[..inherited].iter_mut().find(|entry| entry.0 == key) {
            Some(entry) => merge(&mut entry.1, node, &key),
            None => base.push((key, node)),
        }
    }
}

fn merge_lists(base: &mut Vec<Node>, over: Vec<Node>) {
    // An entry merges once, so that a second one of its name is reported as a duplicate.
    let mut unmerged: Vec<usize> = (0..base.len()).collect();
    for node in over {
        match unmerged
            .iter()
            .position(|&index| is_same_entry(&base[index], &node))
        {
            Some(position) => merge(&mut base[unmerged.remove(position)], node, ""),
            None => base.push(node),
        }
    }
}

/// An entry is found by its name or, if it gives none, by its id.
fn is_same_entry(base: &Node, over: &Node) -> bool {
    let id = |node: &Node| Value::root(node.get("id")?).number(0..=u16::MAX).ok();
    match over.label() {
        Some(label) => base.label() == Some(label.trim()),
        None => id(over).is_some() && id(over) == id(base),
    }
}
