//! Telling players apart. Whoever takes a name first holds it, and all whose names look like it are
//! shown with their id.

use super::Sim;
use crate::text::{name_key, tidy};
use crate::{Player, Result, Store, require_printable};

const MAX_NAME_CHARS: usize = 24;

/// An id is so many of an identity's last digits, as `hexfall admin` has it.
const ID_DIGITS: usize = 8;

/// What a muted player is called who had no name to keep.
const UNNAMED: &str = "Player";

impl<S: Store> Sim<'_, S> {
    /// What others are shown that `player` is called.
    pub fn shown_name(&self, player: &Player<S::Id>) -> String {
        if self.store.holds_name(player.id) {
            return player.name.clone();
        }
        let id = Vec::from_iter(player.id.to_string().chars());
        let id = String::from_iter(&id[id.len().saturating_sub(ID_DIGITS)..]);
        format!("{} #{id}", player.name)
    }

    /// Has `id` hold `name`, unless somebody else holds one like it.
    pub fn claim_name(&self, id: S::Id, name: &str) {
        let key = name_key(name);
        // It could pass for another's name and id.
        (self.store).hold_name(id, Some(&*key).filter(|key| !key.contains('#')));
    }

    /// The name that `id` gets, who asks for `wanted` and had `old`. A new name is a way to talk,
    /// so one who is muted keeps theirs.
    pub(super) fn take_name(&self, id: S::Id, wanted: &str, old: Option<&str>) -> Result<String> {
        require_printable("a name", wanted, MAX_NAME_CHARS)?;
        let name = match self.store.is_muted(id) {
            true => old.unwrap_or(UNNAMED).to_owned(),
            false => tidy(wanted),
        };
        self.claim_name(id, &name);
        Ok(name)
    }
}
