//! The table of results, in Markdown.

use std::fmt::Display;

pub fn heading() {
    println!("| Measure | Result | Target | |\n|---|---|---|---|");
}

/// A figure with a target.
pub fn judged(measure: &str, result: impl Display, target: impl Display, is_met: bool) {
    let verdict = if is_met { "met" } else { "**missed**" };
    println!("| {measure} | {result} | {target} | {verdict} |");
}

/// A figure given for comparison.
pub fn noted(measure: &str, result: impl Display) {
    println!("| {measure} | {result} | | |");
}

/// A figure in `unit` that must not be above `limit`.
pub fn at_most(measure: &str, value: f64, limit: f64, unit: &str) {
    let (result, target) = (format!("{value:.1} {unit}"), format!("{limit:.0} {unit}"));
    judged(measure, result, target, value <= limit);
}
