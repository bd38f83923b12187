//! The results of this client's own reducer calls.

use spacetimedb_sdk::{DbContext, Status, Timestamp};

use super::link::{Event, Inbox};
use crate::bindings::{Reducer, ReducerEventContext, RemoteReducers};

/// What came of one call.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reply {
    /// The reducer and its arguments.
    pub reducer: Reducer,
    /// The reducer's refusal, if it refused.
    pub result: Result<(), String>,
    /// When it ran, by the server's clock.
    pub timestamp: Timestamp,
}

/// Has the SDK report the result of every call.
pub(super) fn report_replies(reducers: &RemoteReducers, inbox: &Inbox) {
    let inbox = inbox.clone();
    reducers.on_any_reducer(move |context| report_own(context, &inbox));
}

/// The callbacks may also fire for other clients' calls.
fn report_own(context: &ReducerEventContext, inbox: &Inbox) {
    let event = &context.event;
    let is_own = Some(event.caller_identity) == context.try_identity()
        && event.caller_connection_id == context.try_connection_id();
    if is_own {
        let result = match &event.status {
            Status::Committed => Ok(()),
            Status::Failed(refusal) => Err(refusal.to_string()),
            Status::OutOfEnergy => Err("the database has run out of energy".to_owned()),
        };
        inbox.push(Event::Replied(Reply {
            reducer: event.reducer.clone(),
            result,
            timestamp: event.timestamp,
        }));
    }
}
