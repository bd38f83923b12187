//! Checking a rate limit on a machine of any speed.

use std::time::Instant;

/// Ends the check on a machine so slow that the calls never outrun the rate.
const MOST_CALLS: usize = 400;

/// Makes calls, numbered from 0, until one is refused with a reason that starts with `reason`.
///
/// The first `burst` must get through, and after them only what `per_second` has earned.
#[track_caller]
pub fn assert_limited(
    burst: f64,
    per_second: f64,
    reason: &str,
    mut call: impl FnMut(usize) -> Result<(), String>,
) {
    let began = Instant::now();
    for number in 0..MOST_CALLS {
        let (outcome, made) = (call(number), (number + 1) as f64);
        if let Err(refusal) = outcome {
            assert!(
                made > burst && refusal.starts_with(reason),
                "call {made}: {refusal}"
            );
            return;
        }
        let allowed = burst + per_second * began.elapsed().as_secs_f64();
        assert!(made <= allowed, "{made} calls got through, not {allowed}");
    }
}
