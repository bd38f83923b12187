//! A temporary folder to run the command in.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

pub struct Folder(TempDir);

/// What came of one run.
#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs `hexfall` with arguments that single spaces part.
    pub fn run(&self, args: &str) -> Run {
        let output = Command::new(env!("CARGO_BIN_EXE_hexfall"))
            .args(args.split(' '))
            .current_dir(&self.0)
            .env("HEXFALL_HOME", self.0.path())
            .output()
            .unwrap();
        Run {
            code: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// What a run prints. It has to succeed, with nothing on standard error.
    #[track_caller]
    pub fn succeed(&self, args: &str) -> String {
        let run = self.run(args);
        assert_eq!((run.code, run.stderr.as_str()), (0, ""), "{args}");
        run.stdout
    }

    /// The error that a run prints. It has to exit with `code`.
    #[track_caller]
    pub fn fail(&self, args: &str, code: i32) -> String {
        let run = self.run(args);
        assert_eq!(run.code, code, "{args}: {run:?}");
        run.stderr
    }
}
