//! Every reducer in the schema, called by everybody with the worst arguments of each type.

use std::collections::BTreeSet;

use hexfall_e2e::{Bound, Caller, Database};
use hexfall_hex::VoxelCoordinates;
use hexfall_sim::Steering;
use hexfall_sim::{Command, Pose};
use hexfall_wire::{Call, Crossing, Request, Walk};
use hexfall_world::{Input, Stance};
use serde_json::{Value, json};

use super::garden::{self, BOULDER, BRISK, TREE};
use super::tables::{self, assert_no_panic, assert_same, snapshot};

/// What the host says when a call never reached the module's own checks, or crashed it.
const NOT_A_REFUSAL: [&str; 3] = [
    "fatal error",
    "invalid arguments",
    "no answer from the host",
];

/// The host of a 2.x build hides a scheduled reducer from strangers, and otherwise the module refuses.
fn is_for_the_schedule(refusal: &str) -> bool {
    refusal.starts_with("only the module's own schedule") || refusal == "No such procedure"
}

/// Arguments with which each reducer would work, for the right caller.
fn sound_calls(db: &Database, player: &Caller) -> Vec<(&'static str, Value)> {
    let start = db.start_of(0);
    let (x, y, z) = (start.x, start.y, start.z);
    let someone = player.identity();
    let request = Request::Command(Command::ReturnToStart);
    let timer = json!([[1, { "Time": [0] }]]);
    vec![
        ("ban", json!([db.stranger().identity(), "griefing"])),
        ("unban", json!([someone])),
        ("relight_region", json!([1, 0, 0, 0, 0])),
        ("report_world_history", json!([0, x, y, z, 3])),
        ("reset_region", json!([1, 0, 0, 0, 0])),
        ("remove_world_node", json!([garden::nearest(db, TREE).id])),
        ("end_world_connection", json!([someone, [1]])),
        ("return_to_start", json!([])),
        ("set_dimension_open", json!([1, true])),
        ("list_world", json!([1, "The isle", true])),
        ("link_databases", json!([vec![1_u8; 32], [3_u8, 0, 0]])),
        ("set_world_hour", json!([0, 12])),
        ("transfer_ownership", json!([someone])),
        ("undo_edits", json!([someone, 60])),
        (
            "call_world",
            json!([Call {
                serial: 1,
                walk: None,
                request
            }
            .to_bytes()]),
        ),
        ("craft", json!(["torch"])),
        ("dig", json!([x + 1, y - 1, z])),
        ("enter_dimension", json!([1])),
        ("fill_blocks", json!([0, x, y, z, x, y, z, "glass"])),
        ("generate_dimension", json!([2, "flat", 1, 1, 1])),
        ("generate_world", json!([1, 1, 1])),
        ("get_chunk_data", json!([0, 0])),
        ("give_item", json!([someone, "wood", 1])),
        ("grant_admin", json!([db.stranger().identity()])),
        (
            "harvest_resource",
            json!([garden::nearest(db, BOULDER).id, 1]),
        ),
        ("move_to", json!([x + 1, y, z])),
        ("place_block", json!([x - 1, y, z, "torch"])),
        ("request_chunks", json!([[1]])),
        ("revoke_admin", json!([someone])),
        ("run_jobs", timer.clone()),
        ("run_watchdog", timer.clone()),
        ("run_world_tick", timer),
        (
            "run_world_command",
            json!([db.owner().identity(), 0, { "none": [] }]),
        ),
        ("mute", json!([someone])),
        ("unmute", json!([someone])),
        ("say_in_chat", json!(["hello"])),
        ("start_work", json!([{ "Block": [x + 1, y - 1, z] }])),
        ("use_target", json!([{ "Block": [x + 1, y - 1, z] }])),
        ("set_definition", json!(["mine", "extends = 'flat'"])),
        ("put_file", json!(["0".repeat(32), 1, 0, "00"])),
        ("set_pose", json!([0.1, 0.1, 1.0, 0.0])),
        ("teleport", json!([someone, 0, x, y, z])),
        ("update_definition", json!([0, garden::definition(BRISK)])),
        ("join", json!(["Ann"])),
        ("delete_world", json!([2])),
    ]
}

/// The type of each parameter of each reducer that a client can name.
fn parameter_types(db: &Database) -> Vec<(String, Vec<Value>)> {
    let schema = tables::schema(db);
    let reducers = schema["reducers"].as_array().unwrap().iter();
    let callable = reducers.filter(|reducer| reducer["lifecycle"].get("some").is_none());
    let types = |reducer: &Value| {
        let parameters = reducer["params"]["elements"].as_array().unwrap().iter();
        let types = parameters.map(|parameter| parameter["algebraic_type"].clone());
        (
            reducer["name"].as_str().unwrap().to_owned(),
            types.collect(),
        )
    };
    callable.map(types).collect()
}

fn extremes_of(parameter_type: &Value, sound: &Value) -> Value {
    let kind = parameter_type.as_object().unwrap().keys().next().unwrap();
    match kind.as_str() {
        "Bool" => json!([false, true]),
        "I32" => json!([i32::MIN, i32::MIN + 1, -1, 0, 8191, i32::MAX - 1, i32::MAX]),
        "U32" => json!([0, 257, 999, 1000, 1_u32 << 31, u32::MAX]),
        "U64" => json!([0, 1_u64 << 48, 1_u64 << 53, u64::MAX]),
        // JSON has no infinity, but a number too large for an f32 becomes one.
        "F32" => json!([f32::MIN, -1e-45, f32::MAX, 1e300, -1e300]),
        "String" => json!([
            "",
            " ",
            "\0",
            "'; --",
            "🌧".repeat(24),
            "[".repeat(5000),
            "é".repeat(600_000)
        ]),
        "Array" if parameter_type["Array"].get("U8").is_some() => extreme_bytes(),
        "Array" => json!([
            [],
            [i64::MIN],
            [-1],
            [1_000_000_000],
            [i64::MAX],
            vec![2; 81],
            vec![1; 50_000]
        ]),
        // A connection's id, and an identity.
        "Product" if sound[0].is_number() => json!([[0], [u64::MAX]]),
        "Product" => json!([["0x0"], [format!("0x{}", "f".repeat(64))]]),
        "Ref" if sound.get("Block").is_some() => json!([
            { "Block": [i32::MIN, i32::MIN, i32::MIN] },
            { "Block": [i32::MAX, i32::MAX, i32::MAX] },
            { "Block": [sound["Block"][0], i32::MAX, sound["Block"][2]] },
            { "Node": 0 },
            { "Node": u64::MAX },
            { "Entity": 0 },
            { "Entity": u64::MAX }
        ]),
        "Sum" => json!([{ "some": "" }, { "some": "é".repeat(600_000) }]),
        // A timer's row.
        "Ref" => json!([[u64::MAX, { "Time": [i64::MAX] }], [0, { "Interval": [i64::MIN] }]]),
        other => panic!("no extremes are listed for {other}"),
    }
}

/// What no session sends, and what a rude one might.
fn extreme_bytes() -> Value {
    let far = VoxelCoordinates::new(i32::MIN, i32::MAX, i32::MIN);
    let pose = Pose {
        yaw: f32::NAN,
        offset_x: f32::INFINITY,
        ..Pose::default()
    };
    let commands = [
        Command::Move(far),
        Command::Dig(far),
        Command::SetPose(pose),
        Command::Own,
    ];
    let walk = |ticks, look| {
        let (way, keys, first) = ([i8::MIN; 2], u8::MAX, u32::MAX);
        let runs = vec![(Input { way, keys }, ticks); 2];
        Some(Walk::new(
            Steering { first, runs, look },
            Stance::at(far),
            u16::MAX,
        ))
    };
    let walks = [
        walk(9, [f32::MAX; 2]),
        walk(9, [f32::NAN; 2]),
        walk(u8::MAX, [0.0; 2]),
    ];
    let crossings = [
        Crossing::Depart,
        Crossing::Show(vec![3; 40]),
        Crossing::Arrive,
        Crossing::TurnBack,
        Crossing::Offer("\0".repeat(9000)),
        Crossing::Adopt(u8::MAX, "0".repeat(32)),
    ];
    let requests = commands
        .map(Request::Command)
        .into_iter()
        .chain([Request::Chunks(vec![i64::MIN; 999])])
        .chain(crossings.map(Request::Cross));
    let requests =
        (requests.map(|request| (None, request))).chain(walks.map(|walk| (walk, Request::Walk)));
    let calls = requests.map(|(walk, request)| {
        Call {
            serial: u32::MAX,
            walk,
            request,
        }
        .to_bytes()
    });
    let noise = [
        vec![],
        vec![3],
        vec![3, 0, 1, 255, 255, 255, 255, 15],
        vec![255; 20],
        vec![3; 50_000],
    ];
    json!(Vec::from_iter(noise.into_iter().chain(calls)))
}

/// The sound call with each argument in turn made extreme, and then with all of them at once.
fn extreme_calls(sound: &Value, types: &[Value]) -> Vec<Value> {
    let extremes: Vec<Vec<Value>> = (types.iter().enumerate())
        .map(|(place, kind)| serde_json::from_value(extremes_of(kind, &sound[place])).unwrap())
        .collect();
    let mut calls = Vec::new();
    for (place, values) in extremes.iter().enumerate() {
        for value in values {
            calls.push(sound.clone());
            calls.last_mut().unwrap()[place] = value.clone();
        }
    }
    calls.push(extremes.iter().map(|values| values[0].clone()).collect());
    calls.push(
        extremes
            .iter()
            .map(|values| values[values.len() - 2].clone())
            .collect(),
    );
    calls
}

#[test]
fn a_stranger_may_only_join_and_ask_for_chunks() {
    let db = garden::open();
    let calls = sound_calls(&db, &db.join("Ann"));
    let listed: BTreeSet<String> = calls.iter().map(|call| call.0.to_owned()).collect();
    let in_schema = parameter_types(&db).into_iter().map(|reducer| reducer.0);
    assert_eq!(listed, in_schema.collect());

    let before = snapshot(&db);
    let stranger = db.stranger();
    for (reducer, args) in calls {
        let cause = match reducer {
            "join" | "get_chunk_data" | "request_chunks" => continue,
            "run_jobs"
            | "run_watchdog"
            | "run_world_tick"
            | "run_world_command"
            | "end_world_connection" => {
                db.owner().refused(reducer, args.clone(), "own schedule");
                assert!(is_for_the_schedule(&stranger.refusal(reducer, args)));
                continue;
            }
            "grant_admin" | "revoke_admin" | "transfer_ownership" | "link_databases" => {
                "only the owner may call"
            }
            "craft" | "dig" | "enter_dimension" | "harvest_resource" | "move_to"
            | "place_block" | "return_to_start" | "set_pose" | "say_in_chat" | "start_work"
            | "use_target" => "call join first",
            "call_world" => "you are not in a world yet",
            _ => "only the owner or an admin",
        };
        stranger.refused(reducer, args, cause);
    }
    for reducer in ["init", "client_connected", "client_disconnected"] {
        stranger.refusal(reducer, json!([]));
    }
    assert_same(&snapshot(&db), &before);

    stranger.must("get_chunk_data", json!([0, 0]));
    stranger.must("request_chunks", json!([[1]]));
    stranger.must("join", json!(["Bob"]));
}

#[test]
fn a_banned_player_may_call_nothing_until_the_ban_is_lifted() {
    let db = garden::open();
    let ann = db.join("Ann");
    db.owner().must("ban", json!([ann.identity(), "griefing"]));
    db.republish();
    let before = snapshot(&db);
    for (reducer, args) in sound_calls(&db, &ann) {
        let reason = ann.refusal(reducer, args);
        assert!(
            reason == "you are banned: griefing"
                || reason.starts_with("only the owner")
                || is_for_the_schedule(&reason),
            "{reducer}: {reason}"
        );
    }
    assert_same(&snapshot(&db), &before);
    db.owner().must("unban", json!([ann.identity()]));
    ann.must("join", json!(["Ann"]));
}

#[test]
fn extreme_arguments_get_a_short_clear_refusal_or_a_result() {
    let db = garden::open();
    db.generate(1, "flat", 1, 1, 1);
    let (stranger, ann) = (db.stranger(), db.join("Ann"));
    db.owner().must("join", json!(["Owner"]));
    let types = parameter_types(&db);

    for (reducer, sound) in sound_calls(&db, &ann) {
        let types = &types.iter().find(|known| known.0 == reducer).unwrap().1;
        for args in extreme_calls(&sound, types) {
            for caller in [&stranger, &ann, db.owner()] {
                let Err(reason) = caller.call(reducer, args.clone()) else {
                    continue;
                };
                let is_clear = (10..600).contains(&reason.len())
                    && !reason.contains(['\0', '\u{1b}'])
                    && !NOT_A_REFUSAL.iter().any(|text| reason.contains(text));
                assert!(
                    is_clear,
                    "{reducer} {:.200}: {reason:.700}",
                    args.to_string()
                );
            }
        }
    }
    hexfall_e2e::wait_until("the jobs to end", || db.count("world_job") == 0);
    assert_no_panic(&db);
    for player in db
        .owner()
        .rows::<hexfall::bindings::Player>("SELECT * FROM player")
    {
        let pose = [player.offset_x, player.offset_z, player.yaw, player.pitch];
        assert!(pose.iter().all(|value| value.abs() < 7.0), "{player:?}");
        assert!((-120..=137).contains(&player.y), "{player:?}");
    }
}
