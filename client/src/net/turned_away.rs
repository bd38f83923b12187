//! Why a game's `on_connect` has refused a client. A host closes the socket without a word, but
//! gives the reason to a call over HTTP.

use std::sync::Arc;
use std::time::Duration;

use ureq::native_tls::TlsConnector;

use super::{Address, NetError};

const TIMEOUT: Duration = Duration::from_secs(10);
const FORBIDDEN: u16 = 403;

pub(super) fn why(address: &Address, token: Option<&str>) -> NetError {
    reason(address, token).map_or(NetError::Disconnected, NetError::TurnedAway)
}

fn reason(address: &Address, token: Option<&str>) -> Option<String> {
    let agent = ureq::builder().tls_connector(Arc::new(TlsConnector::new().ok()?));
    let url = format!(
        "{}/v1/database/{}/call/call_world",
        address.server(),
        address.database()
    );
    let mut request = agent
        .timeout(TIMEOUT)
        .redirects(0)
        .build()
        .post(&url)
        .set("Content-Type", "application/json");
    if let Some(token) = token {
        request = request.set("Authorization", &format!("Bearer {token}"));
    }
    // No bytes are no call, so this does nothing if it is let in.
    match request.send_string("[[]]") {
        Err(ureq::Error::Status(FORBIDDEN, response)) => response.into_string().ok(),
        _ => None,
    }
}
