use std::time::Duration;

use super::*;

impl Trial {
    /// Saves as many editors do: into another file, which then takes the first one's place.
    fn save(&mut self, definition: &str) {
        let draft = self.folder.path().join("draft");
        let file = self.folder.path().join("world.toml");
        fs::write(&draft, definition).unwrap();
        // Unlike a person, a test can save twice within one tick of the file system's clock.
        let later = fs::metadata(&file).unwrap().modified().unwrap() + Duration::from_secs(2);
        let opened = fs::File::options().write(true).open(&draft);
        opened.unwrap().set_modified(later).unwrap();
        fs::rename(draft, file).unwrap();
        self.wait(20);
    }

    fn problem(&mut self) -> Option<String> {
        match self.game.backend.notice()? {
            backend::Notice::Problem(problem) => Some(problem),
            backend::Notice::Busy(..) => None,
        }
    }
}

#[test]
fn a_saved_change_remakes_the_world_round_the_player() {
    let mut trial = Trial::new(FLAT);
    trial.save(&format!(
        "{FLAT}[[biomes]]\nid = 0\nname = \"plain\"\ndistance_to_sea_curve = [[0, 15]]"
    ));
    assert_eq!((trial.problem(), trial.feet()), (None, (10, 15, 20)));
}

#[test]
fn a_mistake_is_shown_over_the_old_world_until_it_is_mended() {
    let mut trial = Trial::new(FLAT);
    trial.save(&FLAT.replace("view_radius", "veiw_radius"));
    let problem = trial.problem().unwrap();
    assert!(
        problem.contains("line 4") && problem.contains("view_radius"),
        "{problem}"
    );
    assert!(trial.screen(80, 24).concat().contains("╭ Not loaded "));

    trial.press("\x1bw");
    trial.wait(10);
    assert!(!trial.screen(80, 24).concat().contains("Not loaded"));
    assert_eq!(trial.feet(), (11, 8, 20));

    trial.save(&format!("{FLAT}\n"));
    assert_eq!((trial.problem(), trial.feet()), (None, (11, 8, 20)));
}
