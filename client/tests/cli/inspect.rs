//! `hexfall inspect` on local worlds.

use crate::folder::Folder;

fn inspect(args: &str) -> String {
    Folder::new().succeed(&format!("inspect {args}"))
}

#[test]
fn a_box_prints_as_json_from_the_bottom_up_whichever_corner_comes_first() {
    let text = inspect("flat --from -1,8,2 --to=-1,-99,2 --json");
    let voxels: Vec<serde_json::Value> = serde_json::from_str(&text).unwrap();
    assert_eq!(voxels.len(), 108);
    let lines: Vec<_> = text.lines().collect();
    assert_eq!(
        lines[1],
        r#"  {"x":-1,"y":-99,"z":2,"block":"stone","sunlight":0,"block_light":0},"#
    );
    assert_eq!(
        lines[108],
        r#"  {"x":-1,"y":8,"z":2,"block":"air","sunlight":15,"block_light":0}"#
    );
}

#[test]
fn one_voxel_prints_as_a_table() {
    let table = "     x      y      z  sunlight  block_light  block\n     \
                 3   2000      4        15            0  air\n";
    assert_eq!(inspect("--size 2 --from 3,2000,4"), table);
}

#[test]
fn bad_boxes_are_refused_with_the_cause() {
    for (args, code, cause) in [
        (
            "flat --from 0,0,0 --to 0,0,-1",
            1,
            "cell (0, -1) is outside the world",
        ),
        (
            "flat --from 0,-2147483648,0 --to 0,2147483647,0",
            1,
            "1 x 4294967296 x 1 voxels",
        ),
        ("flat --from 0,0", 2, "three whole numbers"),
        ("flat --from 0,0,0 --dimension 1", 2, "cannot be used with"),
    ] {
        let text = Folder::new().fail(&format!("inspect {args}"), code);
        assert!(text.contains(cause), "{args}: {text}");
    }
}
