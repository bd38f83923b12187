//! What the rain leaves in a cell, and its one-byte form.

/// How many steps of depth the rain tells apart. A higher bucket is nearer and brighter.
pub const BUCKETS: u8 = 8;

const FIRST_DROP: u8 = 1;
pub(super) const FIRST_SPLASH: u8 = 33;
const FIRST_STREAM: u8 = 97;
const FIRST_FLAKE: u8 = 129;
const LAST_FLAKE: u8 = 144;

const DROP_GLYPHS: [char; 4] = ['|', ':', '.', '.'];
const SPLASH_GLYPHS: [char; 8] = ['.', '|', '\'', '*', '\\', '/', '.', '.'];
const STREAM_GLYPHS: [char; 4] = ['.', ',', '-', '~'];

const FLAKE_GLYPHS: [char; 2] = ['.', '*'];

/// How far the farthest and the nearest rain stand out from what is behind them.
const FAINTEST_RAIN: f32 = 0.35;
const BOLDEST_RAIN: f32 = 0.9;

/// The bucket of depth `z`, which runs from 0 (near) to 1 (far).
#[inline]
pub(super) fn bucket(z: f32) -> u8 {
    (((1.0 - z) * f32::from(BUCKETS)) as u8).min(BUCKETS - 1)
}

/// What made a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MarkKind {
    /// A falling droplet. Its variants run from the head (0) to the tail (3).
    Drop,
    /// Part of a splash. Its variants are eight characters.
    Splash,
    /// Water running downhill. Its variants are sizes, from nearly spent (0) to fresh (3).
    Stream,
    /// A snowflake. Its variants are small (0) and large (1).
    Flake,
}

impl MarkKind {
    /// The kind's first byte, and the glyph of each of its variants.
    #[inline]
    const fn layout(self) -> (u8, &'static [char]) {
        match self {
            Self::Drop => (FIRST_DROP, &DROP_GLYPHS),
            Self::Splash => (FIRST_SPLASH, &SPLASH_GLYPHS),
            Self::Stream => (FIRST_STREAM, &STREAM_GLYPHS),
            Self::Flake => (FIRST_FLAKE, &FLAKE_GLYPHS),
        }
    }
}

/// The content of a cell that is not empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    kind: MarkKind,
    bucket: u8,
    variant: u8,
}

impl Mark {
    #[inline]
    pub(super) fn new(kind: MarkKind, bucket: u8, variant: u8) -> Self {
        debug_assert!(bucket < BUCKETS && usize::from(variant) < kind.layout().1.len());
        Self {
            kind,
            bucket,
            variant,
        }
    }

    /// Decodes a cell. An empty one (0) and any byte above 144 give `None`.
    #[inline]
    pub fn from_byte(byte: u8) -> Option<Self> {
        let kind = match byte {
            FIRST_DROP..FIRST_SPLASH => MarkKind::Drop,
            FIRST_SPLASH..FIRST_STREAM => MarkKind::Splash,
            FIRST_STREAM..FIRST_FLAKE => MarkKind::Stream,
            FIRST_FLAKE..=LAST_FLAKE => MarkKind::Flake,
            _ => return None,
        };
        let (first, glyphs) = kind.layout();
        let variants = glyphs.len() as u8;
        Some(Self::new(
            kind,
            (byte - first) / variants,
            (byte - first) % variants,
        ))
    }

    /// The mark as a byte in `1..=144`.
    #[inline]
    pub fn to_byte(self) -> u8 {
        let (first, glyphs) = self.kind.layout();
        first + self.bucket * glyphs.len() as u8 + self.variant
    }

    /// What made the mark.
    pub fn kind(self) -> MarkKind {
        self.kind
    }

    /// How near it is, from 0 (far) to 7.
    pub fn bucket(self) -> u8 {
        self.bucket
    }

    /// Which of its kind's glyphs it is: see [`MarkKind`].
    pub fn variant(self) -> u8 {
        self.variant
    }

    /// How far it stands out from what is behind it, 0 to 1.
    #[inline]
    pub fn boldness(self) -> f32 {
        FAINTEST_RAIN
            + (BOLDEST_RAIN - FAINTEST_RAIN) * f32::from(self.bucket) / f32::from(BUCKETS - 1)
    }

    /// The character that shows it in a terminal.
    pub fn glyph(self) -> char {
        self.kind.layout().1[usize::from(self.variant)]
    }
}

/// A mark that shows, and exactly where it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stroke {
    /// Columns from the left edge.
    pub x: f32,
    /// Rows from the top edge.
    pub y: f32,
    /// Depth, from 0 (near) to 1 (far).
    pub z: f32,
    /// What is there.
    pub mark: Mark,
}
