//! The other databases of a game, for what an admin does to a player who may be in any.

use anyhow::Result;
use hexfall_wire::Row;

use crate::net::{Address, Connection};

/// A connection to each database that this one is linked with. Those that do not answer come second, in words.
pub(super) fn others(
    connection: &mut Connection,
    with_token: bool,
) -> Result<(Vec<Connection>, Vec<String>)> {
    let (mut reached, mut missed) = (Vec::new(), Vec::new());
    for row in connection.lobby()? {
        let Row::Cluster(mut cluster) = row else {
            continue;
        };
        let own = usize::from(cluster.own);
        for (_, member) in (cluster.members.drain(..).enumerate()).filter(|it| it.0 != own) {
            let address = Address::new(&member.server, &member.database)?;
            match Connection::open(&address, with_token.then_some(connection.token())) {
                Ok(other) => reached.push(other),
                Err(_) => missed.push(address.to_string()),
            }
        }
    }
    Ok((reached, missed))
}
