//! The definition in which an author builds freely.

use hexfall_worldgen::definition::AIR;
use hexfall_worldgen::{Definition, DefinitionError};
use toml_edit::Value;

use crate::Project;

/// What the project's own text is called while it is extended.
const OWN_TEXT: &str = "<the project>.toml";
const REACH: u32 = 16;
const AT_ONCE: &str = "tool = []\nseconds = 0\n";

impl Project {
    /// The same land with a long reach, where any block can be placed, and nothing takes a tool or time.
    pub fn definition_for_building(&self) -> Result<Definition, DefinitionError> {
        // A definition is made only from text. This reading finds the blocks that the second changes.
        let own = self.definition()?;
        let mut text = format!("extends = '{OWN_TEXT}'\nrules.reach = {REACH}\n");
        let blocks = own.blocks().iter().filter(|block| block.variant == 0);
        for block in blocks.filter(|block| block.id != AIR && block.name != "water") {
            let (id, name) = (block.id, Value::from(&block.name));
            text += &format!("[[blocks]]\nid = {id}\nname = {name}\n{AT_ONCE}");
            text += &format!("cost = {{ {name} = 1 }}\n");
            // A block that a model has added is in no text.
            if block.name == block.color.to_string() {
                text += &format!("color = {name}\n");
            }
        }
        for resource in own.resources().iter().filter(|it| it.amount.max > 0) {
            text += &format!("[[resources]]\nid = {}\n{AT_ONCE}", resource.id);
        }
        Definition::from_toml_with_files(&text, |path| match path {
            OWN_TEXT => Ok(self.text.clone().into_bytes()),
            _ => self.files.read(path),
        })
    }
}
