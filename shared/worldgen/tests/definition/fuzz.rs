//! Damaged definitions are refused or make a sound world, and never panic.
//!
//! `HEXFALL_FUZZ_CASES` sets how many are tried.

use std::sync::Arc;

use hexfall_worldgen::check::Checker;

use hexfall_worldgen::seed::Key;
use hexfall_worldgen::{Definition, DefinitionError, Plan, Recipe};

const QUICK_CASES: u64 = 600;

const SAMPLE: &str = include_str!("fuzz_sample.toml");

const HOSTILE_VALUES: [&str; 32] = [
    "0",
    "-0.0",
    "1",
    "-1",
    "8",
    "-8",
    "47",
    "127",
    "128",
    "65535",
    "65536",
    "4294967295",
    "-2147483648",
    "9223372036854775807",
    "0xffffffffffffffffffff",
    "1e-320",
    "0.5",
    "1e308",
    "nan",
    "-inf",
    "true",
    "false",
    "\"\"",
    "\"é\\u0000\"",
    "\"air\"",
    "\"x.png\"",
    "[]",
    "[[]]",
    "[0, 0]",
    "{}",
    "[{}]",
    "1979-05-27T07:32:00Z",
];

/// Splits text into words, quoted strings and single marks.
fn tokens(text: &str) -> Vec<String> {
    let is_word = |c: &char| c.is_alphanumeric() || "_.-\"#".contains(*c);
    let characters: Vec<char> = text.chars().collect();
    characters
        .chunk_by(|a, b| is_word(a) && is_word(b))
        .map(String::from_iter)
        .collect()
}

fn damage(sample: &[String], key: Key) -> String {
    let mut tokens = sample.to_vec();
    for change in 0..=key.below(3) {
        let draw = |purpose, bound: usize| {
            key.with(change.into()).with(purpose).below(bound as u32) as usize
        };
        let (at, other) = (draw(0, tokens.len()), draw(1, tokens.len()));
        let is_value =
            |&index: &usize| tokens[index].starts_with(|c: char| c.is_ascii_digit() || c == '"');
        let value = (at..tokens.len()).find(is_value).unwrap_or(at);
        match draw(2, 10) {
            0 => tokens[at].clear(),
            1 => tokens.swap(at, other),
            2 => tokens[at] = tokens[other].clone(),
            3 => tokens[at] = char::from(draw(3, 256) as u8).into(),
            _ => tokens[value] = HOSTILE_VALUES[draw(3, HOSTILE_VALUES.len())].into(),
        }
    }
    tokens.concat()
}

fn read(text: &str) -> Result<Definition, DefinitionError> {
    Definition::from_toml_with_files(text, |_| Ok(crate::rgba(2, &[[255; 4]; 4])))
}

/// The rules that a small world of `definition` breaks. One that cannot be planned breaks none.
fn broken_rules(definition: Definition, seed: u64) -> Vec<&'static str> {
    let recipe = Recipe::new(Arc::new(definition), seed, "2x2".parse().unwrap());
    let plan = match Plan::new(Arc::new(recipe)) {
        Ok(plan) => plan,
        Err(_) => return Vec::new(),
    };
    let mut checker = Checker::new(&plan);
    plan.strips().for_each(|strip| checker.add(&strip));
    let report = checker.finish();
    report.broken().map(|finding| finding.rule.name()).collect()
}

#[test]
fn a_damaged_definition_is_refused_in_one_line_or_works() {
    let cases =
        std::env::var("HEXFALL_FUZZ_CASES").map_or(QUICK_CASES, |cases| cases.parse().unwrap());
    let samples = [tokens(SAMPLE), tokens(&read(SAMPLE).unwrap().to_toml())];
    let mut accepted = 0;
    for case in 0..cases {
        let text = damage(&samples[usize::from(case % 4 == 0)], Key::new(case, "fuzz"));
        match read(&text) {
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{text}"),
            Ok(definition) => {
                let again = Definition::from_toml(&definition.to_toml());
                assert!(
                    again.as_ref() == Ok(&definition),
                    "{:?} from\n{text}",
                    again.err()
                );
                assert_eq!(definition.check_update(&definition), Ok(()));
                assert_eq!(broken_rules(definition, case), [""; 0], "{text}");
                accepted += 1;
            }
        }
    }
    assert!(
        accepted > cases / 20,
        "only {accepted} cases got past the parser"
    );
}
