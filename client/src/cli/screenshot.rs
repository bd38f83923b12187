//! `hexfall screenshot`: the game's view as a picture, or its rain as an animation.

mod animation;
mod site;

use std::io::Cursor;
use std::path::PathBuf;

use hexfall_hex::{CHUNK_SIZE, ROW_SPACING, VoxelCoordinates};
use hexfall_project::has_extension;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use super::area::{Area, Location};
use super::database_args::DatabaseArgs;
use super::number::between;
use crate::output::{report, save};
use crate::view::{
    Camera, EYE_HEIGHT, Frame, MAX_VIEW_DISTANCE, OVERVIEW_DISTANCE, Point, RainOverlay, Scenery,
    outlook, overview, render,
};
use crate::world_source::WorldArgs;
use site::Site;

const MAX_PIXELS_A_SIDE: u16 = 8192;

#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "With none of --at, --lift, --yaw and --pitch, the camera looks at the start zone from the air."
)]
pub struct Args {
    /// The file to write: a .png, or a .gif for an animation of the rain
    #[arg(short, long, default_value = "view.png", value_name = "FILE", value_parser = output)]
    output: PathBuf,
    /// The picture's size in pixels
    #[arg(long, default_value = "1280x720", value_name = "WxH", value_parser = resolution)]
    resolution: (u16, u16),
    /// Where to stand, in axial coordinates: X,Z on the ground, or X,Y,Z [default: the start zone]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    at: Option<Location>,
    /// Voxels to raise the camera above a standing player's eyes [default: 0]
    #[arg(long, value_name = "VOXELS", value_parser = between(-1.0, 500.0))]
    lift: Option<f32>,
    /// The compass bearing to look along: 0 is north and 90 east [default: the best view]
    #[arg(long, value_name = "DEGREES", value_parser = between(-360.0, 360.0))]
    yaw: Option<f32>,
    /// How far to look up, or down if negative [default: 0]
    #[arg(long, value_name = "DEGREES", value_parser = between(-90.0, 90.0))]
    pitch: Option<f32>,
    /// The time of day, from 0 to 24 [default: the database's, or 9]
    #[arg(long, value_parser = between(0.0, 24.0))]
    hour: Option<f32>,
    /// The rain's strength, from 0 to 1 [default: the database's, or 0.6]
    #[arg(long, value_name = "STRENGTH", value_parser = between(0.0, 1.0))]
    rain: Option<f32>,
    /// How far one sees, in cells
    #[arg(long, default_value_t = 220.0, value_name = "CELLS", value_parser = between(8.0, MAX_VIEW_DISTANCE))]
    distance: f32,
    /// The length of a .gif, at 20 frames a second
    #[arg(long, default_value_t = 40, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1200))]
    frames: u16,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    database: DatabaseArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let stand_back = if args.is_overview() {
        OVERVIEW_DISTANCE
    } else {
        0.0
    };
    let area = Area {
        place: args.at,
        radius: (f64::from(args.distance + stand_back) / ROW_SPACING / f64::from(CHUNK_SIZE)).ceil()
            as u16,
    };
    let site = if args.database.is_given() {
        Site::from_database(args.database.open()?, area)?
    } else {
        Site::generate(&args.world, area)?
    };
    let mut environment = site.environment;
    environment.hour = args.hour.unwrap_or(environment.hour);
    environment.rain = args.rain.unwrap_or(environment.rain);
    let mut scenery = site.scenery();
    scenery.view_distance = args.distance;

    let camera = match args.is_overview() && !site.is_underground {
        true => overview(&scenery, site.feet, environment.hour),
        false => args.camera(&scenery, site.feet, environment.hour),
    };

    environment.snow = scenery.is_snowy(camera.eye().voxel().to_hex());
    let mut frame = Frame::for_picture(args.resolution.0, args.resolution.1);
    render(&scenery, &camera, &environment, &mut frame);
    let mut overlay = RainOverlay::new(&frame, environment.weather(&camera), site.seed);
    let bytes = if has_extension(&args.output, "gif") {
        animation::encode(&mut overlay, args.frames)?
    } else {
        encode_png(&overlay)?
    };

    let shown = args.output.display();
    save(&args.output, &bytes)?;
    let VoxelCoordinates { x, y, z } = camera.eye().raised(-EYE_HEIGHT).voxel();
    let (yaw, hour) = (camera.yaw().to_degrees(), environment.hour);
    report(&format!(
        "Wrote {shown}: at {x},{y},{z}, yaw {yaw:.0}, hour {hour:.1}"
    ))
}

impl Args {
    fn is_overview(&self) -> bool {
        self.at.is_none() && [self.lift, self.yaw, self.pitch] == [None; 3]
    }

    fn camera(&self, scenery: &Scenery, feet: VoxelCoordinates, hour: f32) -> Camera {
        let feet = Point::on_floor_of(feet).raised(self.lift.unwrap_or(0.0).into());
        let yaw = self
            .yaw
            .map_or_else(|| outlook(scenery, feet.voxel(), hour), f32::to_radians);
        Camera::new(
            feet.raised(EYE_HEIGHT),
            yaw,
            self.pitch.unwrap_or(0.0).to_radians(),
        )
    }
}

fn encode_png(overlay: &RainOverlay) -> image::ImageResult<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    let encoder =
        PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::Adaptive);
    overlay.picture().write_with_encoder(encoder)?;
    Ok(bytes.into_inner())
}

fn output(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let is_known = has_extension(&path, "png") || has_extension(&path, "gif");
    is_known
        .then_some(path)
        .ok_or("the name must end in .png or .gif")
}

fn resolution(text: &str) -> Result<(u16, u16), String> {
    let side = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|side| (1..=MAX_PIXELS_A_SIDE).contains(side))
    };
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| side(width).zip(side(height)));
    sides.ok_or_else(|| format!("write 1 to {MAX_PIXELS_A_SIDE} pixels a side, as 1280x720"))
}
