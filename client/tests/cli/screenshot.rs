//! `hexfall screenshot` on local worlds.

use std::fs::File;
use std::io::BufReader;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, RgbImage};

use crate::folder::Folder;

const FLAT: &str = "flat --size 1 --distance 16 --resolution 64x36";

impl Folder {
    /// What it printed, and the picture that it wrote to the default file.
    fn shoot(&self, arguments: &str) -> (String, RgbImage) {
        let report = self.succeed(&format!("screenshot {arguments}"));
        (
            report,
            image::open(self.path("view.png")).unwrap().into_rgb8(),
        )
    }
}

#[test]
fn by_default_it_shows_green_land_under_a_blue_sky_and_always_the_same() {
    let folder = Folder::new();
    let (_, picture) = folder.shoot("--size 4 --resolution 96x54");
    let share = |channel: usize| {
        let is_strongest = |pixel: &&image::Rgb<u8>| pixel.0.iter().max() == Some(&pixel[channel]);
        picture.pixels().filter(is_strongest).count() * 100 / (96 * 54)
    };
    assert_eq!(picture.dimensions(), (96, 54));
    assert!(share(1) >= 8 && share(2) >= 25, "{} {}", share(1), share(2));
    assert_eq!(folder.shoot("--size 4 --resolution 96X54").1, picture);
}

#[test]
fn a_start_in_a_cave_is_shown_from_inside() {
    let arguments = "caverns --size 4 --distance 16 --resolution 64x36";
    let said = Folder::new().shoot(arguments).0;
    assert!(said.starts_with("Wrote view.png: at 32,66,64,"), "{said}");
}

#[test]
fn it_stands_where_it_is_told_and_says_so() {
    let folder = Folder::new();
    let said = |place| folder.shoot(&format!("{FLAT} {place}")).0;
    assert_eq!(
        said("--at -3,20 --yaw 90"),
        "Wrote view.png: at -3,8,20, yaw 90, hour 9.0\n"
    );
    assert_eq!(
        said("--at 5,30,6 --lift 2 --yaw -45 --hour 17.5"),
        "Wrote view.png: at 5,32,6, yaw -45, hour 17.5\n"
    );
}

#[test]
fn each_option_changes_the_picture() {
    let folder = Folder::new();
    let options = [
        "--yaw 0",
        "--yaw 90",
        "--yaw 0 --pitch -30",
        "--yaw 0 --hour 0",
        "--yaw 0 --rain 0",
        "--yaw 0 --lift 5",
    ];
    let pictures = options.map(|option| folder.shoot(&format!("{FLAT} {option}")).1);
    for (index, picture) in pictures.iter().enumerate() {
        assert!(!pictures[..index].contains(picture), "{}", options[index]);
    }
}

#[test]
fn a_gif_moves_only_when_it_rains() {
    let folder = Folder::new();
    let changes = |rain| {
        folder.succeed(&format!(
            "screenshot {FLAT} --rain {rain} --frames 5 -o new/rain.GIF"
        ));
        let file = BufReader::new(File::open(folder.path("new/rain.GIF")).unwrap());
        let frames = GifDecoder::new(file)
            .unwrap()
            .into_frames()
            .collect_frames()
            .unwrap();
        assert_eq!(frames.len(), 5);
        for frame in &frames {
            assert_eq!(frame.delay().numer_denom_ms(), (50, 1));
            assert!(frame.buffer().pixels().all(|pixel| pixel[3] == 255));
        }
        frames
            .windows(2)
            .filter(|pair| pair[0].buffer() != pair[1].buffer())
            .count()
    };
    assert_eq!([changes(0), changes(1)], [0, 4]);
}

#[test]
fn mistakes_are_named_and_leave_the_old_picture_alone() {
    let folder = Folder::new();
    folder.write("view.png", "old");
    let mistakes = [
        ("-o view.jpg", 2, "must end in .png or .gif"),
        ("--resolution 0x10", 2, "1 to 8192 pixels a side"),
        ("--resolution 9000x10", 2, "1 to 8192 pixels a side"),
        ("--hour 25", 2, "from 0 to 24"),
        ("--rain NaN", 2, "from 0 to 1"),
        ("--at 1,2,3,4", 2, "as X,Z or X,Y,Z"),
        ("flat --dimension 1", 2, "cannot be used with"),
        ("--dimension 1000", 2, "0..=999"),
        ("--seed 1 --database other", 2, "cannot be used with"),
        (
            "flat --size 1 --at 40,0",
            1,
            "40,0 is outside this world of 1x1 chunks",
        ),
        (
            "nowhere.toml",
            1,
            "nowhere.toml is neither a file nor a preset",
        ),
        (
            "flat --size 1 --resolution 1x1 -o view.png/a.png",
            1,
            "cannot write view.png/a.png",
        ),
    ];
    for (arguments, code, message) in mistakes {
        let error = folder.fail(&format!("screenshot {arguments}"), code);
        assert!(error.contains(message), "{arguments}: {error}");
    }
    assert_eq!(folder.read("view.png"), "old");
}
