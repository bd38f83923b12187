//! `hexfall inspect`: the blocks and light in a box of voxels.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufWriter, Write};

use anyhow::{Context, bail, ensure};
use hexfall_hex::{ChunkCoordinates, VoxelCoordinates, WorldSize};
use hexfall_world::{ChunkView, MemoryWorld, VoxelBox, WorldError, WorldStore};
use serde::Serialize;

use super::database_args::DatabaseArgs;
use crate::planning;
use crate::text::printable;
use crate::world_source::WorldArgs;

const MAX_VOXELS: u64 = 1 << 22;
const MAX_CELLS: u64 = 1 << 18;

#[derive(clap::Args)]
#[command(after_help = "With no WORLD, --seed or --size, it reads the database.")]
pub struct Args {
    /// One corner of the box, in axial coordinates
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_voxel, allow_hyphen_values = true)]
    from: VoxelCoordinates,
    /// The opposite corner, which is included [default: the same voxel]
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_voxel, allow_hyphen_values = true)]
    to: Option<VoxelCoordinates>,
    /// Print a JSON array
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    world: Option<WorldArgs>,
    #[command(flatten)]
    database: DatabaseArgs,
}

/// Its fields are the JSON object's.
#[derive(Serialize)]
struct Voxel<'a> {
    x: i32,
    y: i32,
    z: i32,
    block: &'a str,
    sunlight: u8,
    block_light: u8,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let region = VoxelBox::new(args.from, args.to.unwrap_or(args.from));
    let [x, y, z] = region.sides();
    ensure!(
        region.volume() <= MAX_VOXELS && x.saturating_mul(z) <= MAX_CELLS,
        "the box is {x} x {y} x {z} voxels; the limit is {MAX_VOXELS} voxels, on {MAX_CELLS} cells"
    );
    let world = match &args.world {
        Some(world) => generate(world, region)?,
        None => fetch(&args.database, region)?,
    };
    let views = decode(&world, region)?;
    let voxels = region.voxels().map(|at| describe(&world, &views, at));
    let mut out = BufWriter::new(io::stdout().lock());
    match args.json {
        true => write_json(&mut out, voxels)?,
        false => write_table(&mut out, voxels)?,
    }
    Ok(out.flush()?)
}

fn parse_voxel(text: &str) -> Result<VoxelCoordinates, String> {
    let numbers = text.trim().trim_start_matches('(').trim_end_matches(')');
    let numbers: Result<Vec<i32>, _> = numbers.split(',').map(|n| n.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(&[x, y, z]) => Ok(VoxelCoordinates::new(x, y, z)),
        _ => Err("expected three whole numbers, such as 12,-3,40".to_owned()),
    }
}

/// The chunks under `region`, and those within two of them, whose shapes and light may reach into it.
fn chunks_round(
    region: VoxelBox,
    size: WorldSize,
    dimension: u32,
) -> Result<Vec<ChunkCoordinates>, WorldError> {
    if let Some(cell) = region.cells().find(|&cell| !size.contains_hex(cell)) {
        return Err(WorldError::OutsideWorld { cell, size });
    }
    let under = chunks_under(region, dimension).into_iter();
    // The light of a large structure comes from two chunks away.
    let round: BTreeSet<_> = under.flat_map(|chunk| chunk.within(2)).collect();
    Ok(round
        .into_iter()
        .filter(|&chunk| size.contains_chunk(chunk))
        .collect())
}

fn chunks_under(region: VoxelBox, dimension: u32) -> BTreeSet<ChunkCoordinates> {
    let cells = region.cells();
    cells
        .map(|cell| ChunkCoordinates::from_hex(cell, dimension))
        .collect()
}

/// Enough of a local world for `region` to be as it is in the complete one.
fn generate(world: &WorldArgs, region: VoxelBox) -> anyhow::Result<MemoryWorld> {
    let recipe = world.recipe()?;
    let wanted = chunks_round(region, recipe.size(), 0)?;
    planning::lit_world(&planning::plan(recipe)?, &wanted)
}

/// The rows that the database holds round `region`. Nothing is generated.
fn fetch(database: &DatabaseArgs, region: VoxelBox) -> anyhow::Result<MemoryWorld> {
    let mut remote = database.open()?;
    remote.load_stored(&chunks_round(region, remote.size(), remote.params().id)?)?;
    Ok(remote.memory().clone())
}

type Views = BTreeMap<ChunkCoordinates, ChunkView>;

fn decode(world: &MemoryWorld, region: VoxelBox) -> anyhow::Result<Views> {
    let mut views = Views::new();
    for chunk in chunks_under(region, world.dimension()) {
        if !world.contains(chunk) {
            let id = chunk.to_index().context("a chunk of the world has no id")?;
            bail!("chunk {chunk} is not generated yet; call `request_chunks [{id}]` to make it");
        }
        views.insert(chunk, world.view(chunk)?);
    }
    Ok(views)
}

fn describe<'a>(world: &'a MemoryWorld, views: &Views, at: VoxelCoordinates) -> Voxel<'a> {
    let view = &views[&ChunkCoordinates::from_hex(at.to_hex(), world.dimension())];
    let cell = at.to_hex().cell_index();
    let (block, light) = (view.block(cell, at.y), view.light(cell, at.y));
    Voxel {
        x: at.x,
        y: at.y,
        z: at.z,
        block: world
            .catalog()
            .block(block)
            .map_or("unknown", |block| &block.name),
        sunlight: light.sunlight(),
        block_light: light.block_light(),
    }
}

/// One voxel to a line, so that the output also suits `grep` and `diff`.
fn write_json<'a>(out: &mut impl Write, voxels: impl Iterator<Item = Voxel<'a>>) -> io::Result<()> {
    let mut separator = "[";
    for voxel in voxels {
        write!(out, "{separator}\n  ")?;
        serde_json::to_writer(&mut *out, &voxel)?;
        separator = ",";
    }
    writeln!(out, "\n]")
}

fn write_table<'a>(
    out: &mut impl Write,
    voxels: impl Iterator<Item = Voxel<'a>>,
) -> io::Result<()> {
    writeln!(out, "     x      y      z  sunlight  block_light  block")?;
    for Voxel {
        x,
        y,
        z,
        block,
        sunlight,
        block_light,
    } in voxels
    {
        let block = printable(block);
        writeln!(
            out,
            "{x:6} {y:6} {z:6}  {sunlight:8}  {block_light:11}  {block}"
        )?;
    }
    Ok(())
}
