//! A catalog made from rows, as a client makes it.

use hexfall_world::{Catalog, CatalogRows};

use crate::fixtures::*;

#[test]
fn a_catalog_reads_back_from_its_rows_and_refuses_damaged_ones() {
    let spoiled = |spoil: fn(&mut CatalogRows)| {
        let mut rows = CATALOG.rows().clone();
        spoil(&mut rows);
        Catalog::new(rows).map_err(|error| error.to_string())
    };
    assert_eq!(
        spoiled(|rows| rows.blocks.reverse()).unwrap().rows(),
        CATALOG.rows()
    );
    let refuses = |spoil, cause| assert!(spoiled(spoil).unwrap_err().contains(cause), "{cause}");
    refuses(|rows| rows.blocks[0].light = 1, "block 0 is not air");
    refuses(|rows| rows.blocks[0].solid = true, "block 0 is not air");
    refuses(|rows| rows.blocks[3].solid = true, "\"water\"");
    refuses(|rows| rows.blocks[1].solid = false, "the ground of biome 0");
    refuses(|rows| rows.blocks[2].solid = false, "the ground of biome 0");
    refuses(|rows| rows.blocks[3].name.clear(), "\"water\"");
    refuses(|rows| rows.blocks[2].id = 1, "block 1 is listed twice");
    refuses(|rows| rows.biomes.clear(), "no biome");
    refuses(
        |rows| rows.biomes[0].base_block = TORCH,
        "not opaque and solid",
    );
    refuses(
        |rows| rows.resources[0].shape[0].x = 127,
        "more than 31 cells",
    );
    refuses(
        |rows| rows.resources[0].shape[0].block = 77,
        "unknown block 77",
    );
}
