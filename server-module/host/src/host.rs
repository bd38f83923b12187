//! A host's process, on a loopback port.

use std::fs::{self, File};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use tempfile::TempDir;

use crate::{Installation, poll};

/// The 1.2 host writes its log to disk every half second, and not when it is stopped.
const FLUSH_TIME: Duration = Duration::from_millis(1100);

/// How much of its log a host that fails is reported with.
const LAST_LINES: usize = 15;

/// A loopback port that nothing listens on, and that this process has not been given before.
///
/// It lies below the range that outgoing connections take theirs from, so it stays free while a
/// host restarts.
pub fn free_port() -> Result<u16> {
    const FIRST: u32 = 15_000;
    const COUNT: u32 = 15_000;
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    let own_start = std::process::id().wrapping_mul(211) % COUNT;
    (0..COUNT)
        .map(|_| (FIRST + (own_start + TAKEN.fetch_add(1, Ordering::Relaxed)) % COUNT) as u16)
        .find(|&port| is_free(port))
        .context("no loopback port is free")
}

fn is_free(port: u16) -> bool {
    TcpListener::bind(("127.0.0.1", port)).is_ok()
}

/// Where a host runs.
#[derive(Clone, Debug)]
pub struct HostOptions {
    /// Its programs.
    pub installation: Installation,
    /// The folder for `data/`, `keys/` and `host.log`.
    pub dir: PathBuf,
    /// Its port on 127.0.0.1.
    pub port: u16,
    /// Keeps Ctrl-C from reaching it, for an owner who will [`stop`](Host::stop) it in good order.
    pub is_shielded: bool,
}

/// A running host. Dropping it kills the process.
pub struct Host {
    options: HostOptions,
    process: Mutex<Option<Child>>,
    /// Held until the process has gone.
    temporary: Option<TempDir>,
}

impl Host {
    /// Starts a host, with whatever databases its folder has.
    pub fn start(options: HostOptions) -> Result<Self> {
        let host = Self {
            options,
            process: Mutex::new(None),
            temporary: None,
        };
        host.restart()?;
        Ok(host)
    }

    /// Starts one on a free port, whose data goes with it. Hosts that are given the same `cache`
    /// compile each module once between them.
    pub fn temporary(installation: Installation, cache: &Path) -> Result<Self> {
        let dir = TempDir::new()?;
        fs::create_dir_all(cache)?;
        fs::create_dir(dir.path().join("data"))?;
        #[cfg(unix)]
        std::os::unix::fs::symlink(cache, dir.path().join("data/cache"))?;
        let mut host = Self::start(HostOptions {
            installation,
            dir: dir.path().to_owned(),
            port: free_port()?,
            is_shielded: false,
        })?;
        host.temporary = Some(dir);
        Ok(host)
    }

    /// `http://127.0.0.1:PORT`
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}", self.options.port)
    }

    /// The folder with `data/`, `keys/` and `host.log`.
    pub fn dir(&self) -> &Path {
        &self.options.dir
    }

    /// The process id, unless it has been stopped.
    pub fn pid(&self) -> Option<u32> {
        self.process().as_ref().map(Child::id)
    }

    /// Fails, with the end of its log, if the host has ended by itself.
    pub fn require_running(&self) -> Result<()> {
        let ended = self.process().as_mut().map(Child::try_wait).transpose()?;
        let Some(status) = ended.flatten() else {
            return Ok(());
        };
        let log = fs::read(self.log()).unwrap_or_default();
        let log = String::from_utf8_lossy(&log);
        let lines = Vec::from_iter(log.lines());
        Err(anyhow!(
            "the host ended with {status}. {} ends:\n{}",
            self.log().display(),
            lines[lines.len().saturating_sub(LAST_LINES)..].join("\n")
        ))
    }

    /// Waits until all that it has committed so far is on disk.
    pub fn flush(&self) {
        std::thread::sleep(FLUSH_TIME);
    }

    /// Ends the host, and loses nothing that it has committed so far.
    pub fn stop(&self) {
        self.flush();
        self.kill();
    }

    /// Starts the host on the same port and data, first killing it if it runs, as a crash would.
    ///
    /// A database sleeps until its first request.
    pub fn restart(&self) -> Result<()> {
        self.kill();
        let (dir, port) = (self.dir(), self.options.port);
        // A program that another thread is starting holds this one's sockets for a moment.
        let is_free_soon = (0..20).any(|pause| {
            std::thread::sleep(Duration::from_millis(5 * pause));
            is_free(port)
        });
        ensure!(is_free_soon, "port {port} is in use");
        let log = File::options().create(true).append(true).open(self.log());
        let log = log.with_context(|| format!("cannot write {}", self.log().display()))?;
        let mut command = self.options.installation.host();
        command
            .args(["start", "--listen-addr", &format!("127.0.0.1:{port}")])
            .args(["--data-dir".into(), dir.join("data")])
            .args(["--jwt-key-dir".into(), dir.join("keys")])
            // Its own folder of logs would repeat host.log.
            .env("SPACETIMEDB_DISABLE_DISK_LOGGING", "1")
            .stdin(Stdio::null())
            .stdout(log.try_clone()?)
            .stderr(log);
        #[cfg(unix)]
        if self.options.is_shielded {
            std::os::unix::process::CommandExt::process_group(&mut command, 0);
        }
        *self.process() = Some(command.spawn().context("cannot run the host")?);

        let ping = format!("{}/v1/ping", self.url());
        let outcome = poll(|| match self.require_running() {
            Ok(()) => ureq::get(&ping).call().ok().map(|_| Ok(())),
            ended => Some(ended),
        });
        outcome.context("the host does not answer")?
    }

    /// Ends the host at once, as a crash would.
    pub fn kill(&self) {
        if let Some(mut child) = self.process().take() {
            // These fail only if it has already ended.
            let _ = child.kill();
            let _ = child.wait();
        }
    }

    fn log(&self) -> PathBuf {
        self.dir().join("host.log")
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
