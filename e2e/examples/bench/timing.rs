//! Clocks and percentiles. Every time is in seconds.

use std::time::Instant;

use anyhow::Result;

pub const MILLISECONDS: f64 = 1e3;
pub const MICROSECONDS: f64 = 1e6;

/// How long `work` takes.
pub fn time<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let started = Instant::now();
    std::hint::black_box(work()?);
    Ok(started.elapsed().as_secs_f64())
}

/// The median of `runs` results of `measure`.
pub fn median_of(runs: usize, mut measure: impl FnMut() -> Result<f64>) -> Result<f64> {
    let results: Result<Vec<f64>> = (0..runs).map(|_| measure()).collect();
    Ok(percentile(&results?, 0.5))
}

/// The mean time of `repeats` calls of `work`, as the median of five rounds.
pub fn time_each(repeats: u32, mut work: impl FnMut() -> Result<()>) -> Result<f64> {
    let round = median_of(5, || time(|| (0..repeats).try_for_each(|_| work())))?;
    Ok(round / f64::from(repeats))
}

/// The least value that `share` of `values` do not exceed. NaN, which meets no target, for none.
pub fn percentile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = (share * sorted.len() as f64).ceil() as usize;
    sorted.get(rank.max(1) - 1).copied().unwrap_or(f64::NAN)
}
