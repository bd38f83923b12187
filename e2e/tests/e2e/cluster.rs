//! One game on several databases, and guests who sign in.

mod accounts;
mod passes;
mod seeded;
mod travelling;

use hexfall_e2e::{Caller, Cluster, Database, Traveller, programs};
use hexfall_play::Event;
use hexfall_sim::Command;
use serde_json::json;

/// The test game gives it 7 gems and a keepsake, once.
const KIT: &str = "Kit";

fn start(hosts: &[usize]) -> Cluster {
    Cluster::start(programs::test_game(), hosts)
}

fn set_fault(db: &Database, hook: &str, is_set: bool) {
    db.owner()
        .sql(&format!("DELETE FROM hook_fault WHERE hook = '{hook}'"));
    if is_set {
        let row = format!("INSERT INTO hook_fault (hook, panics) VALUES ('{hook}', false)");
        db.owner().sql(&row);
    }
}

#[track_caller]
fn set_out(traveller: &mut Traveller, dimension: u32) {
    let outcome = hexfall_e2e::wait_for("the rate", || {
        let ticket = traveller.session.act(Command::EnterDimension(dimension));
        Some(traveller.answer(ticket)).filter(|it| {
            !it.as_ref()
                .is_err_and(|words| words.starts_with("too fast"))
        })
    });
    assert_eq!(outcome, Ok(()));
}

#[track_caller]
fn travel(traveller: &mut Traveller, dimension: u32) {
    set_out(traveller, dimension);
    traveller.until("the arrival", |it| it.dimension() == Some(dimension));
}

/// Sets out for `dimension`, and gives the words with which they are still, or again, where they were.
#[track_caller]
fn be_refused(traveller: &mut Traveller, dimension: u32) -> String {
    let (here, words) = (traveller.dimension(), |it: &Traveller| {
        match it
            .events
            .iter()
            .rfind(|it| matches!(it, Event::StepRefused(_)))
        {
            Some(Event::StepRefused(words)) => Some(words.clone()),
            _ => None,
        }
    });
    traveller.events.clear();
    set_out(traveller, dimension);
    traveller.until("the refusal", |it| {
        words(it).is_some() && it.dimension() == here
    });
    words(traveller).unwrap()
}

/// Asserts that the database `number` alone has their player, with these `items` and so many keepsakes.
#[track_caller]
fn assert_only_in(cluster: &Cluster, who: &Caller, number: usize, items: &str, keepsakes: usize) {
    assert_eq!(cluster.holders(who), [number]);
    let query = format!(
        "SELECT data FROM keepsake WHERE player = {}",
        who.identity()
    );
    for (place, db) in cluster.iter().enumerate() {
        let found = (who.at(db).items(), json!(db.owner().sql(&query)));
        let expected = match place == number {
            true => (
                items.to_owned(),
                json!([{ "data": "07".repeat(keepsakes) }]),
            ),
            false => (String::new(), json!([])),
        };
        assert_eq!(found, expected, "in database {place}");
    }
}
