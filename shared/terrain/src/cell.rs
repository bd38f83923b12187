//! What the generator says about one cell.

use hexfall_hex::HexDirection;

/// The distance to a kind of water that the world lacks.
pub const NO_WATER: i16 = i16::MAX;

/// The stored `flow_direction` of a cell that is not a river.
pub const NO_FLOW: u8 = u8::MAX;

/// The water that covers a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WaterBodyType {
    /// Dry ground.
    #[default]
    None = 0,
    /// Water at the world's sea level.
    Sea = 1,
    /// Still water at a level of its own.
    Lake = 2,
    /// Water that flows toward the sea or, in a world with none, toward the lowest lake.
    River = 3,
    /// A lake with dry tussocks in it.
    Swamp = 4,
}

impl WaterBodyType {
    /// The number that tables store.
    pub const fn to_code(self) -> u8 {
        self as u8
    }

    /// The type that a stored number names.
    pub const fn from_code(code: u8) -> Option<Self> {
        match code {
            0 => Some(Self::None),
            1 => Some(Self::Sea),
            2 => Some(Self::Lake),
            3 => Some(Self::River),
            4 => Some(Self::Swamp),
            _ => None,
        }
    }

    /// Whether this is a lake or a swamp.
    pub const fn is_still(self) -> bool {
        matches!(self, Self::Lake | Self::Swamp)
    }
}

/// What a cell is set aside for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ZoningType {
    /// Nothing in particular.
    #[default]
    Normal = 0,
    /// Dry, level ground where players arrive.
    Start = 1,
    /// Nobody may build or dig here.
    Forbidden = 2,
}

impl ZoningType {
    /// The number that tables store.
    pub const fn to_code(self) -> u8 {
        self as u8
    }

    /// The zone that a stored number names.
    pub const fn from_code(code: u8) -> Option<Self> {
        match code {
            0 => Some(Self::Normal),
            1 => Some(Self::Start),
            2 => Some(Self::Forbidden),
            _ => None,
        }
    }
}

/// One column of the terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// Ground fills every y below this.
    pub elevation: i16,
    /// Water fills `elevation <= y < water_level`. On dry land it is at most `elevation`.
    pub water_level: i16,
    /// The water that covers the cell.
    pub water_body_type: WaterBodyType,
    /// On a river, the direction downstream.
    pub flow_direction: Option<HexDirection>,
    /// The strongest biome.
    pub biome_id: u16,
    /// The next strongest, or the strongest again where there is only one.
    pub second_biome_id: u16,
    /// The strongest biome's weight beside the second, out of 255.
    pub biome_blend: u8,
    /// How thickly plants grow, out of 255.
    pub vegetation_density: u8,
    /// What the cell is set aside for.
    pub zoning_type: ZoningType,
    /// The elevation before lakes, rivers, banks and the start zone changed it.
    pub original_elevation: i16,
    /// Hex steps to any water, or [`NO_WATER`].
    pub distance_to_water: i16,
    /// Hex steps to the sea, or [`NO_WATER`].
    pub distance_to_sea: i16,
}

impl Cell {
    /// Bare ground of biome 0, in a world without water.
    pub const fn dry(elevation: i16) -> Self {
        Self {
            elevation,
            water_level: elevation,
            water_body_type: WaterBodyType::None,
            flow_direction: None,
            biome_id: 0,
            second_biome_id: 0,
            biome_blend: u8::MAX,
            vegetation_density: 0,
            zoning_type: ZoningType::Normal,
            original_elevation: elevation,
            distance_to_water: NO_WATER,
            distance_to_sea: NO_WATER,
        }
    }

    /// Whether water stands on the ground.
    pub const fn is_wet(self) -> bool {
        self.water_level > self.elevation
    }

    /// The first y above both ground and water.
    pub const fn surface(self) -> i16 {
        if self.is_wet() {
            self.water_level
        } else {
            self.elevation
        }
    }
}
