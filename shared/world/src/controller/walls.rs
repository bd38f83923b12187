//! The sides of a cell that a body cannot pass, and how it slides along them.
//!
//! A wall of hexagons is a zigzag, which would catch a body in every notch. So two barred cells side
//! by side act as one flat face, and three as a face across the notch that they make.

use std::ops::{Add, Sub};

use hexfall_hex::HexDirection;

use super::ONE;

/// How far a body's middle may go toward a barred cell, toward the corner between two, and toward a drop.
const TO_A_FACE: i32 = ONE * 28 / 100;
const TO_A_CORNER: i32 = ONE * 146 / 1000;
const TO_AN_EDGE: i32 = ONE * 46 / 100;
/// A wall that is too near by no more than this is a matter of rounding.
const SLACK: i32 = 4;

/// The sine of 60 degrees.
const ROW: i32 = 3547;
/// The ways to the six neighbours, counterclockwise from east, with those to the corners between.
const NORMALS: [Flat; 12] = {
    let cosines = [
        ONE,
        ROW,
        ONE / 2,
        0,
        -ONE / 2,
        -ROW,
        -ONE,
        -ROW,
        -ONE / 2,
        0,
        ONE / 2,
        ROW,
    ];
    let (mut normals, mut turn) = ([Flat::ZERO; 12], 0);
    while turn < 12 {
        normals[turn] = Flat {
            east: cosines[turn],
            south: cosines[(turn + 3) % 12],
        };
        turn += 1;
    }
    normals
};

/// A level vector.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Flat {
    pub east: i32,
    pub south: i32,
}

impl Flat {
    pub const ZERO: Self = Self { east: 0, south: 0 };

    /// Rounded up.
    pub fn length(self) -> i32 {
        let squared = self.east.unsigned_abs().pow(2) + self.south.unsigned_abs().pow(2);
        squared
            .checked_sub(1)
            .map_or(0, |less| less.isqrt() as i32 + 1)
    }

    /// Rounded toward zero.
    pub fn scaled(self, times: i32, over: i32) -> Self {
        Self {
            east: self.east * times / over,
            south: self.south * times / over,
        }
    }

    pub fn at_most(self, most: i32) -> Self {
        match self.length() {
            length if length > most => self.scaled(most, length),
            _ => self,
        }
    }

    /// If this offset lies in a neighbouring cell, which that is, and the offset there.
    pub fn beyond_its_cell(self) -> Option<(HexDirection, Self)> {
        let side =
            (HexDirection::all().into_iter()).max_by_key(|&side| self.along(Self::toward(side)))?;
        (self.along(Self::toward(side)) > ONE / 2).then(|| (side, self - Self::toward(side)))
    }

    /// The way from a cell's middle to that of its neighbour.
    pub fn toward(side: HexDirection) -> Self {
        NORMALS[2 * side as usize]
    }

    /// Whether it points within 60 degrees of a side.
    pub fn heads_for(self, side: HexDirection) -> bool {
        2 * self.along(Self::toward(side)) > self.length()
    }

    fn along(self, normal: Self) -> i32 {
        (self.east * normal.east + self.south * normal.south) / ONE
    }
}

impl Add for Flat {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            east: self.east + other.east,
            south: self.south + other.south,
        }
    }
}

impl Sub for Flat {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other.scaled(-1, 1)
    }
}

pub(super) struct Walls {
    /// The height at which each neighbour is entered, if it can be.
    ways: [Option<i32>; 6],
    /// Each one's normal, and how far a body may go that way.
    faces: Vec<(Flat, i32)>,
    /// The way into a notch of three barred cells.
    notch: Option<Flat>,
}

impl Walls {
    /// `edges` are the ways that lead to a drop, for a body that is to stop there.
    pub fn new(mut ways: [Option<i32>; 6], edges: [bool; 6]) -> Self {
        let (mut faces, mut notch, barred) = (Vec::new(), None, ways.map(|way| way.is_none()));
        for side in 0..6 {
            match [4, 5, 0, 1, 2].map(|turn| barred[(side + turn) % 6]) {
                [_, false, true, false, _] => faces.push((NORMALS[2 * side], TO_A_FACE)),
                [earlier, before, true, true, later] => {
                    faces.push((NORMALS[2 * side + 1], TO_A_CORNER));
                    notch = notch.or((before && !earlier && !later).then_some(NORMALS[2 * side]));
                }
                _ if edges[side] => {
                    faces.push((NORMALS[2 * side], TO_AN_EDGE));
                    ways[side] = None;
                }
                _ => {}
            }
        }
        Self { ways, faces, notch }
    }

    pub fn way(&self, side: HexDirection) -> Option<i32> {
        self.ways[side as usize]
    }

    /// Where a body gets to that would `travel` so far. A face that is too near pushes it by `shove`.
    pub fn slide(&self, from: Flat, travel: Flat, shove: i32) -> Flat {
        let mut to = from + travel;
        if (self.faces.iter()).all(|&(normal, limit)| to.along(normal) <= limit + SLACK) {
            return to;
        }
        if let Some(notch) = self.notch {
            to = to - notch.scaled(travel.along(notch).max(0), ONE);
        }
        // Leaving one face may lead into another.
        for &(normal, limit) in self.faces.iter().cycle().take(3 * self.faces.len()) {
            let excess = to.along(normal) - limit.max(from.along(normal) - shove);
            if excess > SLACK {
                to = to - normal.scaled(excess, ONE);
            }
        }
        from + (to - from).at_most(travel.length().max(shove))
    }
}
