//! Where a new game gets Hexfall from.

use std::fmt;
use std::path::Path;

use anyhow::{Context, ensure};

/// Where `hexfall-server` lies in a checkout.
const LIBRARY: &str = "server-module/library";

/// It displays as the key and value of a dependency in `Cargo.toml`.
pub enum Source {
    Git(String),
    /// The library's absolute path.
    Path(String),
}

impl Source {
    /// What the user gave, or else the checkout that this program was built in.
    pub fn find(given: Option<&str>) -> anyhow::Result<Self> {
        let Some(given) = given else {
            let built_in = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
            let gone = "the checkout that this command was built in is gone; name another, or \
                        Hexfall's git URL, with --hexfall";
            return Self::checkout(&built_in).ok().context(gone);
        };
        if given.contains("://") {
            return Ok(Self::Git(given.to_owned()));
        }
        // Cargo takes no `user@host:path`, which is how git's hosts give a URL for SSH.
        match given.split_once(':') {
            Some((host, path)) if host.contains('@') && !Path::new(given).exists() => Ok(
                Self::Git(format!("ssh://{host}/{}", path.trim_start_matches('/'))),
            ),
            _ => Self::checkout(Path::new(given)),
        }
    }

    fn checkout(root: &Path) -> anyhow::Result<Self> {
        let library = root.join(LIBRARY);
        ensure!(
            library.join("Cargo.toml").is_file(),
            "{} is no checkout of Hexfall, as it has no {LIBRARY}; a git URL starts like https:// \
             or file://",
            root.display()
        );
        let library = library.canonicalize()?;
        let text = library.to_str();
        let text =
            text.with_context(|| format!("cargo needs {} to be UTF-8", library.display()))?;
        Ok(Self::Path(text.to_owned()))
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (key, value) = match self {
            Self::Git(url) => ("git", url),
            Self::Path(path) => ("path", path),
        };
        write!(f, "{key} = {}", toml::Value::from(value.as_str()))
    }
}
