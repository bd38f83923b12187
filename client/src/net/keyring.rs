//! Keeps the player's identity between runs.
//!
//! A token proves an identity only to the host that signed it, and one address can have several
//! hosts over time, as when `scripts/play` is given another data folder. So each address keeps
//! every token that it has issued, one to a line, and none is ever thrown away.
//!
//! A database can have a token sent to any host that it names, and one host can have strangers'
//! databases. So a line is `DATABASE~TOKEN`. A bare token, as earlier releases stored, serves any
//! database of its host, and leaves that host only for the first that it is used with.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::address::is_plain;
use super::{Address, NetError};

/// The tokens of one profile for one database.
#[derive(Clone, Debug)]
pub(crate) struct Keyring {
    path: PathBuf,
    database: String,
}

impl Keyring {
    /// The keyring under `HEXFALL_HOME`, or else in the user's configuration folder.
    pub(crate) fn of_user(address: &Address, profile: &str) -> Result<Self, NetError> {
        let chosen = std::env::var_os("HEXFALL_HOME").filter(|home| !home.is_empty());
        let home = chosen
            .map(PathBuf::from)
            .or_else(|| Some(dirs::config_dir()?.join("hexfall")));
        let home = home.ok_or_else(|| NetError::IdentityFile {
            path: "your configuration folder".into(),
            cause: "there is none".to_owned(),
        })?;
        Ok(Self::in_folder(&home, address, profile))
    }

    fn in_folder(home: &Path, address: &Address, profile: &str) -> Self {
        let path = home
            .join("identities")
            .join(profile)
            .join(address.server_key());
        let database = address.database().to_owned();
        Self { path, database }
    }

    /// The database's own tokens and then the bare ones, each from the newest.
    pub(super) fn tokens(&self) -> Result<Vec<String>, NetError> {
        let lines = self.lines()?;
        let own = lines.iter().filter_map(|line| self.own(line));
        let bare = lines.iter().filter(|line| !line.contains('~'));
        Ok(own.map(str::to_owned).chain(bare.cloned()).collect())
    }

    /// Makes `token` the database's own unless it is another's, and says whether it is.
    pub(super) fn claim(&self, token: &str) -> Result<bool, NetError> {
        let mut lines = self.lines()?;
        lines.retain(|line| line.rsplit_once('~').is_some_and(|it| it.1 == token));
        if lines.is_empty() {
            return self.add(token).map(|()| true);
        }
        Ok(lines.iter().any(|line| self.own(line).is_some()))
    }

    fn own<'a>(&self, line: &'a str) -> Option<&'a str> {
        let (database, token) = line.rsplit_once('~')?;
        (database == self.database).then_some(token)
    }

    fn lines(&self) -> Result<Vec<String>, NetError> {
        let bytes = match fs::read(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            other => other.map_err(|error| self.error(&error))?,
        };
        let text = String::from_utf8_lossy(&bytes);
        let words = text.trim_start_matches('\u{feff}').split_whitespace();
        Ok(words
            .rev()
            .filter(|word| is_plain(word))
            .map(str::to_owned)
            .collect())
    }

    /// Makes a token the newest, in a file that only the user can read.
    pub(super) fn add(&self, token: &str) -> Result<(), NetError> {
        if self.lines()?.iter().find_map(|line| self.own(line)) == Some(token) {
            return Ok(());
        }
        let mut options = OpenOptions::new();
        options.create(true).append(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let append = || {
            self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
            // The first break parts it from a last line that has none.
            options
                .open(&self.path)?
                .write_all(format!("\n{}~{token}\n", self.database).as_bytes())
        };
        append().map_err(|error| self.error(&error))
    }

    fn error(&self, cause: &io::Error) -> NetError {
        NetError::IdentityFile {
            path: self.path.clone(),
            cause: cause.to_string(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keyring(home: &Path, server: &str, profile: &str) -> Keyring {
        Keyring::in_folder(home, &Address::new(server, "hexfall").unwrap(), profile)
    }

    #[test]
    fn tokens_come_back_newest_first_and_only_for_their_server_and_profile() {
        let home = tempfile::tempdir().unwrap();
        let tokens = |server, profile| keyring(home.path(), server, profile).tokens().unwrap();
        keyring(home.path(), "localhost:1", "default")
            .add("old")
            .unwrap();
        keyring(home.path(), "127.0.0.1:1", "default")
            .add("new")
            .unwrap();
        assert_eq!(tokens("localhost:1", "default"), ["new", "old"]);
        assert_eq!(tokens("localhost:2", "default"), [""; 0]);
        assert_eq!(tokens("localhost:1", "guest"), [""; 0]);
    }

    #[test]
    fn a_file_saved_by_an_editor_still_reads() {
        let home = tempfile::tempdir().unwrap();
        let keyring = keyring(home.path(), "localhost:1", "default");
        keyring.add("replaced").unwrap();
        fs::write(&keyring.path, "\u{feff}a.b.c\r\n\x01\r\nd.e.f").unwrap();
        keyring.add("g.h.i").unwrap();
        assert_eq!(keyring.tokens().unwrap(), ["g.h.i", "d.e.f", "a.b.c"]);
    }

    #[test]
    fn a_token_is_one_databases_and_a_bare_one_leaves_its_host_only_for_the_first_that_used_it() {
        let home = tempfile::tempdir().unwrap();
        let [game, other] = ["game", "other"].map(|name| {
            Keyring::in_folder(
                home.path(),
                &Address::new("localhost:1", name).unwrap(),
                "default",
            )
        });
        game.add("replaced").unwrap();
        fs::write(&game.path, "bare").unwrap();
        let claims = [&game, &other, &game].map(|keyring| keyring.claim("bare").unwrap());
        assert_eq!(claims, [true, false, true]);
        game.add("new").unwrap();
        assert_eq!(game.tokens().unwrap()[0], "new");
        assert_eq!(other.tokens().unwrap(), ["bare"]);
    }

    #[cfg(unix)]
    #[test]
    fn only_the_user_can_read_the_file() {
        use std::os::unix::fs::PermissionsExt;

        let home = tempfile::tempdir().unwrap();
        let keyring = keyring(home.path(), "localhost:1", "default");
        keyring.add("secret").unwrap();
        assert_eq!(
            fs::metadata(&keyring.path).unwrap().permissions().mode() & 0o777,
            0o600
        );
    }
}
