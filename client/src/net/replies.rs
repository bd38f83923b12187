//! The results of this client's own reducer calls.

use spacetimedb_sdk::{DbContext, Status, Timestamp};

use super::link::{Event, Inbox};
use crate::bindings::*;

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

/// Has the SDK report the result of every call. It has no callback for all reducers at once, so a
/// reducer that is missing here is never answered.
pub(super) fn report_replies(reducers: &RemoteReducers, inbox: &Inbox) {
    macro_rules! report {
        ($($on_reducer:ident($($argument:tt),*);)*) => {$(
            let own = inbox.clone();
            reducers.$on_reducer(move |context, $($argument),*| report_own(context, &own));
        )*};
    }
    report! {
        on_craft(_);
        on_delete_world(_);
        on_dig(_, _, _);
        on_enter_dimension(_);
        on_fill_blocks(_, _, _, _, _, _, _, _);
        on_generate_dimension(_, _, _, _, _);
        on_generate_world(_, _, _);
        on_get_chunk_data(_, _);
        on_give_item(_, _, _);
        on_grant_admin(_);
        on_harvest_resource(_, _);
        on_join(_);
        on_move_to(_, _, _);
        on_place_block(_, _, _, _);
        on_request_chunks(_);
        on_revoke_admin(_);
        on_set_definition(_, _);
        on_set_pose(_, _, _, _);
        on_teleport(_, _, _, _, _);
        on_update_definition(_, _);
    }
}

/// The callbacks also fire for other clients' calls.
fn report_own(context: &ReducerEventContext, inbox: &Inbox) {
    let event = &context.event;
    let is_own = Some(event.caller_identity) == context.try_identity()
        && event.caller_connection_id == Some(context.connection_id());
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

#[cfg(test)]
mod tests {
    #[test]
    fn every_reducer_that_a_client_may_call_is_answered() {
        let declarations = include_str!("../bindings/mod.rs").lines();
        let reducers = declarations
            .filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix("_reducer;"));
        let is_unanswered =
            |name: &&str| !include_str!("replies.rs").contains(&format!(" on_{name}("));
        let called_by_the_host = [
            "client_connected",
            "client_disconnected",
            "run_jobs",
            "run_watchdog",
        ];
        assert_eq!(
            reducers.filter(is_unanswered).collect::<Vec<_>>(),
            called_by_the_host
        );
    }
}
