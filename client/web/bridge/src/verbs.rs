//! What the player holds and does with it, and what the game shows them.

use hexfall_sim::{MAX_ITEMS, Panel, PanelPart, Verb};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::convert::{Result, read, write};
use crate::session::Session;

/// An item or a block.
#[derive(Serialize)]
struct Thing<'a> {
    name: &'a str,
    label: String,
    color: u32,
    count: u64,
    verb: Option<&'a str>,
    block: Option<&'a hexfall_world::BlockRow>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Dialog<'a> {
    name: &'a str,
    title: &'a str,
    is_container: bool,
    parts: Vec<Part<'a>>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Part<'a> {
    Text {
        text: &'a str,
    },
    Item {
        item: &'a str,
        amount: u64,
    },
    Button {
        name: &'a str,
        label: &'a str,
    },
    Field {
        name: &'a str,
        label: &'a str,
        value: &'a str,
    },
}

impl<'a> From<&'a Panel> for Dialog<'a> {
    fn from(panel: &'a Panel) -> Self {
        let part = |part: &'a PanelPart| {
            Some(match part {
                PanelPart::Text(text) => Part::Text { text },
                PanelPart::Item { item, amount } => Part::Item {
                    item,
                    amount: MAX_ITEMS.min(*amount),
                },
                PanelPart::Button { name, label } => Part::Button { name, label },
                PanelPart::Field { name, label, value } => Part::Field { name, label, value },
                _ => return None,
            })
        };
        Self {
            name: &panel.name,
            title: &panel.title,
            is_container: panel.holder().is_some(),
            parts: panel.parts.iter().filter_map(part).collect(),
        }
    }
}

#[wasm_bindgen]
impl Session {
    pub fn hold(&mut self, name: Option<String>) {
        self.inner.hold(name);
    }

    /// Gives the ticket of its answer, unless it is cooling down.
    pub fn perform(&mut self, verb: JsValue) -> Result<Option<u32>> {
        Ok(self.inner.perform(read(verb)?).map(|ticket| ticket.0))
    }

    /// The name of the player or the entity that an attack would reach.
    pub fn quarry(&self) -> Option<String> {
        Some(
            self.inner
                .state()
                .quarry(self.inner.range(&Verb::Attack))?
                .name,
        )
    }

    pub fn holdable(&self) -> Vec<String> {
        let all = self.inner.state().holdable().into_iter();
        all.map(|(name, _)| name.to_owned()).collect()
    }

    pub fn describe(&self, name: &str) -> Result<JsValue> {
        let state = self.inner.state();
        let block = self
            .world()
            .and_then(|world| world.catalog().placeable().find(|it| it.name == name));
        write(&Thing {
            name,
            label: state.kit.label(name),
            color: state.color_of(name),
            count: match block {
                Some(block) => hexfall_play::times_affordable(&state.items, &block.cost),
                None => state.items.get(name).copied().unwrap_or(0),
            },
            verb: state.kit.item(name).and_then(|item| item.verb.as_deref()),
            block,
        })
    }

    pub fn outlines(&self) -> Result<JsValue> {
        write(&self.inner.state().outline_posts())
    }

    #[wasm_bindgen(js_name = protectedRound)]
    pub fn protected_round(&self, voxel: JsValue, is_building: bool) -> Result<JsValue> {
        write(&self.inner.state().refusal_posts(read(voxel)?, is_building))
    }
}
