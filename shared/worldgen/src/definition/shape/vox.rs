//! MagicaVoxel's files, whose axes are east, north and up.

use std::collections::BTreeMap;

use dot_vox::{Dict, DotVoxData, Frame, SceneNode};

use crate::definition::Color;

/// Far more steps than a walk through any real scene takes. One that loops would never end.
const MOST_VISITS: usize = 1 << 14;
/// No part of a scene is moved farther.
const FARTHEST: i32 = 1 << 14;
/// Voxels in a scene, before it is scaled.
const MOST_VOXELS: usize = 1 << 21;
const DAMAGED: &str = "the .vox file is damaged";

/// Colours by layer from the bottom, row from the north and column from the west.
type Colors = BTreeMap<[i32; 3], Color>;

/// Where a part of the scene lies: for each axis, the part's own that it takes and its sign.
#[derive(Clone, Copy)]
struct Transform {
    axes: [(usize, i32); 3],
    shift: [i32; 3],
}

/// All that the file's scene shows.
pub fn decode(bytes: &[u8]) -> Result<Colors, String> {
    if !bytes.starts_with(b"VOX ") {
        return Err("not a MagicaVoxel file".to_owned());
    }
    if is_nested(bytes) {
        return Err(DAMAGED.to_owned());
    }
    let file = dot_vox::load_bytes(bytes).map_err(|_| DAMAGED)?;
    let (mut colors, mut count) = (Colors::new(), 0);
    for (number, transform) in shown_models(&file).ok_or(DAMAGED)? {
        let model = file.models.get(number as usize).ok_or(DAMAGED)?;
        count += model.voxels.len();
        if count > MOST_VOXELS {
            return Err(format!("it has more than {MOST_VOXELS} voxels"));
        }
        // A model turns about its middle. Halves of a voxel keep that exact.
        let middle =
            [model.size.x, model.size.y, model.size.z].map(|side| side.min(256) as i32 / 2);
        for voxel in &model.voxels {
            let place = [voxel.x, voxel.y, voxel.z];
            let halves =
                transform.turn([0, 1, 2].map(|n| 2 * (i32::from(place[n]) - middle[n]) + 1));
            let [east, north, up] = [0, 1, 2].map(|n| halves[n].div_euclid(2) + transform.shift[n]);
            let color = file.palette.get(usize::from(voxel.i)).ok_or(DAMAGED)?;
            colors.insert([up, -north, east], Color([color.r, color.g, color.b]));
        }
    }
    Ok(colors)
}

/// Whether any chunk but the outermost has children. No editor writes those, and the reader would
/// follow them until its stack ran out.
fn is_nested(bytes: &[u8]) -> bool {
    // A chunk is its name, the lengths of its content and its children, and then those two.
    let header = |at: usize| {
        let length = |place: usize| {
            let word = bytes.get(at..)?.get(place..)?.first_chunk()?;
            Some(u32::from_le_bytes(*word) as usize)
        };
        Some(((at + 12).saturating_add(length(4)?), length(8)?))
    };
    let mut chunks = std::iter::successors(header(8), |&(end, _)| header(end.min(bytes.len())));
    chunks.next();
    chunks.any(|(_, children)| children > 0)
}

/// Each model that is not hidden, at its first frame. An old file has no scene, only models.
fn shown_models(file: &DotVoxData) -> Option<Vec<(u32, Transform)>> {
    if file.scenes.is_empty() {
        return Some(vec![(0, Transform::NONE)]);
    }
    let is_hidden = |attributes: &Dict| attributes.get("_hidden").is_some_and(|flag| flag == "1");
    let (mut shown, mut due) = (Vec::new(), vec![(0, Transform::NONE)]);
    for _ in 0..MOST_VISITS {
        let Some((node, outer)) = due.pop() else {
            return Some(shown);
        };
        match file.scenes.get(node as usize)? {
            SceneNode::Transform {
                attributes,
                frames,
                child,
                layer_id,
            } => {
                let layer = file.layers.get(*layer_id as usize);
                if !is_hidden(attributes)
                    && !layer.is_some_and(|layer| is_hidden(&layer.attributes))
                {
                    due.push((*child, outer.then(frames.first())?));
                }
            }
            SceneNode::Group { children, .. } if due.len() + children.len() <= MOST_VISITS => {
                due.extend(children.iter().rev().map(|&child| (child, outer)));
            }
            SceneNode::Group { .. } => return None,
            SceneNode::Shape { models, .. } => {
                shown.extend(models.first().map(|model| (model.model_id, outer)));
            }
        }
    }
    None
}

impl Transform {
    const NONE: Self = Self {
        axes: [(0, 1), (1, 1), (2, 1)],
        shift: [0; 3],
    };

    fn turn(self, vector: [i32; 3]) -> [i32; 3] {
        self.axes.map(|(axis, sign)| sign * vector[axis])
    }

    /// This, applied to what `frame` has moved and turned.
    fn then(self, frame: Option<&Frame>) -> Option<Self> {
        let position = frame.and_then(Frame::position);
        let moved = position.map_or([0; 3], |to| {
            [to.x, to.y, to.z].map(|part| part.clamp(-FARTHEST, FARTHEST))
        });
        // `Frame::orientation` panics at a byte that is no rotation.
        let byte = frame.and_then(|frame| frame.attributes.get("_r"));
        let byte: usize = byte.map_or(Some(0b0100), |byte| byte.parse().ok())?;
        let (first, second) = (byte & 3, byte >> 2 & 3);
        if first == second || first.max(second) == 3 {
            return None;
        }
        let inner = |axis: usize, sign: i32| {
            (
                [first, second, 3 - first - second][axis],
                if byte >> (4 + axis) & 1 == 1 {
                    -sign
                } else {
                    sign
                },
            )
        };
        let moved = self.turn(moved);
        Some(Self {
            axes: self.axes.map(|(axis, sign)| inner(axis, sign)),
            shift: [0, 1, 2].map(|n| self.shift[n] + moved[n]),
        })
    }
}
