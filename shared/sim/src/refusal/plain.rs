//! Refusals as a player is told them, with no ids, coordinates or names of calls.

use hexfall_world::WorldError;

use super::Refusal;

impl Refusal {
    /// The words for somebody who plays, and sees what they aim at. A temporary refusal
    /// [stays one](Self::is_temporary).
    pub fn in_plain_words(&self) -> String {
        let spaced = |name: &str| name.replace('_', " ");
        match self {
            Self::World(error) => return of_the_world(error),
            Self::NotJoined => "you are not in a world yet",
            Self::Closed(_) => "that world is closed",
            Self::NoWorld(_) => "there is no such world",
            Self::Planning { .. } => "that world is still being made; try again shortly",
            Self::Deleting { .. } => "that world is being deleted",
            Self::Failed { .. } => "that world could not be made",
            Self::AlreadyThere(_) => "you are already there",
            Self::ChunkOutside { .. } => "the world ends here",
            Self::TooFast(_) | Self::Unfinished { .. } => "too fast: slow down a little",
            Self::Busy(_) | Self::StorageSpent => "the server is busy; try again shortly",
            Self::NoHeadroom(_) => "there is no room above you",
            Self::NothingToUse(_) => "there is nothing there to use",
            Self::ResourceElsewhere { .. } => "that is out of reach",
            Self::UnknownResource(_) | Self::UnknownEntity(_) | Self::EntityElsewhere { .. } => {
                "that has gone"
            }
            Self::PlayerInTheWay { name, .. } => return format!("{name} is in the way"),
            Self::EntityInTheWay { name, .. } => {
                return format!("the {} is in the way", spaced(name));
            }
            Self::NothingToHarvest { name, .. } => {
                return format!("the {} has nothing to harvest", spaced(name));
            }
            Self::GoneForGood { name, .. }
            | Self::Depleted { name, .. }
            | Self::RespawnBlocked { name, .. } => return format!("the {} has gone", spaced(name)),
            Self::NotStarted { thing, .. } => {
                return format!("the {} takes longer; keep at it", spaced(thing));
            }
            Self::NoTool { thing, tools } => {
                return spaced(&format!("you need a tool for the {thing}: {tools}"));
            }
            Self::TooFewItems { item, needed, held } => {
                return format!("you need {needed} {}, and have {held}", spaced(item));
            }
            Self::TooFewStored { item, held } => {
                return format!("it has only {held} {} now", spaced(item));
            }
            Self::TooManyItems { item, .. } => {
                return format!("you can carry no more {}", spaced(item));
            }
            _ => return self.to_string(),
        }
        .to_owned()
    }
}

fn of_the_world(error: &WorldError) -> String {
    use WorldError as E;
    let words = match error {
        E::OutsideWorld { .. } | E::ChunkOutsideWorld { .. } => "the world ends here".into(),
        E::NotGenerated(_) => "that land is still being made; try again shortly".into(),
        E::TooFarFromGround { at, elevation } => match at.y < i32::from(*elevation) {
            true => "you can go no deeper".into(),
            false => "you can build no higher".into(),
        },
        E::ForbiddenZone(_) => "nobody may build or dig here".into(),
        E::StartZone(_) => "nobody may build or dig at the start; walk a little way out".into(),
        E::WouldFlood { zone, .. } => format!("that would let water into {zone}"),
        E::HoldsUp { resource, .. } => format!("that holds up the {resource}"),
        E::WillReturn { resource, .. } => format!("the {resource} is going to grow back here"),
        E::OnPerimeter { resource, .. } => format!("that is too close to the {resource}"),
        E::NoRoom { resource, .. } => format!("there is no room for the {resource}"),
        E::HarvestInstead { resource, .. } => format!("harvest the {resource} instead of digging"),
        E::NoClearLine(_) => "something is in the way".into(),
        E::NothingToDig(_) => "there is nothing there to dig".into(),
        E::Occupied { block, .. } | E::Blocked { block, .. } => {
            format!("the {block} is in the way")
        }
        E::OutOfReach { .. } | E::NotAdjacent { .. } => "that is out of reach".into(),
        _ => error.to_string(),
    };
    words.replace('_', " ")
}
