//! The client: a frame, and a tick of rain.
//!
//! A frame is rendering, a rain tick and composing the cells, at eye level in the start zone with
//! the full view radius. It leaves out writing to the terminal. The rain is the lightest that shows
//! 500 drop cells, as the median of five rounds of 5,000 ticks.

use std::f32::consts::TAU;
use std::hint::black_box;

use anyhow::Result;
use hexfall::rain::{Mark, MarkKind, Rain, Weather};
use hexfall::view::{self, Camera, EYE_HEIGHT, Environment, Frame, Point, Scenery};
use hexfall_hex::CHUNK_SIZE;

use crate::timing::{MICROSECONDS, MILLISECONDS, time_each};
use crate::{report, worlds};

const HEADINGS: u8 = 8;
const DROP_CELLS: usize = 500;

pub fn run() -> Result<()> {
    let plan = worlds::plan("default", 32)?;
    let radius = plan.recipe().definition().rules().view_radius;
    let world = worlds::round_the_start(&plan, radius as u16)?;
    let views: Result<Vec<_>, _> = world.chunks().map(|chunk| world.view(chunk)).collect();
    let views = views?;
    let mut scenery = Scenery::new(world.catalog(), plan.recipe().size(), &views);
    scenery.view_distance = radius as f32 * CHUNK_SIZE as f32;

    let eye = Point::on_floor_of(plan.start()).raised(EYE_HEIGHT);
    let mut environment = Environment::new(10.0);
    environment.rain = 0.6;

    let one_core = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    one_core.install(|| frames(&scenery, eye, &environment))?;

    let mut frame = Frame::for_terminal(240, 67);
    view::render(
        &scenery,
        &Camera::new(eye, 0.0, 0.0),
        &environment,
        &mut frame,
    );
    rain(&frame)
}

fn frames(scenery: &Scenery, eye: Point, environment: &Environment) -> Result<()> {
    let (mut frame, mut rain) = (Frame::for_terminal(200, 50), Rain::new(1, 200, 50));
    let mut slowest: f64 = 0.0;
    for heading in 0..HEADINGS {
        let camera = Camera::new(eye, TAU * f32::from(heading) / f32::from(HEADINGS), 0.0);
        slowest = slowest.max(time_each(10, || {
            view::render(scenery, &camera, environment, &mut frame);
            rain.tick(frame.scene(), environment.weather(&camera));
            black_box(view::cells(&frame, &rain).collect::<Vec<_>>());
            Ok(())
        })?);
    }
    let measure = "A frame at 200 x 50 on one core, the slowest of eight headings";
    report::at_most(measure, slowest * MILLISECONDS, 6.0, "ms");
    Ok(())
}

/// Times the lightest rain that shows enough drop cells.
fn rain(frame: &Frame) -> Result<()> {
    let (mut rain, mut weather, mut showing) = (Rain::new(1, 240, 67), Weather::default(), 0);
    for percent in 1..=100u8 {
        weather = Weather::new(f32::from(percent) / 100.0, 0.2);
        let mut tick = || {
            rain.tick(frame.scene(), weather);
            let marks = rain
                .cells()
                .iter()
                .filter_map(|&byte| Mark::from_byte(byte));
            marks.filter(|mark| mark.kind() == MarkKind::Drop).count()
        };
        showing = (0..300).map(|_| tick()).sum::<usize>() / 300;
        if showing >= DROP_CELLS {
            break;
        }
    }
    let seconds = time_each(5000, || {
        rain.tick(frame.scene(), weather);
        black_box(rain.cells());
        Ok(())
    })?;
    let measure = format!("A rain tick with encoding at 240 x 67, {showing} drop cells showing");
    report::at_most(&measure, seconds * MICROSECONDS, 7.0, "µs");
    Ok(())
}
