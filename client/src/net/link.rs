//! Runs one SDK connection on a thread of its own, and reports what happens on it.
//!
//! Everything that one message from the server causes is reported together, so whoever reads the
//! reports never sees half of a transaction.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use spacetimedb_sdk::{Compression, DbContext};

use super::event::{Event, Inbox};
use super::shield::shielded;
use super::{Address, NetError, callbacks};
use crate::bindings::DbConnection;

/// Starts to connect. The first report holds `Opened` or `Failed`, and the last holds `Failed`.
pub(super) fn start(
    address: Address,
    token: Option<String>,
    compression: Compression,
    inbox: Inbox,
) -> Receiver<Vec<Event>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let error = shielded(|| run(&address, token, compression, &inbox, &sender));
        inbox.push(Event::Failed(error.unwrap_or(NetError::Disconnected)));
        // Whoever asked may have lost interest.
        let _ = sender.send(inbox.take());
    });
    receiver
}

/// Connects, handles messages until the end, and returns the reason for it.
fn run(
    address: &Address,
    token: Option<String>,
    compression: Compression,
    inbox: &Inbox,
    reports: &Sender<Vec<Event>>,
) -> NetError {
    let (welcome, welcomed) = mpsc::channel();
    let builder = DbConnection::builder()
        .with_uri(address.server())
        .with_module_name(address.database())
        .with_token(token)
        // Other callers' transactions come as their rows alone.
        .with_light_mode(true)
        .with_compression(compression)
        .on_connect(move |_, identity, token| drop(welcome.send((identity, token.to_owned()))));
    let sdk = match builder.build() {
        Ok(sdk) => Arc::new(sdk),
        Err(error) => return NetError::from_handshake(address, &error.to_string()),
    };
    callbacks::report_rows(&sdk.db, inbox);
    callbacks::report_replies(&sdk.reducers, inbox);

    loop {
        match sdk.advance_one_message_blocking() {
            Ok(()) => {}
            Err(spacetimedb_sdk::Error::Disconnected) => return NetError::Disconnected,
            Err(error) => return NetError::Incompatible(error.to_string()),
        }
        if let Ok((identity, token)) = welcomed.try_recv() {
            inbox.push(Event::Opened(Arc::clone(&sdk), identity, token));
        }
        // An empty report still wakes a reader that waits on a table in the SDK's cache.
        if reports.send(inbox.take()).is_err() {
            // The next turns send the goodbye, and end when the server answers it.
            let _ = sdk.disconnect();
        }
    }
}
