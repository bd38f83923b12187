//! A real host on a free loopback port, with a temporary data folder.

use std::fs::{self, File};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tempfile::TempDir;

use crate::{programs, wait_until};

/// The 1.2 host writes its log to disk every half second, and not when it is stopped.
const FLUSH_TIME: Duration = Duration::from_millis(1100);

/// A loopback port that nothing listens on, and that no other test of this process is given.
///
/// It lies below the range that outgoing connections take theirs from, so it stays free while a
/// host restarts.
pub fn free_port() -> u16 {
    const FIRST: u32 = 15_000;
    const COUNT: u32 = 15_000;
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    let own_start = std::process::id().wrapping_mul(211) % COUNT;
    (0..COUNT)
        .map(|_| (FIRST + (own_start + TAKEN.fetch_add(1, Ordering::Relaxed)) % COUNT) as u16)
        .find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok())
        .expect("a free loopback port")
}

/// A running host. Dropping it ends the process and removes its data.
pub struct Host {
    dir: TempDir,
    port: u16,
    process: Mutex<Option<Child>>,
}

impl Host {
    /// Starts a host with no databases.
    pub fn start() -> Self {
        let dir = TempDir::new().expect("a temporary folder");
        share_compiled_modules(dir.path());
        let host = Self {
            dir,
            port: free_port(),
            process: Mutex::new(None),
        };
        host.restart();
        host
    }

    /// `http://127.0.0.1:PORT`
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    /// The folder with `data/`, `keys/` and `host.log`. Tests may put their own files there.
    pub fn dir(&self) -> &Path {
        self.dir.path()
    }

    /// The bytes in the commit logs of its databases, once all that is committed so far is there.
    pub fn commit_log_bytes(&self) -> u64 {
        std::thread::sleep(FLUSH_TIME);
        let entries = |folder: PathBuf| {
            let entries = fs::read_dir(folder).expect("the host's folder is read");
            entries.map(|entry| entry.expect("an entry is read").path())
        };
        entries(self.dir().join("data/replicas"))
            .flat_map(|replica| entries(replica.join("clog")))
            .filter(|file| file.extension().is_some_and(|extension| extension == "log"))
            .map(|file| file.metadata().expect("a segment has a size").len())
            .sum()
    }

    /// The process id, while it runs.
    pub fn pid(&self) -> Option<u32> {
        self.process().as_ref().map(Child::id)
    }

    /// Kills the host as a crash would: its last half second of commits may be lost.
    fn kill(&self) {
        if let Some(mut child) = self.process().take() {
            // These fail only if it has already ended.
            let _ = child.kill();
            let _ = child.wait();
        }
    }

    /// Kills the host once all that it has committed so far is on disk.
    pub fn stop(&self) {
        std::thread::sleep(FLUSH_TIME);
        self.kill();
    }

    /// Starts the host on the same port and data, first killing it if it runs, as a crash would.
    ///
    /// A database sleeps until its first request.
    pub fn restart(&self) {
        self.kill();
        let log_path = self.dir().join("host.log");
        let log = File::options().create(true).append(true).open(&log_path);
        let log = log.expect("the host's log opens");
        let child = Command::new(programs::spacetime_dir().join("spacetimedb-standalone"))
            .args([
                "start",
                "--listen-addr",
                &format!("127.0.0.1:{}", self.port),
            ])
            .arg("--data-dir")
            .arg(self.dir().join("data"))
            .arg("--jwt-key-dir")
            .arg(self.dir().join("keys"))
            .current_dir(self.dir())
            .stdin(Stdio::null())
            .stdout(log.try_clone().expect("the host's log opens twice"))
            .stderr(log)
            .spawn();
        let mut process = self.process();
        let child = process.insert(child.expect("the host runs"));
        wait_until("the host to answer", || {
            if let Ok(Some(status)) = child.try_wait() {
                let log = fs::read_to_string(&log_path).unwrap_or_default();
                panic!("the host ended with {status}:\n{log}");
            }
            ureq::get(&format!("{}/v1/ping", self.url())).call().is_ok()
        });
    }

    fn process(&self) -> MutexGuard<'_, Option<Child>> {
        self.process.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Gives every host one cache of compiled wasm, so that only the first pays for compiling.
fn share_compiled_modules(dir: &Path) {
    let shared = programs::root().join("target/host-cache");
    fs::create_dir_all(&shared).expect("the shared cache is made");
    fs::create_dir_all(dir.join("data")).expect("the data folder is made");
    std::os::unix::fs::symlink(shared, dir.join("data/cache")).expect("the cache is linked");
}
