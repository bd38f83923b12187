//! `hexfall new-game`: writes a SpacetimeDB module that depends on Hexfall.

mod source;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::output::{create, report};
use source::Source;
pub(super) use source::own_checkout;

/// Each file's place and text. `@NAME@` stands for what [`Project::fill`] puts there.
const FILES: [(&str, &str); 10] = [
    ("Cargo.toml", include_str!("new_game/manifest.toml")),
    (".cargo/config.toml", include_str!("new_game/config.toml")),
    (".gitignore", "/target\n/spacetime.local.json\n"),
    ("README.md", include_str!("new_game/README.md")),
    ("spacetime.json", include_str!("new_game/spacetime.json")),
    ("src/lib.rs", include_str!("new_game/lib.rs")),
    ("tests/game.rs", include_str!("new_game/test.rs")),
    (
        "web/index.html",
        include_str!("../../web/template/index.html"),
    ),
    ("web/main.js", include_str!("../../web/template/main.js")),
    ("world.toml", super::new::TEMPLATE),
];

/// A new repository often has these already. They are left as they are.
const OPTIONAL: [&str; 2] = [".gitignore", "README.md"];

/// `scripts/test` builds a game on both ends of this range.
const SPACETIMEDB_2: &str = r#"# Hexfall has been checked with these versions. To try a later one, raise the upper bound and run
# `cargo update spacetimedb`.
spacetimedb = ">=2.10.1, <=2.14.0""#;

const LONGEST_NAME: usize = 48;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write. Its name becomes the database's
    dir: PathBuf,
    /// A checkout of Hexfall, or its git URL [default: the git remote of the checkout that this
    /// command was built in, or else that checkout]
    #[arg(long, value_name = "PATH_OR_GIT_URL")]
    hexfall: Option<String>,
    /// The SpacetimeDB crates to build on. A module on 1 loads on every host, and one on 2 needs 2.x
    #[arg(long, value_enum, value_name = "MAJOR", default_value = "2")]
    spacetimedb: Major,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Major {
    #[value(name = "1")]
    One,
    #[value(name = "2")]
    Two,
}

struct Project {
    name: String,
    source: Source,
    major: Major,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let project = Project {
        name: database_name(&args.dir)?,
        source: Source::find(args.hexfall.as_deref())?,
        major: args.spacetimedb,
    };
    let mut files = Vec::new();
    for (name, template) in FILES {
        let path = args.dir.join(name);
        let is_taken = path.symlink_metadata().is_ok();
        ensure!(
            !is_taken || OPTIONAL.contains(&name),
            "{} already exists; choose another folder",
            path.display()
        );
        files.extend((!is_taken).then(|| (path, project.fill(template))));
    }
    write_all_or_none(&files)?;

    let (name, dir) = (&project.name, args.dir.display());
    report(&format!(
        "Wrote the game {name} in {dir}. Go there and run:"
    ))?;
    report("  hexfall dev     runs it, serves its page, and publishes it again at every save")?;
    report("  hexfall play    in another terminal")?;
    report("  cargo test")?;
    if let Source::Path(root) = &project.source {
        report(&format!(
            "It takes Hexfall from {root}, so it builds only on this machine. A teammate must put \
             the path of their own checkout in Cargo.toml. Or put `git = \"URL\"` there in place of \
             both paths, which --hexfall URL does for a new game."
        ))?;
    }
    Ok(())
}

impl Project {
    fn fill(&self, template: &str) -> String {
        let (version, features) = match self.major {
            Major::One => (
                r#"spacetimedb = "=1.4.0""#,
                r#", default-features = false, features = ["spacetimedb-1"]"#,
            ),
            Major::Two => (SPACETIMEDB_2, ""),
        };
        let mut text = template.to_owned();
        if self.major == Major::One {
            text = text
                .replace("accessor = ", "name = ")
                .replace("ctx.sender()", "ctx.sender");
        }
        let server = self.source.dependency(source::LIBRARY) + features;
        let testing = self.source.dependency(source::TESTING);
        let text = (text.replace("@NAME@", &self.name)).replace("@SPACETIMEDB@", version);
        // The source goes in last and once, so that nothing in its path is taken for a blank.
        let parts = text.split("@TESTING@");
        Vec::from_iter(parts.map(|part| part.replace("@SERVER@", &server))).join(&testing)
    }
}

/// The folder's name as hosts and cargo both take it: lower-case words and hyphens, from a letter.
fn database_name(dir: &Path) -> anyhow::Result<String> {
    let whole = dir.canonicalize().or_else(|_| std::path::absolute(dir));
    let whole = whole.context("the folder needs a name")?;
    let folder = whole.file_name().unwrap_or_default().to_string_lossy();
    let folder: String = folder.to_lowercase().chars().take(LONGEST_NAME).collect();
    let parts = folder.split(|character: char| !character.is_ascii_alphanumeric());
    let mut words: Vec<&str> = parts.filter(|word| !word.is_empty()).collect();
    if !words
        .first()
        .is_some_and(|word| word.starts_with(char::is_alphabetic))
    {
        words.insert(0, "game");
    }
    Ok(words.join("-"))
}

fn write_all_or_none(files: &[(PathBuf, String)]) -> anyhow::Result<()> {
    for (written, (path, text)) in files.iter().enumerate() {
        create(path, text.as_bytes()).inspect_err(|_| {
            // The first error is the one to report.
            (files[..written].iter()).for_each(|(path, _)| drop(fs::remove_file(path)));
        })?;
    }
    Ok(())
}
