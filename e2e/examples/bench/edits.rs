//! What one edit costs in the commit log and to a watcher.
//!
//! Each figure is the mean of 50 edits by an admin. The watcher subscribes through a relay that
//! counts its bytes.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use anyhow::Result;
use hexfall::bindings::{fill_blocks, place_block};
use hexfall::net::{Address, Connection, RemoteWorld};
use hexfall_e2e::Database;
use hexfall_hex::{CellIndex, VoxelCoordinates};
use hexfall_world::AIR;
use hexfall_worldgen::seed::Key;

use crate::report;
use crate::worlds::SEED;

const EDITS: usize = 50;
const BLOCK_KB: f64 = 3.0;
const TORCH_KB: f64 = 8.0;

pub fn run() -> Result<()> {
    let mut site = Site::new(Database::with_world("flat", SEED, 8, 2))?;
    let at = |chunk: i32, [col, y, row]: [i32; 3]| {
        VoxelCoordinates::new(32 * chunk + col - row / 2, y, row)
    };
    let random = |purpose, count, [cols, heights, rows]: [Range<i32>; 3]| {
        Vec::from_iter((0..count).map(|number| {
            let draw = |axis, range: &Range<i32>| {
                range.start
                    + Key::new(number, purpose)
                        .with(axis)
                        .below(range.len() as u32) as i32
            };
            [draw(0, &cols), draw(1, &heights), draw(2, &rows)]
        }))
    };

    // Five storeys of 28 x 28, each with a torch and a row of windows.
    for place in
        (2..30).flat_map(|col| (8..29).flat_map(move |y| (2..30).map(move |row| [col, y, row])))
    {
        let [col, y, row] = place;
        let is_wall = [col, row].iter().any(|side| [2, 29].contains(side));
        let block = match (y % 4, is_wall) {
            (0, _) if y > 8 => "planks",
            (2, true) if (col + row) % 3 == 0 => "glass",
            (_, true) => "bricks",
            (1, false) if (col, row) == (15, 15) => "torch",
            _ => continue,
        };
        site.put(at(0, place), block)?;
    }
    let inside = random("inside", 400, [3..29, 9..28, 3..29]).into_iter();
    site.measure(
        "One more block in a house of 5,500",
        "stone",
        BLOCK_KB,
        inside.map(|place| at(0, place)),
    )?;

    let blocks = ["stone", "dirt", "planks", "glass", "bricks"]
        .into_iter()
        .cycle();
    for (place, block) in random("scattered", 12_500, [0..32, 8..32, 0..32])
        .into_iter()
        .zip(blocks)
    {
        site.put(at(2, place), block)?;
    }
    let among = random("among", 400, [0..32, 8..32, 0..32]).into_iter();
    site.measure(
        "The same among 10,000 scattered edits",
        "stone",
        BLOCK_KB,
        among.map(|place| at(2, place)),
    )?;
    let open = random("open", 400, [0..96, 8..9, 0..64]).into_iter();
    site.measure(
        "A torch on open ground",
        "torch",
        TORCH_KB,
        open.map(|place| at(5, place)),
    )?;

    let mut site = Site::new(Database::with_world("default", SEED, 12, 12))?;
    let (forest, caves) = site.wild_places()?;
    site.measure("A torch in a forest", "torch", TORCH_KB, forest.into_iter())?;
    site.measure("A torch in a cave", "torch", TORCH_KB, caves.into_iter())
}

/// A database, an admin, and a watcher of the whole world whose incoming bytes are counted.
struct Site {
    database: Database,
    admin: Connection,
    watcher: RemoteWorld,
    received: Arc<AtomicU64>,
}

impl Site {
    fn new(database: Database) -> Result<Self> {
        let (listener, received) = (TcpListener::bind("127.0.0.1:0")?, Arc::default());
        let address = Address::new(
            &format!("http://{}", listener.local_addr()?),
            database.name(),
        )?;
        let (host, counter) = (
            database.host().url().replace("http://", ""),
            Arc::clone(&received),
        );
        thread::spawn(move || relay(&listener, &host, &counter));
        let mut watcher = RemoteWorld::open(Connection::open(&address, None)?, 0)?;
        watcher.load_stored(&Vec::from_iter(watcher.size().chunks(0)))?;
        for item in ["stone", "torch"] {
            database.give(database.owner(), item, 1000);
        }
        Ok(Self {
            admin: database.connect(database.owner()),
            database,
            watcher,
            received,
        })
    }

    fn put(&mut self, VoxelCoordinates { x, y, z }: VoxelCoordinates, block: &str) -> Result<()> {
        Ok(self
            .admin
            .call(|call| call.fill_blocks(0, x, y, z, x, y, z, block.to_owned()))?)
    }

    /// Places `block` at the first of `places` that take it.
    fn measure(
        &mut self,
        measure: &str,
        block: &str,
        limit: f64,
        places: impl Iterator<Item = VoxelCoordinates>,
    ) -> Result<()> {
        self.database.fold_the_feed();
        let logged = self.database.commit_log_bytes();
        let received = self.received.load(Ordering::Relaxed);
        let is_placed = |&VoxelCoordinates { x, y, z }: &_| {
            self.admin
                .call(|call| call.place_block(x, y, z, block.to_owned()))
                .is_ok()
        };
        let placed = places.filter(is_placed).take(EDITS).count();
        anyhow::ensure!(
            placed == EDITS,
            "{measure}: only {placed} blocks could be placed"
        );
        self.database.fold_the_feed();
        let logged = self.database.commit_log_bytes() - logged;
        let received = self.received.load(Ordering::Relaxed) - received;
        let [logged, received] = [logged, received].map(|bytes| bytes as f64 / EDITS as f64 / 1e3);
        let result = format!("{logged:.1} kB of log, {received:.1} kB to a watcher");
        report::judged(
            measure,
            result,
            format!("{limit:.0} kB"),
            logged.max(received) <= limit,
        );
        Ok(())
    }

    /// Places on the ground under leaves, and on the floors of caves, each in a random order.
    fn wild_places(&self) -> Result<(Vec<VoxelCoordinates>, Vec<VoxelCoordinates>)> {
        let (mut forest, mut caves, memory) = (Vec::new(), Vec::new(), self.watcher.memory());
        for chunk in memory.chunks() {
            let view = memory.view(chunk)?;
            for cell in CellIndex::all() {
                let at = |y: i16| VoxelCoordinates::from_hex(chunk.hex_at(cell), y.into());
                let ground = view.terrain().elevation[cell.get()];
                let is_shaded = view.block(cell, ground.into()) == AIR
                    && view.top(cell) > i32::from(ground) + 4;
                forest.extend(is_shaded.then(|| at(ground)));
                caves.extend(
                    view.terrain()
                        .underground
                        .hollows(cell)
                        .map(|hollow| at(hollow.floor)),
                );
            }
        }
        for places in [&mut forest, &mut caves] {
            places.sort_by_key(|at| Key::new(SEED, "places").at(at.to_hex()));
        }
        Ok((forest, caves))
    }
}

fn relay(listener: &TcpListener, host: &str, received: &AtomicU64) -> io::Result<()> {
    let (mut client, mut server) = (listener.accept()?.0, TcpStream::connect(host)?);
    let (mut from, mut to) = (client.try_clone()?, server.try_clone()?);
    thread::spawn(move || io::copy(&mut from, &mut to));
    let mut buffer = vec![0; 1 << 16];
    while let length @ 1.. = server.read(&mut buffer)? {
        received.fetch_add(length as u64, Ordering::Relaxed);
        client.write_all(&buffer[..length])?;
    }
    Ok(())
}
