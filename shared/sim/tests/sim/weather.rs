use hexfall_worldgen::Definition;

use crate::garden::Garden;
use hexfall_sim::Store;

#[test]
fn a_world_starts_at_nine_and_its_weather_changes_on_time_within_its_rules() {
    let mut garden = Garden::with(&[]);
    let mut last = garden.store.weather(0).unwrap();
    assert_eq!(
        (last.day.hour(garden.now.0), last.rain, last.wind),
        (9.0, 0.4, [0.2, 0.0])
    );
    let mut calm = 0;
    for _ in 0..100 {
        garden.wait(29.0);
        assert_eq!(garden.store.weather(0), Some(last));
        garden.wait(1.0);
        let next = garden.store.weather(0).unwrap();
        assert!(next.wind != last.wind && next.day == last.day);
        assert!((0.1..=0.4).contains(&next.rain) && (0.2..=0.9).contains(&next.wind[0]));
        assert!(next.wind[1].abs() <= next.wind[0] / 2.0);
        (last, calm) = (next, calm + u32::from(next.rain == 0.1));
    }
    assert!((35..65).contains(&calm), "{calm}");
}

#[test]
fn the_hour_carries_on_when_the_day_gets_another_length() {
    let mut garden = Garden::with(&[]);
    garden.wait(150.0);
    let short = Definition::from_toml("extends = 'flat'\nrules.day_seconds = 24").unwrap();
    let weather = garden
        .store
        .weather(0)
        .unwrap()
        .under(&short.rules().into(), garden.now);
    assert_eq!(
        [0, 1_000_000].map(|later| weather.day.hour(garden.now.0 + later)),
        [12.0, 13.0]
    );
}
