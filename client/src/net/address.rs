//! Where a database is.

mod parsing;

use std::fmt;
use std::net::IpAddr;

/// A server's URL and the name of a database on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    is_secure: bool,
    host: String,
    port: Option<u16>,
    path: String,
    database: String,
}

impl Address {
    /// The server's URL.
    pub fn server(&self) -> String {
        let port = self.port.map(|port| format!(":{port}")).unwrap_or_default();
        format!("{}://{}{port}{}", self.scheme(), self.host, self.path)
    }

    /// The database's name or identity.
    pub fn database(&self) -> &str {
        &self.database
    }

    /// A file name that is the same however this server is spelled, and that no other has.
    pub(crate) fn server_key(&self) -> String {
        let host = if ["127.0.0.1", "[::1]"].contains(&self.host.as_str()) {
            "localhost"
        } else {
            &self.host
        };
        let port = self.port.unwrap_or(if self.is_secure { 443 } else { 80 });
        format!("{}+{host}+{port}{}", self.scheme(), self.path).replace([':', '/'], "+")
    }

    pub(super) fn is_loopback(&self) -> bool {
        is_loopback(&self.host)
    }

    fn scheme(&self) -> &'static str {
        if self.is_secure { "https" } else { "http" }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} at {}", self.database, self.server())
    }
}

fn is_loopback(host: &str) -> bool {
    let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host.eq_ignore_ascii_case("localhost") || address.is_ok_and(|address| address.is_loopback())
}

/// Whether `text` can stand in a URL, a header or a file name as it is.
pub(super) fn is_plain(text: &str) -> bool {
    text.bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"-._~".contains(&byte))
}
