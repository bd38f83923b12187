//! Counts the faults against one rule.

use std::fmt::Display;

use super::outcome::RuleOutcome;

/// How many faults are described. The rest are only counted.
const EXAMPLES: usize = 5;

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
