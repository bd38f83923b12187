//! Counts the faults against one rule.

use std::fmt::Display;

use serde::Serialize;

/// How many faults are described. The rest are only counted.
const EXAMPLES: usize = 5;

/// How one rule fared.
#[derive(Serialize)]
pub struct RuleOutcome {
    pub name: &'static str,
    pub statement: &'static str,
    pub faults: u64,
    /// Where and how, for the first few faults.
    pub examples: Vec<String>,
}

impl RuleOutcome {
    /// A rule that nothing has broken yet.
    pub fn unbroken(name: &'static str, statement: &'static str) -> Self {
        let (faults, examples) = (0, Vec::new());
        Self {
            name,
            statement,
            faults,
            examples,
        }
    }

    pub fn add_fault(&mut self, fault: impl Display) {
        self.faults += 1;
        if self.examples.len() < EXAMPLES {
            self.examples.push(fault.to_string());
        }
    }
}
