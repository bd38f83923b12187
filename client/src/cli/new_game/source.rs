//! Where a new game gets Hexfall from.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};

/// Where `hexfall-server` and `hexfall-testing` lie in a checkout.
pub const LIBRARY: &str = "server-module/library";
pub const TESTING: &str = "server-module/testing";

pub enum Source {
    Git(String),
    /// The checkout's absolute path.
    Path(String),
}

impl Source {
    /// What the user gave, or else the checkout that this program was built in, by its remote.
    pub fn find(given: Option<&str>) -> anyhow::Result<Self> {
        let Some(given) = given else {
            let built_in = own_checkout();
            let gone = "the checkout that this command was built in is gone; name another, or \
                        Hexfall's git URL, with --hexfall";
            return match remote_of(&built_in) {
                Some(url) => Ok(Self::Git(url)),
                None => Self::checkout(&built_in).ok().context(gone),
            };
        };
        match git_url(given).filter(|_| !Path::new(given).exists()) {
            Some(url) => Ok(Self::Git(url)),
            None => Self::checkout(Path::new(given)),
        }
    }

    fn checkout(root: &Path) -> anyhow::Result<Self> {
        ensure!(
            root.join(LIBRARY).join("Cargo.toml").is_file(),
            "{} is no checkout of Hexfall, as it has no {LIBRARY}; a git URL starts like https:// \
             or file://",
            root.display()
        );
        let root = root.canonicalize()?;
        let text = root.to_str();
        let text = text.with_context(|| format!("cargo needs {} to be UTF-8", root.display()))?;
        Ok(Self::Path(text.to_owned()))
    }

    /// The key and value in `Cargo.toml` for the crate in this `folder` of a checkout.
    pub fn dependency(&self, folder: &str) -> String {
        let (key, value) = match self {
            Self::Git(url) => ("git", url.clone()),
            Self::Path(root) => ("path", format!("{root}/{folder}")),
        };
        format!("{key} = {}", toml::Value::from(value))
    }
}

/// The checkout that this program was built in. It may have gone since.
pub fn own_checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// Cargo takes no `user@host:path`, which is how git's hosts give a URL for SSH.
fn git_url(text: &str) -> Option<String> {
    if text.contains("://") {
        return Some(text.to_owned());
    }
    let (host, path) = text
        .split_once(':')
        .filter(|(host, _)| host.contains('@'))?;
    Some(format!("ssh://{host}/{}", path.trim_start_matches('/')))
}

/// The URL that the checkout in `root` pulls from, if another machine could use it.
fn remote_of(root: &Path) -> Option<String> {
    let mut git = Command::new("git");
    git.arg("--git-dir").arg(root.join(".git"));
    let output = git.args(["ls-remote", "--get-url"]).output().ok()?;
    let url = git_url(String::from_utf8(output.stdout).ok()?.trim())?;
    let (scheme, rest) = url.split_once("://")?;
    let (authority, path) = rest.split_once('/')?;
    match (scheme, authority.rsplit_once('@')) {
        ("file", _) => None,
        // A manifest is committed, and what stands before the host may be a password or a token.
        ("http" | "https", Some((_, host))) => Some(format!("{scheme}://{host}/{path}")),
        _ => Some(url),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_remote_is_taken_without_its_secrets_unless_it_is_on_this_machine() {
        let folder = tempfile::tempdir().unwrap();
        let git = |args: &[&str]| {
            let status = Command::new("git").args(args).current_dir(&folder).status();
            assert!(status.unwrap().success());
        };
        assert_eq!(remote_of(folder.path()), None);
        git(&["init", "--quiet"]);
        assert_eq!(remote_of(folder.path()), None);
        for (remote, taken) in [
            ("https://a.test/hexfall", Some("https://a.test/hexfall")),
            ("https://me:pw@a.test/h@x", Some("https://a.test/h@x")),
            ("git@a.test:us/h.git", Some("ssh://git@a.test/us/h.git")),
            ("/srv/hexfall", None),
            ("file:///srv/hexfall", None),
        ] {
            git(&["config", "remote.origin.url", remote]);
            assert_eq!(remote_of(folder.path()).as_deref(), taken);
        }
    }
}
