//! The libraries, run natively: the lamp, and generation on one and two threads.
//!
//! A lamp is the median of five rounds of 1,000, on a `LightEngine` in open sky. From stored rows
//! it goes through `MemoryWorld::set_blocks`, which also decodes and encodes them. Generation is
//! `Plan::chunks` for 32 x 32, as the median of seven runs on each number of threads.

use anyhow::{Result, ensure};
use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_light::{LightEngine, Opacity, Optics, Section, SectionCoordinates};
use hexfall_world::BlockEdit;

use crate::luanti::Luanti;
use crate::timing::{MICROSECONDS, MILLISECONDS, median_of, time, time_each};
use crate::{report, worlds};

/// Places in open air: a name, the voxel, and how many sections a lamp there lights.
const PLACES: [(&str, VoxelCoordinates, usize); 2] = [
    (
        "in the middle of a section",
        VoxelCoordinates::new(24, 48, 48),
        1,
    ),
    (
        "at a corner of eight sections",
        VoxelCoordinates::new(16, 64, 32),
        8,
    ),
];

pub fn run(luanti: &mut Luanti) -> Result<()> {
    let peer = luanti.figures()?.lamp_seconds;
    for (place, voxel, sections) in PLACES {
        let seconds = lamp(voxel, sections)?;
        let (micros, ratio) = (seconds * MICROSECONDS, peer / seconds);
        let measure = format!("Placing and removing a lamp {place}");
        let result = format!("{micros:.0} µs, {ratio:.1} x as fast as Luanti");
        report::judged(&measure, result, "5 x", ratio >= 5.0);
    }
    let micros = lamp_with_rows(PLACES[0].1)? * MICROSECONDS;
    report::noted(
        "The first again, from stored rows to stored rows",
        format!("{micros:.0} µs"),
    );
    threads()
}

fn lamp(voxel: VoxelCoordinates, sections: usize) -> Result<f64> {
    let mut engine = LightEngine::new();
    for chunk in ChunkCoordinates::new(1, 1, 0).surrounding() {
        for y in 0..4 {
            engine.insert(SectionCoordinates::new(chunk, y), Section::open_sky());
        }
    }
    let (section, index) = SectionCoordinates::locate(voxel, 0);
    time_each(1000, || {
        for emission in [15, 0] {
            engine.set_voxel(section, index, Optics::new(Opacity::Clear, emission));
            let changed = engine.relight().len();
            ensure!(changed == sections, "the lamp changed {changed} sections");
        }
        Ok(())
    })
}

/// The server's path: decode the rows, build the voxels, relight and encode.
fn lamp_with_rows(voxel: VoxelCoordinates) -> Result<f64> {
    let mut world = worlds::round_the_start(&worlds::plan("flat", 3)?, 2)?;
    let torch = world.catalog().require_block("torch")?.id;
    time_each(200, || {
        for block in [Some(torch), None] {
            world.set_blocks(&[BlockEdit { at: voxel, block }])?;
        }
        Ok(())
    })
}

fn threads() -> Result<()> {
    let plan = worlds::plan("default", 32)?;
    let chunks: Vec<_> = plan.recipe().size().chunks(0).collect();
    let on = |threads| -> Result<f64> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()?;
        median_of(7, || time(|| Ok(pool.install(|| plan.chunks(&chunks))?)))
    };
    let (one, two) = (on(1)?, on(2)?);
    let each = one / chunks.len() as f64 * MILLISECONDS;
    let result = format!(
        "{:.2} x one thread, which takes {each:.2} ms a chunk",
        one / two
    );
    report::judged(
        "Native chunk generation on two threads",
        result,
        "1.7 x",
        one / two >= 1.7,
    );
    Ok(())
}
