//! Tells the game what a [`Solo`] game's rows say, as a subscription would.

use hexfall_play::{HeardLine, LoadedWorld, Sky, Solo, State};
use hexfall_sim::{Line, Result, Store, Voice};
use hexfall_world::WorldStore;

/// Starts `state` again, in the world that has just been entered.
pub(super) fn open(solo: &Solo, state: &mut State) -> Result {
    let world = solo.store().load(Solo::DIMENSION)?;
    let loaded = LoadedWorld::new(world.shared_catalog(), Solo::DIMENSION, world.size());
    (state.world, state.recipes, state.is_live) = (Some(loaded), solo.store().recipes(), true);
    fill(solo, state);
    Ok(())
}

/// Copies what has changed into `state`.
pub(super) fn fill(solo: &Solo, state: &mut State) {
    let (Some(loaded), Some(feet)) = (&mut state.world, solo.feet()) else {
        return;
    };
    let (interest, store) = (loaded.interest(feet.to_hex()), solo.store());
    loaded.retain(interest);
    let mut due = store.take_changed_chunks();
    due.retain(|&chunk| interest.keeps(chunk));
    let wanted = interest.chunks().into_iter();
    due.extend(wanted.filter(|&chunk| !loaded.memory().contains(chunk)));
    for chunk in due {
        if let Some(data) = solo.chunk(chunk) {
            loaded.insert(chunk, data);
        }
    }
    (state.feet, state.items) = (Some(feet), store.items(Solo::PLAYER));
    let heard = |line: Line<u8>| HeardLine {
        name: match line.voice {
            Voice::From(_, name) => Some(name),
            Voice::To(_) => None,
        },
        text: line.text,
        age: solo
            .now()
            .since(line.sent_at)
            .unwrap_or_default()
            .as_secs_f64(),
    };
    state.lines = store.lines(None).into_iter().map(heard).collect();
    if let Some(weather) = store.weather(Solo::DIMENSION) {
        state.sky = Sky::new(weather, solo.now());
    }
}
