use super::*;
use crate::mark::bucket;

#[test]
fn bytes_1_to_144_decode_and_encode_back_and_no_others_do() {
    for byte in 0..=u8::MAX {
        let expected = (1..=144).contains(&byte).then_some(byte);
        assert_eq!(Mark::from_byte(byte).map(Mark::to_byte), expected);
    }
}

#[test]
fn each_kind_has_its_documented_bytes() {
    for bucket in 0..BUCKETS {
        assert_eq!(
            Mark::new(MarkKind::Drop, bucket, 3).to_byte(),
            1 + bucket * 4 + 3
        );
        assert_eq!(
            Mark::new(MarkKind::Splash, bucket, 7).to_byte(),
            33 + bucket * 8 + 7
        );
        assert_eq!(
            Mark::new(MarkKind::Stream, bucket, 2).to_byte(),
            97 + bucket * 4 + 2
        );
        assert_eq!(
            Mark::new(MarkKind::Flake, bucket, 1).to_byte(),
            129 + bucket * 2 + 1
        );
    }
}

#[test]
fn each_byte_has_its_documented_glyph() {
    let glyphs = |bytes: std::ops::RangeInclusive<u8>| -> String {
        bytes
            .map(|byte| Mark::from_byte(byte).unwrap().glyph())
            .collect()
    };
    assert_eq!(glyphs(1..=32), "|:..".repeat(8));
    assert_eq!(glyphs(33..=96), ".|'*\\/..".repeat(8));
    assert_eq!(glyphs(97..=128), ".,-~".repeat(8));
}

#[test]
fn buckets_run_from_7_near_to_0_far() {
    assert_eq!(
        [0.0, 0.125, 0.126, 0.5, 0.875, 0.876, 1.0].map(bucket),
        [7, 7, 6, 4, 1, 0, 0]
    );
}

#[test]
fn the_nearest_and_the_farthest_of_each_kind_encode_within_their_ranges() {
    let painted = |z: f32, depth: u8, add: &dyn Fn(&mut Rain, f32)| {
        let mut rain = Rain::new(0, 1, 10);
        add(&mut rain, z);
        rain.tick(
            &scene(1, 10, |_, _| ScenePoint {
                flow: [0.0, 0.1],
                ..surface(depth)
            }),
            CALM,
        );
        rain.cells()[0]
    };
    let drop = |rain: &mut Rain, z| rain.droplets.push(0.5, 0.0, z, 0.25);
    let splash = |rain: &mut Rain, z| {
        rain.splashes
            .push(&landing(0.5, 0.5, z), splashes::Shape::Crown, 0.0);
    };
    let stream = |rain: &mut Rain, z| rain.streams.start(&landing(0.5, 0.5, z));

    assert_eq!([painted(0.0, 0, &drop), painted(1.0, 0, &drop)], [29, 1]);
    assert_eq!(
        [painted(0.0, 255, &splash), painted(1.0, 31, &splash)],
        [92, 36]
    );
    assert_eq!(
        [painted(0.0, 255, &stream), painted(1.0, 31, &stream)],
        [128, 100]
    );
}

#[test]
fn the_nearer_of_two_marks_wins_in_either_order() {
    // Both are in bucket 3. The nearer shows its trail where the farther has its head.
    let (near, far) = ((3.0, 0.55), (2.0, 0.6));
    for drops in [[near, far], [far, near]] {
        let mut rain = Rain::new(0, 1, 20);
        for (y, z) in drops {
            rain.droplets.push(0.5, y, z, 0.5);
        }
        rain.tick(&Scene::new(1, 1), CALM);
        assert_eq!(lines(&rain)[..5].concat(), "..:| ");
    }
}
