//! Running a program to its end.

use std::process::{Command, Stdio};

use serde_json::Value;

/// What a program printed, and how it ended.
#[derive(Debug)]
pub struct Finished {
    /// Its exit code, or `None` after a signal.
    pub code: Option<i32>,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
}

impl Finished {
    /// The standard output of a program that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.code, Some(0), "{}\n{}", self.stdout, self.stderr);
        self.stdout
    }

    /// The same, read as JSON.
    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.success()).expect("the output is JSON")
    }

    /// The standard error of a program that must have exited with `code`.
    #[track_caller]
    pub fn failure(self, code: i32) -> String {
        assert_eq!(self.code, Some(code), "{}\n{}", self.stdout, self.stderr);
        self.stderr
    }

    /// Checks that the program exited with 1, and that its standard error includes `cause`.
    #[track_caller]
    pub fn refused(self, cause: &str) {
        let error = self.failure(1);
        assert!(error.contains(cause), "{error}");
    }
}

/// Runs `command` with no input and no terminal.
#[track_caller]
pub fn run(command: &mut Command) -> Finished {
    match command.stdin(Stdio::null()).output() {
        Ok(output) => Finished {
            code: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        },
        Err(error) => panic!("cannot run {command:?}: {error}"),
    }
}
