//! Panels, notes and outlines for one player, and the labels of entities.

use super::Sim;
use super::gate::Actor;
use super::inventory::require_item_name;
use super::talk::require_meter;
use crate::{
    Label, MAX_LINE_CHARS, Meter, Outline, Panel, PanelPart, Press, Refusal, Result, Screen, Store,
    Use, require_printable,
};

/// The most that a player may write in one field of a panel.
pub const MAX_FIELD_CHARS: usize = 120;

const MAX_PARTS: u32 = 128;
const MAX_FIELDS: u32 = 8;
const MAX_LABEL_CHARS: usize = 48;
const MAX_NOTES: u32 = 8;
const MAX_NOTE_CHARS: usize = 80;
const MAX_OUTLINES: u32 = 16;

impl<S: Store> Sim<'_, S> {
    /// Shows a player a panel, in place of any panel or window that they have open.
    pub fn show_panel(&self, id: S::Id, mut panel: Panel) -> Result {
        require_sound(&panel)?;
        let world = self.world(self.player(id)?.dimension)?;
        let found = panel.beside.map(|target| self.find(id, &world, target));
        panel.place = (found.transpose()?).map(|Use { dimension, at, .. }| (dimension, at));
        self.change_screen(id, |screen| screen.panel = Some(panel))
    }

    /// Closes any panel or window that a player has open.
    pub fn close_panel(&self, id: S::Id) -> Result {
        self.change_screen(id, |screen| screen.panel = None)
    }

    /// Replaces the lines that stay on a player's screen.
    pub fn set_notes(&self, id: S::Id, notes: &[&str]) -> Result {
        Refusal::unless_at_most("a player's notes", notes.len() as u32, MAX_NOTES)?;
        (notes.iter()).try_for_each(|note| require_printable("a note", note, MAX_NOTE_CHARS))?;
        self.change_screen(id, |screen| {
            screen.notes = notes.iter().map(|&it| it.to_owned()).collect();
        })
    }

    /// Replaces the regions that are outlined for a player.
    pub fn set_outlines(&self, id: S::Id, outlines: Vec<Outline>) -> Result {
        Refusal::unless_at_most("a player's outlines", outlines.len() as u32, MAX_OUTLINES)?;
        self.change_screen(id, |screen| screen.outlines = outlines)
    }

    /// Gives an entity a name of its own, or takes that away.
    pub fn set_entity_name(&self, id: u64, name: Option<&str>) -> Result {
        name.map_or(Ok(()), |name| {
            require_printable("an entity's name", name, MAX_LABEL_CHARS)
        })?;
        self.change_label(id, |label| label.name = name.map(str::to_owned))
    }

    /// Gives an entity a bar, or takes that away.
    pub fn set_entity_meter(&self, id: u64, meter: Option<Meter>) -> Result {
        meter.as_ref().map_or(Ok(()), require_meter)?;
        self.change_label(id, |label| label.meter = meter)
    }

    fn change_label(&self, id: u64, change: impl FnOnce(&mut Label)) -> Result {
        let (entity, mut label) = (self.entity(id)?, self.store.label(id));
        change(&mut label);
        self.store.put_label(&entity, label);
        Ok(())
    }

    /// It writes nothing if nothing changes, so a game may call it in every tick.
    pub(super) fn change_screen(&self, id: S::Id, change: impl FnOnce(&mut Screen)) -> Result {
        let old = self.store.screen(self.player(id)?.id);
        let mut new = old.clone();
        change(&mut new);
        if new != old {
            self.store.put_screen(id, new);
        }
        Ok(())
    }

    /// The player may not have seen yet that the game has opened another.
    pub(super) fn close(&self, id: S::Id, name: &str) -> Result {
        self.change_screen(id, |screen| {
            drop(screen.panel.take_if(|panel| panel.name == name));
        })
    }

    pub(super) fn press(
        &self,
        actor: &Actor<S::Id>,
        (name, button): (&str, &str),
        fields: Vec<(String, String)>,
    ) -> Result {
        let open = self.store.screen(actor.id).panel;
        let mut panel = open.filter(|it| it.name == name).ok_or(Refusal::NotOpen)?;
        let is_it =
            |part: &PanelPart| matches!(part, PanelPart::Button { name, .. } if name == button);
        if !panel.parts.iter().any(is_it) {
            return Err(Refusal::NotOpen);
        }
        if let Some((target, (dimension, _))) = panel.beside.zip(panel.place) {
            let world = self.world(dimension)?;
            self.reach_for(actor, &world, target, crate::Dimension::rules(&world).reach)?;
        }
        Refusal::unless_at_most("a panel's fields", fields.len() as u32, MAX_FIELDS)?;
        for (wanted, text) in fields {
            require_field(&text)?;
            let value = panel.parts.iter_mut().find_map(|part| match part {
                PanelPart::Field { name, value, .. } if *name == wanted => Some(value),
                _ => None,
            });
            *value.ok_or(Refusal::NotOpen)? = crate::text::tidy(&text);
        }
        let (by, panel) = (actor.id, &panel);
        self.hooks.on_press(self, &Press { by, panel, button })
    }
}

fn require_field(text: &str) -> Result {
    match text.trim().is_empty() && text.len() <= MAX_FIELD_CHARS {
        true => Ok(()),
        false => require_printable("a field's text", text, MAX_FIELD_CHARS),
    }
}

fn require_sound(panel: &Panel) -> Result {
    let short = |what, text| require_printable(what, text, MAX_LABEL_CHARS);
    short("a panel's name", &panel.name)?;
    short("a panel's title", &panel.title)?;
    Refusal::unless_at_most("a panel's parts", panel.parts.len() as u32, MAX_PARTS)?;
    let (mut fields, mut names) = (0, std::collections::BTreeSet::new());
    for part in &panel.parts {
        if let PanelPart::Button { name, .. } | PanelPart::Field { name, .. } = part
            && !names.insert(name)
        {
            return Err(Refusal::DuplicatePart(name.clone()));
        }
        match part {
            PanelPart::Text(text) => require_printable("a panel's text", text, MAX_LINE_CHARS)?,
            PanelPart::Item { item, .. } => require_item_name(item)?,
            PanelPart::Button { name, label } => {
                short("a button's name", name).and(short("a button's label", label))?;
            }
            PanelPart::Field { name, label, value } => {
                short("a field's name", name).and(short("a field's label", label))?;
                require_field(value)?;
                fields += 1;
            }
        }
    }
    Refusal::unless_at_most("a panel's fields", fields, MAX_FIELDS)
}
