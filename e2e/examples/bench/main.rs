//! The benchmarks behind `scripts/bench`. `docs/performance.md` has their results and the main
//! methods, and each group's file opens with its own.

#[rustfmt::skip]
#[allow(clippy::all, clippy::pedantic, clippy::restriction, irrefutable_let_patterns)]
mod bare_bindings;
mod client_process;
mod clients;
mod crowd;
mod disk;
mod edits;
mod entities;
mod generation;
mod harvests;
mod jobs;
mod luanti;
mod native;
mod on_demand;
mod report;
mod shares;
mod stalls;
mod strangers;
mod timing;
mod verbs;
mod view;
mod web;
mod worlds;

use anyhow::{Result, ensure};

use client_process::Role;
use luanti::Luanti;

/// A group's name, and what measures it and prints its rows.
type Group = (&'static str, fn(&mut Luanti) -> Result<()>);

const GROUPS: [Group; 18] = [
    ("native", native::run),
    ("view", |_| view::run()),
    ("generation", generation::run),
    ("jobs", |_| jobs::run()),
    ("stalls", |_| stalls::run()),
    ("shares", |_| shares::run()),
    ("harvests", |_| harvests::run()),
    ("strangers", |_| strangers::run()),
    ("disk", |_| disk::run()),
    ("edits", |_| edits::run()),
    ("entities", |_| entities::run()),
    ("verbs", |_| verbs::run()),
    ("worlds", |_| on_demand::run()),
    ("web", |_| web::run()),
    ("spread", |_| crowd::spread()),
    ("crowd", |_| crowd::together()),
    ("linked", |_| crowd::linked()),
    ("bare", |_| crowd::on_a_bare_module()),
];

fn main() -> Result<()> {
    if let Some(role) = Role::of_this_process() {
        return clients::play(&role);
    }

    let asked: Vec<String> = std::env::args().skip(1).collect();
    let names = GROUPS.map(|(name, _)| name);
    for name in &asked {
        let is_known = names.contains(&name.as_str());
        ensure!(
            is_known,
            "there is no group {name:?}: pick from {}",
            names.join(", ")
        );
    }

    report::heading();
    let mut luanti = Luanti::default();
    for (name, run) in GROUPS {
        if asked.is_empty() || asked.iter().any(|asked| asked == name) {
            run(&mut luanti)?;
        }
    }
    Ok(())
}
