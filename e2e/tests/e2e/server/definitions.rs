//! Stored definitions, changes to a live world's, and the weather that they rule.

use hexfall::bindings::{Weather, WorldDefinition, WorldGenParams};
use hexfall_e2e::{Bound, Database, wait_for};
use hexfall_world::DayCycle;
use hexfall_worldgen::Definition;
use serde_json::json;

use super::garden::{self, BOULDER, BRISK, beside, block_at};
use super::tables::{self, assert_same, snapshot};

fn params(db: &Database) -> WorldGenParams {
    db.owner().rows("SELECT * FROM world_gen_params").remove(0)
}

fn weather(db: &Database) -> Weather {
    db.owner().rows("SELECT * FROM weather").remove(0)
}

/// The hour at which the weather last changed.
fn hour(weather: &Weather) -> f32 {
    let day = DayCycle {
        midnight: weather.day_started_at.to_micros_since_unix_epoch(),
        day_seconds: weather.day_seconds,
    };
    day.hour(weather.changed_at.to_micros_since_unix_epoch())
}

#[test]
fn a_world_keeps_its_own_resolved_copy_of_a_stored_definition() {
    let db = Database::start();
    let toml = "\u{feff}extends = 'flat'\r\nrules.reach = 9\r\n";
    db.define("Мой Мир", toml);
    db.generate(0, "мой мир", 5, 2, 1);
    db.define("мой мир", "extends = 'default'");

    let text: WorldDefinition = db
        .stranger()
        .rows("SELECT * FROM world_definition")
        .remove(0);
    assert_eq!(text.name, "мой мир");
    assert_eq!(text.toml, Definition::from_toml(toml).unwrap().to_toml());
    let params = params(&db);
    assert_eq!(
        (params.seed, params.width_chunks, params.height_chunks),
        (5, 2, 1)
    );
    assert_eq!(
        (
            params.revision,
            params.generator_version,
            params.rules.reach
        ),
        (1, 1, 9)
    );
}

#[test]
fn the_server_refuses_a_definition_in_the_loaders_own_words() {
    let db = Database::start();
    let oversized = format!("# {}", "x".repeat(1 << 20));
    for toml in [
        "extends = 'flat'\nrules.speed = nan",
        "[[biomes]",
        &oversized,
    ] {
        let expected = Definition::from_toml(toml).unwrap_err().to_string();
        assert_eq!(
            db.owner().refusal("set_definition", json!(["mine", toml])),
            expected
        );
    }
}

#[test]
fn a_live_world_takes_new_rules_items_and_blocks_but_no_new_terrain() {
    let db = garden::open();
    let (start, ann) = (db.start_of(0), db.join("Ann"));
    let far = beside(start, 6, 20);
    let before = snapshot(&db);
    let original = garden::definition(BRISK);
    for (toml, key) in [
        (format!("{original}[land]\nsea_level = 3"), "land.sea_level"),
        (
            original.replace("y = [0, 3]", "y = [0, 2]"),
            "resources.tree.shape",
        ),
        (
            format!("{original}[[blocks]]\nname = 'torch'\nlight = 9"),
            "blocks.torch.light",
        ),
    ] {
        db.owner()
            .refused("update_definition", json!([0, toml]), key);
    }
    assert_same(&snapshot(&db), &before);
    ann.refused("place_block", block_at(far, "torch"), "out of reach");

    let beacon = "[[blocks]]\nid = 900\nname = 'beacon'\nlight = 15\ncost = { granite = 2 }";
    let toml = garden::definition(&format!("{BRISK}\nreach = 32\n{beacon}"));
    let toml = toml.replace("item = \"stone\"", "item = \"granite\"");
    db.redefine(0, &toml);
    let revised = params(&db);
    assert_eq!((revised.revision, revised.rules.reach), (2, 32));
    assert_eq!(revised.block_definitions.last().unwrap().name, "beacon");
    assert_eq!(snapshot(&db)["section_light"], before["section_light"]);

    // The change has to outlast the module's memory.
    db.republish();
    db.teleport(
        &ann,
        beside(tables::origin(&garden::nearest(&db, BOULDER)), 1, 0),
    );
    ann.must(
        "harvest_resource",
        json!([garden::nearest(&db, BOULDER).id, 3]),
    );
    db.teleport(&ann, start);
    ann.must("place_block", block_at(far, "beacon"));
    assert_eq!(ann.items(), "1 granite, 8 torch");
}

#[test]
fn a_world_starts_by_day_in_rain_and_its_weather_changes_within_the_rules() {
    let db = garden::open_with("extends = 'flat'\nrules.day_seconds = 86400", 1);
    let first = weather(&db);
    assert_eq!((hour(&first), first.rain_strength), (9.0, 0.6));

    let toml = "extends = 'flat'\n[rules]\nday_seconds = 600000\n\
                weather = { change_seconds = 1, rain = [0.1, 0.2], wind = [-1, -0.5] }";
    db.redefine(0, toml);
    let _watcher = db.connect(&db.stranger());
    let mut last = weather(&db);
    assert_eq!(last.day_seconds, 600_000);
    assert!((9.0..9.1).contains(&hour(&last)), "{last:?}");
    for _ in 0..2 {
        let next = wait_for("the weather to change", || {
            Some(weather(&db)).filter(|now| *now != last)
        });
        assert!(next.changed_at >= last.next_change_at && next.wind_x != last.wind_x);
        assert!((0.1..=0.2).contains(&next.rain_strength), "{next:?}");
        assert!((-1.0..=-0.5).contains(&next.wind_x), "{next:?}");
        assert_eq!(next.day_started_at, last.day_started_at);
        last = next;
    }
}
