//! The `hexfall` command.

mod admin;
mod area;
mod check;
mod database_args;
mod dev;
mod export;
mod inspect;
mod link;
mod map;
mod new;
mod new_game;
mod number;
mod play;
mod preview;
mod schema;
mod screenshot;
mod server_args;
mod upload;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::text::printable_lines;

/// Walk a Hexfall world in a terminal, and make your own.
#[derive(Parser)]
#[command(name = "hexfall", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten, next_help_heading = "Options of play")]
    play: play::Args,
}

// Each command is a module with its `Args` and a `run`.
#[derive(Subcommand)]
enum Command {
    /// Join a database and play. This is what runs with no command
    Play(play::Args),
    /// Walk a world made on this machine, with no server. It reloads when its file is saved
    Preview(preview::Args),
    /// Write a commented definition to start from
    New(new::Args),
    /// Print the JSON Schema of a definition, for completion in an editor
    Schema(schema::Args),
    /// Write a game of your own: a SpacetimeDB module that depends on Hexfall
    NewGame(new_game::Args),
    /// Run the game in this folder on a private host, and publish it again at every save
    Dev(dev::Args),
    /// Store a definition in a database, or update a live world with it
    Upload(upload::Args),
    /// Run a server: ban players, see who changed a place, and put it right
    Admin(admin::Args),
    /// Make several databases one game, each with its own dimensions
    Link(link::Args),
    /// Write a world as height maps, images and JSON, or as a glTF mesh, for other engines
    Export(export::Args),
    /// Draw a world from above, as a PNG
    Map(map::Args),
    /// Draw the game's view as a PNG, or its rain as a GIF
    Screenshot(screenshot::Args),
    /// Prove a world sound, and print its statistics and hash
    Check(check::Args),
    /// Print the blocks and light in a box of voxels
    Inspect(inspect::Args),
}

impl Command {
    fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Play(args) => play::run(args),
            Self::Preview(args) => preview::run(args),
            Self::New(args) => new::run(args),
            Self::Schema(args) => schema::run(args),
            Self::NewGame(args) => new_game::run(args),
            Self::Dev(args) => dev::run(args),
            Self::Upload(args) => upload::run(args),
            Self::Admin(args) => admin::run(args),
            Self::Link(args) => link::run(args),
            Self::Export(args) => export::run(args),
            Self::Map(args) => map::run(args),
            Self::Screenshot(args) => screenshot::run(args),
            Self::Check(args) => check::run(args),
            Self::Inspect(args) => inspect::run(args),
        }
    }
}

/// Runs the process's command line. An error exits 1, and a mistake of usage exits 2.
pub fn main() -> ExitCode {
    let Cli { command, play } = Cli::parse();
    match command.unwrap_or(Command::Play(play)).run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // If standard error is closed too, the exit code still tells.
            let _ = writeln!(
                io::stderr(),
                "error: {}",
                printable_lines(&format!("{error:#}"))
            );
            ExitCode::FAILURE
        }
    }
}

/// A reader such as `head` has seen enough, which is no fault.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
