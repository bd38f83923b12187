//! The other databases of a game, for what an admin does to a player who may be in any.

use anyhow::{Result, bail};
use hexfall_wire::Row;

use crate::net::{Address, Connection};

/// Where an admin's token may go. It may be an owner's, and a database can name any host as a link.
#[derive(Clone, Copy)]
pub(super) enum Trust<'a> {
    Nowhere,
    ToHostOf(&'a Address),
    ToAll,
}

/// A connection to each database that this one is linked with. Those that do not answer come second, in words.
pub(super) fn others(
    connection: &mut Connection,
    trust: Trust,
) -> Result<(Vec<Connection>, Vec<String>)> {
    let (mut reached, mut missed) = (Vec::new(), Vec::new());
    for row in connection.lobby()? {
        let Row::Cluster(mut cluster) = row else {
            continue;
        };
        let own = usize::from(cluster.own);
        for (_, member) in (cluster.members.drain(..).enumerate()).filter(|it| it.0 != own) {
            let address = Address::new(&member.server, &member.database)?;
            let token = match trust {
                Trust::Nowhere => None,
                Trust::ToHostOf(first) if first.server_key() != address.server_key() => bail!(
                    "this game is also in {address}, on another host; --trust-links lets the token go there"
                ),
                _ => Some(connection.token()),
            };
            match Connection::open(&address, token) {
                Ok(other) => reached.push(other),
                Err(_) => missed.push(address.to_string()),
            }
        }
    }
    Ok((reached, missed))
}
