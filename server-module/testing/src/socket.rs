//! An open connection, which is what makes a player online.

use std::net::{Shutdown, TcpStream};

use hexfall_host::Client;
use tungstenite::client::IntoClientRequest;

use crate::needed;

/// It closes when it is dropped.
pub(crate) struct Socket(TcpStream);

impl Socket {
    #[track_caller]
    pub(crate) fn open(client: &Client) -> Self {
        let url = client.database_url().replacen("http", "ws", 1) + "/subscribe";
        let mut request = needed(url.into_client_request());
        for (name, value) in [
            ("Authorization", format!("Bearer {}", client.token())),
            ("Sec-WebSocket-Protocol", "v1.json.spacetimedb".to_owned()),
        ] {
            request.headers_mut().insert(name, needed(value.parse()));
        }
        let host = request.uri().authority().expect("the URL has a host");
        let stream = needed(TcpStream::connect(host.as_str()));
        let (mut socket, _) = needed(tungstenite::client(request, needed(stream.try_clone())));
        // The host's greeting follows `on_connect`.
        let greeting = socket.read().ok().filter(|message| !message.is_close());
        assert!(greeting.is_some(), "the game refuses the connection");
        // Reading answers the host's pings.
        std::thread::spawn(move || while socket.read().is_ok() {});
        Self(stream)
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        // It fails only if the host has gone first.
        let _ = self.0.shutdown(Shutdown::Both);
    }
}
