//! A tile as bytes: a version, the start zone, the nodes and the segments. Then, if it has any of
//! them, a list each of passages, pads and stations, each after its length. All is little-endian.

use hexfall_hex::HexCoordinates;

use super::{PlanNode, PlanTile, Segment, StartZone, TILE_SIDE};
use crate::earthworks::{Earthworks, Pad, Paving, Purpose, Station};
use crate::math::Point;
use crate::recipe::BiomeIndex;
use crate::tunnel::{Junction, Passage, PassageKind};

const FORMAT: u8 = 1;
/// Positions are stored in eighths of a cell, which fits the largest world in 16 bits.
const POSITION_UNITS: f32 = 8.0;
const RADIUS_UNITS: f32 = 16.0;
const NODE_BYTES: usize = 30;
const SEGMENT_BYTES: usize = 13;
/// A pad's last byte is this for a square, and a facing for a structure.
const SQUARE: u8 = 6;

/// Why bytes are not a [`PlanTile`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TileError {
    /// A later version wrote them.
    #[error("the plan tile has format {0}, and this version reads only format {FORMAT}")]
    UnknownFormat(u8),
    /// They end in the middle of something.
    #[error("the plan tile is cut short")]
    CutShort,
    /// They go on after its end.
    #[error("the plan tile has bytes after its end")]
    TooLong,
}

impl PlanTile {
    /// The tile as about 46 kB, for a table's row.
    pub fn to_bytes(&self) -> Vec<u8> {
        let size = (self.nodes.len() + 1) * NODE_BYTES + self.segments.len() * SEGMENT_BYTES;
        let mut bytes = Vec::with_capacity(size);
        bytes.push(FORMAT);
        bytes.extend(self.start.centre.x.to_le_bytes());
        bytes.extend(self.start.centre.z.to_le_bytes());
        bytes.push(self.start.radius);
        bytes.extend(self.start.height.to_le_bytes());
        bytes.extend((self.segments.len() as u32).to_le_bytes());
        self.nodes.iter().for_each(|node| node.write(&mut bytes));
        self.segments
            .iter()
            .for_each(|segment| segment.write(&mut bytes));
        if !self.passages.is_empty() || self.earthworks != Earthworks::default() {
            write_list(&mut bytes, &self.passages, Passage::write);
            write_list(&mut bytes, &self.earthworks.pads, Pad::write);
            write_list(&mut bytes, &self.earthworks.stations, Station::write);
        }
        bytes
    }

    /// Reads what [`Self::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, TileError> {
        let mut reader = Reader(bytes);
        match reader.byte()? {
            FORMAT => {}
            other => return Err(TileError::UnknownFormat(other)),
        }
        let (x, z) = (
            i32::from_le_bytes(reader.take()?),
            i32::from_le_bytes(reader.take()?),
        );
        let (radius, height) = (reader.byte()?, reader.short()?);
        let segment_count = u32::from_le_bytes(reader.take()?);
        let nodes = (0..TILE_SIDE * TILE_SIDE).map(|_| PlanNode::read(&mut reader));
        let nodes = nodes.collect::<Result<_, _>>()?;
        let segments = (0..segment_count).map(|_| Segment::read(&mut reader));
        let segments = segments.collect::<Result<_, _>>()?;
        let (mut passages, mut earthworks) = (Vec::new(), Earthworks::default());
        if !reader.0.is_empty() {
            passages = reader.list(Passage::read)?;
            earthworks.pads = reader.list(Pad::read)?;
            earthworks.stations = reader.list(Station::read)?;
        }
        if !reader.0.is_empty() {
            return Err(TileError::TooLong);
        }
        let start = StartZone {
            centre: HexCoordinates::new(x, z),
            radius,
            height,
        };
        Ok(Self {
            start,
            nodes,
            segments,
            passages,
            earthworks,
        })
    }
}

impl PlanNode {
    fn write(&self, bytes: &mut Vec<u8>) {
        for float in [self.height, self.original_height, self.roughness] {
            bytes.extend(float.to_le_bytes());
        }
        bytes.extend([self.sea as u8, self.lake as u8]);
        bytes.extend(self.lake_level.to_le_bytes());
        bytes.extend([self.lake_depth, self.is_swamp.into()]);
        bytes.extend(self.to_sea.to_le_bytes());
        bytes.extend(self.to_water.to_le_bytes());
        bytes.extend(self.biomes.map(|biome| biome.0));
        bytes.extend(self.weights);
    }

    fn read(reader: &mut Reader) -> Result<Self, TileError> {
        Ok(Self {
            height: f32::from_le_bytes(reader.take()?),
            original_height: f32::from_le_bytes(reader.take()?),
            roughness: f32::from_le_bytes(reader.take()?),
            sea: reader.byte()? as i8,
            lake: reader.byte()? as i8,
            lake_level: reader.short()?,
            lake_depth: reader.byte()?,
            is_swamp: reader.byte()? != 0,
            to_sea: reader.short()?,
            to_water: reader.short()?,
            biomes: reader.take()?.map(BiomeIndex),
            weights: reader.take()?,
        })
    }
}

impl Segment {
    /// The segment as it will read back, so that stored and fresh tiles give the same chunks.
    pub(crate) fn as_stored(self) -> Self {
        let [from, to] = [self.from, self.to].map(|point| unpack_point(pack_point(point)));
        Self {
            from,
            to,
            radius: unpack_radius(pack_radius(self.radius)),
            ..self
        }
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend(pack_point(self.from));
        bytes.extend(pack_point(self.to));
        bytes.extend(self.level.to_le_bytes());
        bytes.extend([pack_radius(self.radius), self.biome.0, self.is_mouth.into()]);
    }

    fn read(reader: &mut Reader) -> Result<Self, TileError> {
        Ok(Self {
            from: unpack_point(reader.take()?),
            to: unpack_point(reader.take()?),
            level: reader.short()?,
            radius: unpack_radius(reader.byte()?),
            biome: BiomeIndex(reader.byte()?),
            is_mouth: reader.byte()? != 0,
        })
    }
}

impl Passage {
    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend([self.cave, self.kind as u8]);
        for end in [self.from, self.to] {
            bytes.extend(end.place.into_iter().flat_map(u16::to_le_bytes));
            bytes.extend(end.floor.to_le_bytes());
            bytes.push(end.radius);
        }
    }

    fn read(reader: &mut Reader) -> Result<Self, TileError> {
        let [cave, kind] = reader.take()?;
        let mut end = || {
            Ok(Junction {
                place: [reader.take()?, reader.take()?].map(u16::from_le_bytes),
                floor: reader.short()?,
                radius: reader.byte()?,
            })
        };
        let kind = match kind {
            1 => PassageKind::Mouth,
            2 => PassageKind::Chamber,
            3 => PassageKind::Start,
            _ => PassageKind::Tunnel,
        };
        Ok(Self {
            cave,
            kind,
            from: end()?,
            to: end()?,
        })
    }
}

impl Pad {
    fn write(&self, bytes: &mut Vec<u8>) {
        let (kind, id) = match self.purpose {
            Purpose::Structure { id, facing } => (facing, id),
            Purpose::Square { block } => (SQUARE, block),
            Purpose::Bare => (u8::MAX, 0),
        };
        write_voxel(bytes, self.centre, self.height);
        bytes.extend(
            [self.level, self.clear, id]
                .into_iter()
                .flat_map(u16::to_le_bytes),
        );
        bytes.push(kind);
    }

    fn read(reader: &mut Reader) -> Result<Self, TileError> {
        let (centre, height) = reader.voxel()?;
        let [level, clear, id] =
            [reader.take()?, reader.take()?, reader.take()?].map(u16::from_le_bytes);
        let purpose = match reader.byte()? {
            facing @ ..SQUARE => Purpose::Structure { id, facing },
            SQUARE => Purpose::Square { block: id },
            _ => Purpose::Bare,
        };
        Ok(Self {
            centre,
            height,
            level,
            clear,
            purpose,
        })
    }
}

impl Station {
    fn write(&self, bytes: &mut Vec<u8>) {
        let Paving {
            width,
            block,
            bridge,
        } = self.paving;
        write_voxel(bytes, self.cell, self.height);
        bytes.extend([width, bridge.is_some().into()]);
        bytes.extend(
            [block]
                .into_iter()
                .chain(bridge.into_iter().flatten())
                .flat_map(u16::to_le_bytes),
        );
    }

    fn read(reader: &mut Reader) -> Result<Self, TileError> {
        let ((cell, height), [width, has_bridge]) = (reader.voxel()?, reader.take()?);
        let mut id = || reader.take().map(u16::from_le_bytes);
        let block = id()?;
        let bridge = if has_bridge == 0 {
            None
        } else {
            Some([id()?, id()?])
        };
        Ok(Self {
            cell,
            height,
            paving: Paving {
                width,
                block,
                bridge,
            },
        })
    }
}

fn write_list<T>(bytes: &mut Vec<u8>, items: &[T], write: impl Fn(&T, &mut Vec<u8>)) {
    bytes.extend((items.len() as u32).to_le_bytes());
    items.iter().for_each(|item| write(item, bytes));
}

/// The axial coordinates of the largest world fit in 16 bits.
fn write_voxel(bytes: &mut Vec<u8>, cell: HexCoordinates, height: i16) {
    bytes.extend(
        [cell.x as i16, cell.z as i16, height]
            .into_iter()
            .flat_map(i16::to_le_bytes),
    );
}

fn pack_point(point: Point) -> [u8; 4] {
    let [x, z] =
        [point.x, point.z].map(|part| ((part * POSITION_UNITS + 0.5) as u16).to_le_bytes());
    [x[0], x[1], z[0], z[1]]
}

fn unpack_point([x0, x1, z0, z1]: [u8; 4]) -> Point {
    let [x, z] = [[x0, x1], [z0, z1]].map(|part| f32::from(u16::from_le_bytes(part)));
    Point::new(x / POSITION_UNITS, z / POSITION_UNITS)
}

fn pack_radius(radius: f32) -> u8 {
    (radius * RADIUS_UNITS + 0.5) as u8
}

fn unpack_radius(byte: u8) -> f32 {
    f32::from(byte) / RADIUS_UNITS
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn take<const N: usize>(&mut self) -> Result<[u8; N], TileError> {
        let (taken, rest) = self.0.split_first_chunk().ok_or(TileError::CutShort)?;
        self.0 = rest;
        Ok(*taken)
    }

    fn list<T>(
        &mut self,
        read: impl Fn(&mut Self) -> Result<T, TileError>,
    ) -> Result<Vec<T>, TileError> {
        (0..u32::from_le_bytes(self.take()?))
            .map(|_| read(self))
            .collect()
    }

    fn voxel(&mut self) -> Result<(HexCoordinates, i16), TileError> {
        Ok((
            HexCoordinates::new(self.short()?.into(), self.short()?.into()),
            self.short()?,
        ))
    }

    fn byte(&mut self) -> Result<u8, TileError> {
        self.take().map(u8::from_le_bytes)
    }

    fn short(&mut self) -> Result<i16, TileError> {
        self.take().map(i16::from_le_bytes)
    }
}
