//! `hexfall play`: joins a database and plays.

use super::server_args::ServerArgs;
use crate::game::{self, Joining, Online, ScreenArgs};
use crate::net::Credentials;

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

    /// A guest's recovery code from the browser game. The profile plays as them from now on
    #[arg(long, value_name = "CODE")]
    recover: Option<String>,

    /// Let --token go to the other hosts that the database is linked with
    #[arg(long)]
    trust_links: bool,

    #[command(flatten)]
    screen: ScreenArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let address = args.server.address()?;
    let credentials = match (args.recover, args.server.token()) {
        (Some(code), _) => Credentials::Recovery(args.profile, code.split_whitespace().collect()),
        (None, Some(token)) => Credentials::Token(token.to_owned(), args.trust_links),
        (None, None) => Credentials::Profile(args.profile),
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
