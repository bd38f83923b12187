//! Serves a game's page from its `web` folder, with the npm package under `lib`.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;

use anyhow::{Context, Result, anyhow, ensure};
use tiny_http::{Header, Request, Response, Server};

use crate::cli::new_game::own_checkout;

/// Starts to serve `folder` on a `port` of 127.0.0.1, for as long as the program runs.
pub fn serve(folder: PathBuf, port: u16) -> Result<()> {
    let server =
        Server::http(("127.0.0.1", port)).map_err(|error| anyhow!("port {port}: {error}"))?;
    thread::spawn(move || {
        let mut package = None;
        for request in server.incoming_requests() {
            // The browser may have gone.
            let _ = match open(&folder, &mut package, &request) {
                Ok(Some(response)) => request.respond(response),
                Ok(None) => request
                    .respond(Response::from_string("There is no such file.").with_status_code(404)),
                Err(error) => request
                    .respond(Response::from_string(format!("{error:#}")).with_status_code(500)),
            };
        }
    });
    Ok(())
}

/// The `package` is built when the page is first asked for, so a game that is played in the terminal needs no Node.js.
fn open(
    folder: &Path,
    package: &mut Option<PathBuf>,
    request: &Request,
) -> Result<Option<Response<File>>> {
    let path = request.url().split('?').next().unwrap_or_default();
    let path = percent_encoding::percent_decode_str(path).decode_utf8_lossy();
    let steps = Vec::from_iter(path.split('/').filter(|step| !step.is_empty()));
    if steps.iter().any(|step| step.starts_with('.')) {
        return Ok(None);
    }
    let mut file = folder.join(steps.join("/"));
    if file.is_dir() {
        file.push("index.html");
    }
    let is_of_package = steps.first() == Some(&"lib") && !file.exists();
    if is_of_package || steps.is_empty() {
        let built = package.take().map_or_else(build_package, Ok)?;
        file = if is_of_package {
            built.join(steps.join("/"))
        } else {
            file
        };
        *package = Some(built);
    }
    let Some(opened) = File::open(&file).ok().filter(|_| file.is_file()) else {
        return Ok(None);
    };
    let kind = mime_guess::from_path(&file).first_or_octet_stream();
    let headers = [
        ("Content-Type", kind.as_ref()),
        ("Cache-Control", "no-cache"),
    ];
    let headers = headers
        .into_iter()
        .flat_map(|(name, value)| Header::from_bytes(name, value));
    Ok(Some(
        headers.fold(Response::from_file(opened), Response::with_header),
    ))
}

/// Gives the folder that has `lib`.
fn build_package() -> Result<PathBuf> {
    let root = own_checkout();
    let mut build = Command::new(root.join("scripts/build"));
    let built = (build.arg("web").stdin(Stdio::null()).stdout(Stdio::null()).status()).context(
        "the checkout of Hexfall that this command was built in is gone, and the page needs its npm package",
    )?;
    ensure!(
        built.success(),
        "the npm package did not build. The terminal of `hexfall dev` says why"
    );
    Ok(root.join("client/web/site"))
}
