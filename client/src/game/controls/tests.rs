use KeyEventKind::{Press, Release, Repeat};

use super::*;

const FRAME: f64 = 1.0 / 32.0;
const W: KeyCode = KeyCode::Char('w');

fn send(controls: &mut Controls, code: KeyCode, kind: KeyEventKind) -> Option<Action> {
    controls.handle(&Event::Key(KeyEvent::new_with_kind(
        code,
        KeyModifiers::NONE,
        kind,
    )))
}

/// The forward pace in each of `frames` frames, with `repeating` arriving before each.
fn paces(controls: &mut Controls, frames: usize, repeating: Option<KeyCode>) -> Vec<f64> {
    let frame = |_| {
        repeating.map(|code| send(controls, code, Press));
        controls.advance(FRAME).walk.y
    };
    (0..frames).map(frame).collect()
}

fn with_releases() -> Controls {
    let mut controls = Controls::default();
    send(&mut controls, KeyCode::Enter, Release);
    controls
}

#[test]
fn without_releases_a_held_key_walks_through_the_pause_and_stops_soon_after() {
    let mut controls = Controls::default();
    send(&mut controls, W, Press);
    assert_eq!(paces(&mut controls, 15, None), [FIRST_PRESS_PACE; 15]);
    assert_eq!(paces(&mut controls, 40, Some(W)), [1.0; 40]);
    assert_eq!(
        paces(&mut controls, 6, None),
        [1.0, 1.0, 1.0, 1.0, 0.0, 0.0]
    );
}

#[test]
fn without_releases_steering_does_not_stop_the_walk_but_stepping_back_does() {
    let mut controls = Controls::default();
    paces(&mut controls, 5, Some(W));
    assert_eq!(paces(&mut controls, 64, Some(KeyCode::Left)), [1.0; 64]);
    assert_eq!(
        paces(&mut controls, 1, Some(KeyCode::Char('s'))),
        [-FIRST_PRESS_PACE]
    );
}

#[test]
fn each_press_of_an_arrow_turns_the_same_angle_at_any_frame_rate() {
    for frames in [4, 30, 120] {
        let mut controls = Controls::default();
        for _ in 0..3 {
            send(&mut controls, KeyCode::Right, Press);
        }
        let turned: f64 = (0..frames)
            .map(|_| controls.advance(1.0 / f64::from(frames)).look.x)
            .sum();
        assert!(
            (turned - 18.0).abs() < 1e-6,
            "turned {turned} at {frames} frames a second"
        );
    }
}

#[test]
fn with_releases_a_key_is_held_exactly_until_it_is_let_go() {
    let mut controls = with_releases();
    send(&mut controls, W, Press);
    assert_eq!(paces(&mut controls, 100, None), [1.0; 100]);
    send(&mut controls, W, Release);
    assert_eq!(paces(&mut controls, 2, None), [1.0, 0.0]);
}

#[test]
fn losing_focus_lets_go_of_every_key() {
    let mut controls = with_releases();
    send(&mut controls, W, Press);
    controls.handle(&Event::FocusLost);
    assert_eq!(paces(&mut controls, 1, None), [0.0]);
}

#[test]
fn a_diagonal_is_no_faster() {
    let mut controls = with_releases();
    send(&mut controls, W, Press);
    send(&mut controls, KeyCode::Char('D'), Press);
    let walk = controls.advance(FRAME).walk;
    assert!(walk.abs_diff_eq(DVec2::ONE.normalize(), 1e-12), "{walk}");
}

#[test]
fn g_walks_on_until_the_player_takes_over() {
    let mut controls = Controls::default();
    send(&mut controls, KeyCode::Char('g'), Press);
    assert_eq!(paces(&mut controls, 100, None), [1.0; 100]);
    send(&mut controls, W, Press);
    assert_eq!(paces(&mut controls, 100, None)[99], 0.0);
}

#[test]
fn holding_a_key_digs_again_but_does_not_flicker_the_map() {
    let mut controls = with_releases();
    assert_eq!(
        send(&mut controls, KeyCode::Char('f'), Repeat),
        Some(Action::Dig)
    );
    assert_eq!(send(&mut controls, KeyCode::Char('m'), Repeat), None);
    assert_eq!(send(&mut controls, KeyCode::Char('m'), Release), None);
}

#[test]
fn control_c_quits_and_does_not_craft() {
    let key = KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL);
    assert_eq!(
        Controls::default().handle(&Event::Key(key)),
        Some(Action::Quit)
    );
}
