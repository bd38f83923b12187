//! What a session sends, as a link takes it.

use hexfall_play::{Identity, Outgoing};
use hexfall_wire::Topic;
use serde::{Deserialize, Serialize};

/// An [`Outgoing`], with its topics as keys and as queries.
#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Sending {
    Subscribe {
        id: u32,
        topics: Vec<u64>,
        queries: Vec<String>,
    },
    Unsubscribe {
        id: u32,
    },
    Call {
        #[serde(with = "serde_bytes")]
        data: Vec<u8>,
    },
}

impl Sending {
    pub fn new(message: Outgoing, reader: Identity) -> Self {
        match message {
            Outgoing::Subscribe(id, topics) => Self::Subscribe {
                id,
                topics: topics.iter().map(|topic| topic.key()).collect(),
                queries: topics.iter().map(|topic| topic.query(reader)).collect(),
            },
            Outgoing::Unsubscribe(id) => Self::Unsubscribe { id },
            Outgoing::Call(data) => Self::Call { data },
        }
    }
}

impl From<Sending> for Outgoing {
    fn from(sending: Sending) -> Self {
        match sending {
            Sending::Subscribe { id, topics, .. } => {
                Self::Subscribe(id, topics.into_iter().map(Topic::from_key).collect())
            }
            Sending::Unsubscribe { id } => Self::Unsubscribe(id),
            Sending::Call { data } => Self::Call(data),
        }
    }
}
