//! Checks an address before the SDK sees it: the SDK panics on a malformed URL.

use std::net::Ipv6Addr;

use super::{Address, is_loopback, is_plain};
use crate::net::NetError;

impl Address {
    /// Checks `server`, a URL whose scheme may be left out, and `database`, a name or an identity,
    /// in any letter case. With no scheme, any host but this machine is reached over HTTPS, since a token is a secret.
    ///
    /// ```
    /// let address = hexfall::net::Address::new("LocalHost:3000/", "hexfall")?;
    /// assert_eq!(address.server(), "http://localhost:3000");
    /// # Ok::<(), hexfall::net::NetError>(())
    /// ```
    pub fn new(server: &str, database: &str) -> Result<Self, NetError> {
        let bad_url = |reason| NetError::BadUrl {
            url: server.to_owned(),
            reason,
        };
        let (scheme, rest) = match server.trim().split_once("://") {
            Some((scheme, rest)) => (Some(scheme.to_lowercase()), rest),
            None => (None, server.trim()),
        };
        let is_secure = match scheme.as_deref() {
            None => None,
            Some("http" | "ws") => Some(false),
            Some("https" | "wss") => Some(true),
            Some(_) => return Err(bad_url("it must start with http:// or https://")),
        };
        let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let (host, port) = split_authority(authority).map_err(bad_url)?;
        if !path.split('/').all(is_plain) {
            return Err(bad_url(
                "its path may hold only letters, digits and - . _ ~",
            ));
        }
        let database = database.trim();
        if !database.starts_with(|first: char| first.is_ascii_alphanumeric()) || !is_plain(database)
        {
            return Err(NetError::BadDatabaseName(database.to_owned()));
        }
        Ok(Self {
            is_secure: is_secure.unwrap_or(!is_loopback(host)),
            host: host.to_lowercase(),
            port,
            path: path.trim_end_matches('/').to_owned(),
            database: database.to_lowercase(),
        })
    }
}

fn split_authority(authority: &str) -> Result<(&str, Option<u16>), &'static str> {
    let (host, port) = match authority.rsplit_once(':') {
        Some((host, port)) if !authority.ends_with(']') => (host, Some(port)),
        _ => (authority, None),
    };
    let bracketed = host
        .strip_prefix('[')
        .and_then(|host| host.strip_suffix(']'));
    let is_ipv6 = bracketed.is_some_and(|host| host.parse::<Ipv6Addr>().is_ok());
    if host.is_empty() || !(is_ipv6 || is_plain(host)) {
        return Err("it needs a host's name or address");
    }
    match port.map(str::parse) {
        None => Ok((host, None)),
        Some(Ok(port @ 1..)) => Ok((host, Some(port))),
        Some(_) => Err("its port must be a number from 1 to 65535"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(server: &str) -> Address {
        Address::new(server, "hexfall").unwrap()
    }

    #[test]
    fn urls_are_read_as_people_write_them() {
        assert_eq!(
            address(" 127.0.0.1:4000 ").server(),
            "http://127.0.0.1:4000"
        );
        assert_eq!(
            address("WSS://Game.Test/db/").server(),
            "https://game.test/db"
        );
        assert_eq!(address("http://[::1]:4000").server(), "http://[::1]:4000");
        assert_eq!(address("[::1]").server(), "http://[::1]");
    }

    #[test]
    fn a_bare_name_means_https_unless_it_is_this_machine() {
        for host in [
            "game.test",
            "game.test:3000",
            "192.0.2.1",
            "localhost.test",
            "[2001:db8::1]",
        ] {
            assert_eq!(address(host).server(), format!("https://{host}"));
        }
        for host in ["localhost", "127.0.0.2:3000", "[::1]:3000"] {
            assert_eq!(address(host).server(), format!("http://{host}"));
        }
        assert_eq!(address("http://game.test").server(), "http://game.test");
    }

    #[test]
    fn a_bad_url_is_refused_with_its_fault() {
        for (url, fault) in [
            ("", "it needs a host's name or address"),
            ("http://two words", "it needs a host's name or address"),
            ("ftp://localhost", "it must start with http:// or https://"),
            (
                "localhost:70000",
                "its port must be a number from 1 to 65535",
            ),
            ("localhost:0", "its port must be a number from 1 to 65535"),
            (
                "localhost/?a=b",
                "its path may hold only letters, digits and - . _ ~",
            ),
        ] {
            let error = Address::new(url, "hexfall").unwrap_err().to_string();
            assert_eq!(
                error,
                format!("{url:?} is not a server's URL, such as http://127.0.0.1:3000: {fault}")
            );
        }
    }

    #[test]
    fn a_database_name_cannot_change_the_request() {
        for name in ["", "..", "a/b", "a?b", "a b", "雨"] {
            assert_eq!(
                Address::new("localhost", name),
                Err(NetError::BadDatabaseName(name.to_owned()))
            );
        }
    }

    #[test]
    fn spellings_of_one_server_share_a_key() {
        for server in ["localhost", "http://127.0.0.1:80/", "ws://[::1]"] {
            assert_eq!(address(server).server_key(), "http+localhost+80");
        }
        assert_eq!(
            address("https://localhost/a").server_key(),
            "https+localhost+443+a"
        );
    }
}
