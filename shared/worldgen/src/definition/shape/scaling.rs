//! Scales a model down. A voxel is filled if any that it stands for is, so thin walls stay closed.

use std::collections::BTreeMap;

use super::model::Voxels;

/// Each voxel takes the block that shows most among those that it stands for.
pub fn shrink(whole: &Voxels, scale: f64) -> Voxels {
    if scale == 1.0 {
        return whole.clone();
    }
    let mut votes: BTreeMap<_, (usize, usize)> = BTreeMap::new();
    for (&place, &block) in whole {
        let is_open = |side: &usize| {
            let mut beside = place;
            beside[side / 2] += [-1, 1][side % 2];
            !whole.contains_key(&beside)
        };
        let (faces, count) = votes.entry((scaled(place, scale), block)).or_default();
        *faces += (0..6).filter(is_open).count();
        *count += 1;
    }
    let mut votes = Vec::from_iter(votes);
    votes.sort_by_key(|vote| vote.1);
    // The last block for a place, which has the most votes, takes it.
    let mut voxels = Voxels::new();
    voxels.extend(votes.into_iter().map(|vote| vote.0));
    voxels
}

/// The places that [`shrink`] fills, with any block. This is much quicker.
pub fn outline(whole: &Voxels, scale: f64) -> Voxels {
    whole
        .keys()
        .map(|&place| (scaled(place, scale), 0))
        .collect()
}

/// A scale below `too_large` that `fits`, where a hundredth more does not.
pub fn fitting(too_large: f64, fits: impl Fn(f64) -> bool) -> Option<f64> {
    let (mut low, mut high) = (0, (too_large * 100.0).ceil() as u32);
    while high - low > 1 {
        let middle = low.midpoint(high);
        (low, high) = if fits(f64::from(middle) / 100.0) {
            (middle, high)
        } else {
            (low, middle)
        };
    }
    (low > 0).then(|| f64::from(low) / 100.0)
}

fn scaled(place: [i32; 3], scale: f64) -> [i32; 3] {
    place.map(|along| ((f64::from(along) + 0.5) * scale) as i32)
}
