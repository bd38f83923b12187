//! Notices when files are saved.
//!
//! It looks at them by name, so it also follows an editor that saves by replacing the file.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

const SECONDS_BETWEEN_LOOKS: f64 = 0.15;

/// A file's time and length, if it exists.
type Stamp = Option<(SystemTime, u64)>;

/// A set of files, as they were last read and last seen.
pub(crate) struct Watch {
    files: Vec<PathBuf>,
    read: Vec<Stamp>,
    seen: Vec<Stamp>,
    since_look: f64,
}

impl Watch {
    pub(crate) fn new(files: Vec<PathBuf>) -> Self {
        let read = stamps(&files);
        Self {
            files,
            seen: read.clone(),
            read,
            since_look: 0.0,
        }
    }

    /// Watches these from now on. If they are the same files, a save since the last look counts.
    pub(crate) fn follow(&mut self, files: Vec<PathBuf>) {
        if files != self.files {
            *self = Self::new(files);
        }
    }

    /// Watches these from now on. One that comes or goes counts as a change.
    pub(crate) fn widen(&mut self, files: Vec<PathBuf>) {
        self.files = files;
    }

    /// Whether a file has changed and then stayed still, so that half a save is not read.
    pub(crate) fn has_changed(&mut self, seconds: f64) -> bool {
        self.since_look += seconds;
        if self.since_look < SECONDS_BETWEEN_LOOKS {
            return false;
        }
        self.since_look = 0.0;
        let before = std::mem::replace(&mut self.seen, stamps(&self.files));
        let has_changed = self.seen == before && self.seen != self.read;
        if has_changed {
            self.read = before;
        }
        has_changed
    }
}

fn stamps(files: &[PathBuf]) -> Vec<Stamp> {
    let stamp = |file| {
        fs::metadata(file)
            .and_then(|about| Ok((about.modified()?, about.len())))
            .ok()
    };
    files.iter().map(stamp).collect()
}
