use hexfall_hex::{ChunkCoordinates, HexCoordinates, HexDirection, VoxelCoordinates};

#[test]
fn coordinates_keep_their_field_names_and_come_back_the_same() {
    let values = (
        HexCoordinates::new(1, -2),
        VoxelCoordinates::new(3, 4, 5),
        ChunkCoordinates::new(6, 7, 8),
        HexDirection::NorthEast,
    );
    let json = r#"[{"x":1,"z":-2},{"x":3,"y":4,"z":5},{"x":6,"z":7,"dimension":8},"NorthEast"]"#;
    assert_eq!(serde_json::to_string(&values).unwrap(), json);
    assert_eq!(serde_json::from_str(json).ok(), Some(values));
}
