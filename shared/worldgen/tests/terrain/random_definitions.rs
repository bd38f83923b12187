//! The rules hold for any valid definition, not just for tuned ones.

use std::fmt::Write;

use hexfall_worldgen::seed::Key;
use hexfall_worldgen::{Plan, PlanError};

use crate::world::{World, cases, check, recipe};

const SIZES: [&str; 8] = ["1x1", "2x2", "1x9", "4x4", "9x2", "5x5", "7x6", "3x3"];
/// One definition in this many gets a world large enough for the coarse step.
const COARSE_EVERY: u64 = 150;

/// Draws values that are often ordinary and sometimes at the very ends of their ranges.
struct Dice(Key);

impl Dice {
    fn below(&mut self, bound: u32) -> u32 {
        self.0 = self.0.with(1);
        self.0.below(bound)
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.below(odds) == 0
    }

    /// `[least, usual least, usual greatest, greatest]`.
    fn number(&mut self, [least, low, high, greatest]: [f64; 4]) -> f64 {
        match self.below(16) {
            0 => least,
            1 => greatest,
            2 => least + (greatest - least) * self.0.with(2).fraction() as f64,
            _ => low + (high - low) * self.0.with(2).fraction() as f64,
        }
    }

    fn whole(&mut self, range: [f64; 4]) -> f64 {
        self.number(range).round()
    }

    fn share(&mut self) -> f64 {
        self.number([0.0, 0.0, 1.0, 1.0])
    }

    fn interval(&mut self, range: [f64; 4]) -> String {
        let (a, b) = (self.number(range), self.number(range));
        format!("[{}, {}]", a.min(b), a.max(b))
    }

    fn curve(&mut self, first_x: f64, x_step: f64, y: [f64; 4]) -> String {
        let points =
            (0..=self.below(3)).map(|index| [first_x + x_step * f64::from(index), self.number(y)]);
        format!("{:?}", points.collect::<Vec<_>>())
    }

    fn noise(&mut self) -> String {
        format!(
            "{{ scale = {}, octaves = {}, persistence = {}, lacunarity = {}, offset = [{}, 0] }}",
            self.number([1.0, 6.0, 90.0, 100_000.0]),
            1 + self.below(8),
            self.share(),
            self.number([1.0, 1.5, 2.5, 4.0]),
            self.number([-1e6, 0.0, 0.0, 1e6]),
        )
    }

    fn painting(&mut self, letters: &[char]) -> String {
        let (width, height) = (self.whole([1.0, 2.0, 9.0, 90.0]) as u32, 1 + self.below(12));
        let mut row = || {
            String::from_iter(
                (0..width).map(|_| letters[self.below(letters.len() as u32) as usize]),
            )
        };
        let mut rows: Vec<_> = (0..height).map(|_| row()).collect();
        rows[0].replace_range(..1, &letters[0].to_string());
        format!("{rows:?}")
    }
}

fn definition(dice: &mut Dice) -> String {
    let mut text = land(dice);
    let letters = &['a', 'b', 'c', 'd', 'e', 'f'][..=dice.below(6) as usize];
    // These have dice of their own, so the land and the water do not depend on them.
    let (underground, start_in) = underground(&mut Dice(dice.0.named("underground")));
    writeln!(text, "[zones]\nstart_radius = {}", 1 + dice.below(16)).unwrap();
    text += start_in;
    if dice.one_in(3) {
        writeln!(text, "start_near = [{}, {}]", dice.share(), dice.share()).unwrap();
    }
    writeln!(
        text,
        "[biome_map]\nstep = {}\nlatitude = {}",
        dice.whole([1.0, 2.0, 9.0, 64.0]),
        dice.share()
    )
    .unwrap();
    writeln!(
        text,
        "temperature = {}\nmoisture = {}",
        dice.noise(),
        dice.noise()
    )
    .unwrap();
    if dice.one_in(4) {
        let legend: Vec<_> = letters
            .iter()
            .map(|letter| format!("{letter} = '{letter}'"))
            .collect();
        writeln!(
            text,
            "painted = {}\nlegend = {{ {} }}",
            dice.painting(letters),
            legend.join(", ")
        )
        .unwrap();
    }
    for (index, letter) in letters.iter().enumerate() {
        writeln!(
            text,
            "[[biomes]]\nid = {}\nname = '{letter}'\n{}{}",
            index * 25,
            ground(dice),
            water(dice)
        )
        .unwrap();
    }
    text + &underground
}

/// Settlements, and perhaps places with roads between them.
fn construction(dice: &mut Dice) -> String {
    let mut text = format!(
        "[[resources]]\nid = 1\nname = 'house'\ntype = 'structure'\nperimeter = 1\n\
         shape = [{{ block = 'planks', y = [-2, 3], radius = {} }}]\n\
         [[settlements]]\nname = 'village'\nspacing = 96\nstructures = ['house']\nsize = [1, 12]\nroads.width = {}\n{}",
        dice.number([0.0, 1.0, 5.0, 12.0]),
        1 + dice.below(9),
        ["", "middle = 'house'\n"][dice.below(2) as usize],
    );
    for place in 0..dice.below(4) {
        let contents =
            ["", "structure = 'house'", "structures = ['house', 'house']"][dice.below(3) as usize];
        let [x, z] = [(); 2].map(|()| dice.number([0.0, 0.25, 0.75, 1.0]));
        writeln!(
            text,
            "[[places]]\nname = '{place}'\nat = [{x}, {z}]\n{contents}"
        )
        .unwrap();
        if place > 0 {
            writeln!(
                text,
                "[[roads]]\nfrom = '{}'\nto = '{place}'\nwidth = {}",
                place - 1,
                1 + dice.below(9)
            )
            .unwrap();
        }
    }
    text
}

/// Some caves and veins, and perhaps the line that puts the start in a cave.
fn underground(dice: &mut Dice) -> (String, &'static str) {
    let mut text =
        String::from("[[resources]]\nid = 0\nname = 'rock'\nshape = [{ block = 'stone' }]\n");
    let networks = dice.below(4);
    for network in 0..networks {
        let (depth, radius) = (
            dice.whole([8.0, 8.0, 50.0, 96.0]),
            dice.number([4.0, 4.0, 10.0, 24.0]),
        );
        writeln!(
            text,
            "[[caves]]\nname = '{network}'\ndepth = [{depth}, {}]\nspacing = {}\nchamber_radius = [4, {radius}]\n\
             width = {}\nheight = {}\nwinding = {}\nloops = {}\nmouths = {}\nramps = {}\nchambers = {}\npools = {}\n\
             ground = 'sand'\nwalls = 'mud'\nresources = [{{ resource = 'rock', spawn_chance = 0.1 }}]",
            depth + 4.0,
            dice.number([24.0, 24.0, 50.0, 128.0]).max(3.0 * radius),
            dice.interval([3.0, 3.0, 6.0, 12.0]),
            dice.interval([4.0, 4.0, 8.0, 16.0]),
            dice.share(), dice.share(), dice.share(), dice.share(), dice.share(), dice.share(),
        )
        .unwrap();
    }
    let size = dice.whole([1.0, 4.0, 40.0, 512.0]);
    writeln!(text, "[[veins]]\nname = 'ore'\nblock = 'coal_ore'\ndepth = [1, 126]\nsize = {size}\nper_chunk = 16").unwrap();
    (
        text,
        if networks > 0 && dice.one_in(4) {
            "start_in = '0'\n"
        } else {
            ""
        },
    )
}

fn land(dice: &mut Dice) -> String {
    let shape = match dice.below(5) {
        0 => format!(
            "shape = 'painted'\nmask = {}",
            dice.painting(&['#', '#', '.'])
        ),
        1 => "land_threshold = 0\nedge_falloff = 0".to_owned(),
        other => format!(
            "shape = '{}'\nland_threshold = {}\nedge_falloff = {}\nradius = {}\nsea_margin = {}\nbounds = [{}, 0, 1, 1]",
            if other == 2 {
                "rectangular"
            } else {
                "circular"
            },
            dice.number([0.0, 0.1, 0.5, 1.0]),
            dice.number([0.0, 0.0, 0.5, 10.0]),
            dice.number([0.01, 0.9, 1.5, 10.0]),
            dice.number([0.0, 0.0, 0.2, 1.0]),
            dice.number([0.0, 0.0, 0.0, 0.99]),
        ),
    };
    format!(
        "[land]\n{shape}\nsea_level = {}\noutline = {}\nweathering = {}\nmin_sea_area = {}\nsea_floor_curve = {}\nnoise = {}\n",
        dice.whole([-999.0, -10.0, 40.0, 9999.0]),
        dice.share(),
        dice.share(),
        dice.whole([0.0, 0.0, 500.0, 1e8]),
        dice.curve(0.0, 20.0, [1.0, 1.0, 30.0, 11_000.0]),
        dice.noise(),
    )
}

fn ground(dice: &mut Dice) -> String {
    let heights = |usual| [-11_000.0, -3.0, usual, 11_000.0];
    let mut layer = |_| {
        format!(
            "{{ blend_mode = '{}', threshold = {}, elevation_range = {}, ridged = {}, noise = {} }}",
            if dice.one_in(4) { "override" } else { "add" },
            dice.number([0.0, 0.0, 0.6, 0.99]),
            dice.interval(heights(40.0)),
            dice.one_in(3),
            dice.noise(),
        )
    };
    let layers = [0, 1].map(&mut layer)[..dice.below(3) as usize].join(", ");
    format!(
        "elevation_layers = [{layers}]\ndistance_to_sea_curve = {}\ndistance_to_water_curve = {}\n\
         noise_water_multiplier = {}\ntransition_length = {}\nterracing = {}\n\
         climate = {{ temperature = {}, moisture = {} }}\n",
        dice.curve(0.0, 30.0, heights(20.0)),
        dice.curve(0.0, 10.0, heights(6.0)),
        dice.curve(0.0, 12.0, [0.0, 0.0, 1.5, 10.0]),
        dice.number([1.0, 1.0, 64.0, 64.0]),
        dice.one_in(4),
        dice.interval([0.0, 0.0, 1.0, 1.0]),
        dice.interval([0.0, 0.0, 1.0, 1.0]),
    )
}

fn water(dice: &mut Dice) -> String {
    let lakes = format!(
        "lakes = {{ threshold = {}, depth_multiplier = {}, max_lake_depth = {}, lake_sea_barriers = {}, swamp = {}, noise = {} }}\n",
        dice.number([0.0, 0.4, 0.7, 1.0]),
        dice.number([0.0, 0.5, 3.0, 100.0]),
        dice.whole([1.0, 1.0, 12.0, 100.0]),
        dice.one_in(2),
        dice.one_in(3),
        dice.noise(),
    );
    let rivers = format!(
        "rivers = {{ width = {}, depth_curve = {}, erosion = {}, min_lake_circumference = {}, pathfinding_costs = {}, \
         springs = {}, spring_elevation = {} }}\n",
        dice.number([1.5, 1.5, 16.0, 16.0]),
        dice.curve(0.0, 0.5, [1.0, 1.0, 5.0, 32.0]),
        dice.share(),
        dice.whole([0.0, 0.0, 80.0, 100_000.0]),
        dice.curve(-3.0, 3.0, [1.0, 1.0, 50.0, 1000.0]),
        dice.number([0.0, 0.4, 1.0, 1.0]),
        dice.below(3),
    );
    [lakes, rivers]
        .into_iter()
        .filter(|_| !dice.one_in(5))
        .collect()
}

#[test]
fn random_definitions_make_sound_worlds_or_are_refused_for_having_no_land() {
    let count = cases("HEXFALL_DEFINITIONS", 100);
    let mut with_roads = 0;
    let (mut with_rivers, mut with_lakes, mut without_sea, mut failures) = (0, 0, 0, Vec::new());
    for (seed, size) in (0..count).zip(SIZES.iter().cycle()) {
        let text = definition(&mut Dice(Key::new(seed, "definition")));
        let closed = ["[land]\nopen_edges = false", "[land]"][usize::from(seed % 3 > 0)];
        let text = text.replace("[land]", closed);
        let size = if seed % COARSE_EVERY == COARSE_EVERY - 1 {
            "64x37"
        } else {
            size
        };
        // Where the places cannot be built, the world is tried without them.
        let settled = text.clone() + &construction(&mut Dice(Key::new(seed, "works")));
        let (text, plan) = match Plan::new(recipe(&settled, seed, size)) {
            Ok(plan) => (settled, Ok(plan)),
            Err(_) => (text.clone(), Plan::new(recipe(&text, seed, size))),
        };
        let plan = match plan {
            Ok(plan) => plan,
            Err(error) => {
                assert_eq!(error, PlanError::NoLand);
                continue;
            }
        };
        let (report, tolerance) = (check(&plan), 2 * plan.recipe().plan_step());
        let (broken, error) = (
            Vec::from_iter(report.broken()),
            World::of(plan).distance_error(),
        );
        if !broken.is_empty() || error > tolerance {
            failures.push(format!(
                "seed {seed}, {size}: distances off by {error}, {broken:?}\n{text}"
            ));
        }
        with_roads += u64::from(report.statistics.road_cells > 0);
        with_rivers += u64::from(report.statistics.river_cells > 0);
        with_lakes += u64::from(report.statistics.joined_lakes > 0);
        without_sea += u64::from(report.statistics.sea_cells == 0);
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    let kinds = [with_rivers, with_lakes, without_sea, with_roads];
    assert!(
        kinds.iter().all(|&worlds| worlds > count / 8),
        "too tame to prove much: {kinds:?}"
    );
}
