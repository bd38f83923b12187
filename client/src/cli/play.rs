//! `hexfall play`: joins a database and plays.

use super::server_args::ServerArgs;
use crate::game::{self, Joining, Online, ScreenArgs};
use crate::net::{Credentials, Keyring};

const LONGEST_PROFILE: usize = 64;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    server: ServerArgs,

    /// What others see you called: 1 to 24 characters [default: the name that you already have, or Walker and a number]
    #[arg(long)]
    name: Option<String>,

    /// Which of your identities to play as. Give a second player on this machine another
    #[arg(long, value_name = "NAME", default_value = "default", value_parser = profile)]
    profile: String,

    #[command(flatten)]
    screen: ScreenArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let address = args.server.address()?;
    let credentials = match args.server.token() {
        Some(token) => Credentials::Token(token.to_owned()),
        None => Credentials::Keyring(Keyring::of_user(&address, &args.profile)?),
    };
    game::run(
        Online::open(Joining {
            address,
            credentials,
            name: args.name,
        })?,
        &args.screen,
    )
}

/// A profile names a folder, so it must be safe as one, and the same in any letter case.
fn profile(text: &str) -> Result<String, String> {
    let is_safe = text
        .chars()
        .all(|character| character.is_alphanumeric() || "-_".contains(character));
    if is_safe && (1..=LONGEST_PROFILE).contains(&text.chars().count()) {
        Ok(text.to_lowercase())
    } else {
        Err(format!(
            "use 1 to {LONGEST_PROFILE} letters, digits, hyphens and underscores"
        ))
    }
}
