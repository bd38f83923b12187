//! The rules of a sound world, and what a check found.

use std::collections::BTreeMap;
use std::fmt;

use hexfall_hex::HexCoordinates;

use super::Statistics;

/// How many of each rule's faults are described. The rest are only counted.
const EXAMPLES: usize = 5;

/// Something that holds in every sound world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`Rule::statement` says what each means")]
pub enum Rule {
    Wetness,
    Banks,
    Levels,
    Rivers,
    Lakes,
    Flow,
    Edges,
    Fields,
    Start,
    Caves,
    Pools,
    Resources,
    Places,
    Roads,
    Borders,
}

const RULES: [(Rule, &str, &str); 15] = [
    (
        Rule::Wetness,
        "wetness",
        "a cell has a water type exactly when water stands on it",
    ),
    (
        Rule::Banks,
        "banks",
        "no dry cell lies below the water beside it",
    ),
    (
        Rule::Levels,
        "levels",
        "the sea is at sea level, and each lake has one level",
    ),
    (
        Rule::Rivers,
        "rivers",
        "every river reaches the root without rising",
    ),
    (
        Rule::Lakes,
        "lakes",
        "so does every lake that is joined to the rivers",
    ),
    (
        Rule::Flow,
        "flow",
        "every river's flow leads to a lake, the sea or off the world",
    ),
    (
        Rule::Edges,
        "edges",
        "no river runs along an open edge of the world",
    ),
    (
        Rule::Fields,
        "fields",
        "flows, distances and biomes agree with the cells",
    ),
    (
        Rule::Start,
        "start",
        "the start zone is dry and level, and can be left on foot",
    ),
    (
        Rule::Caves,
        "caves",
        "no cave opens any water, or undermines the start",
    ),
    (Rule::Pools, "pools", "the pools in caves hold their water"),
    (
        Rule::Resources,
        "resources",
        "each stands where it may, and none overlap",
    ),
    (
        Rule::Places,
        "places",
        "every place exists once, on level, dry ground",
    ),
    (
        Rule::Roads,
        "roads",
        "every road can be walked from end to end",
    ),
    (
        Rule::Borders,
        "borders",
        "cells and caves are the same when made across a chunk's border",
    ),
];

impl Rule {
    /// One lower-case word.
    pub fn name(self) -> &'static str {
        RULES[self as usize].1
    }

    /// What must hold.
    pub fn statement(self) -> &'static str {
        RULES[self as usize].2
    }
}

/// How one rule fared.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The rule.
    pub rule: Rule,
    /// How many times it is broken.
    pub faults: u64,
    /// Where and how, for the first few.
    pub examples: Vec<String>,
}

/// What a [`Checker`](super::Checker) found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// One for each rule.
    pub findings: Vec<Finding>,
    /// What the world holds.
    pub statistics: Statistics,
    /// The [`ChunkHasher`](crate::ChunkHasher)'s hash of all chunks, row by row.
    pub hash: u64,
}

impl Report {
    /// Whether every rule holds.
    pub fn is_sound(&self) -> bool {
        self.broken().next().is_none()
    }

    /// The findings of the rules that do not hold.
    pub fn broken(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.faults > 0)
    }
}

/// Collects faults.
#[derive(Default)]
pub struct Faults(BTreeMap<Rule, Finding>);

impl Faults {
    pub fn add(&mut self, rule: Rule, at: HexCoordinates, what: fmt::Arguments) {
        let finding = self.finding(rule);
        finding.faults += 1;
        if finding.examples.len() < EXAMPLES {
            finding.examples.push(format!("at {at}: {what}"));
        }
    }

    pub fn merge(&mut self, other: Self) {
        for other in other.0.into_values() {
            let finding = self.finding(other.rule);
            finding.faults += other.faults;
            finding.examples.extend(other.examples);
            finding.examples.truncate(EXAMPLES);
        }
    }

    pub fn into_findings(mut self) -> Vec<Finding> {
        RULES
            .iter()
            .map(|&(rule, ..)| self.finding(rule).clone())
            .collect()
    }

    fn finding(&mut self, rule: Rule) -> &mut Finding {
        self.0.entry(rule).or_insert(Finding {
            rule,
            faults: 0,
            examples: Vec::new(),
        })
    }
}
