use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::commands::WrongCall;

/// The builds without a user interface come first: they start sooner.
const ON_PATH: [&str; 10] = [
    "chromium-headless-shell",
    "chrome-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "microsoft-edge-stable",
    "msedge",
];
const MACOS_APPS: [&str; 3] = ["Google Chrome", "Chromium", "Microsoft Edge"];
const WINDOWS_PROGRAMS: [&str; 3] = [
    r"Google\Chrome\Application\chrome.exe",
    r"Chromium\Application\chrome.exe",
    r"Microsoft\Edge\Application\msedge.exe",
];

pub fn browser(chosen: Option<&Path>) -> Result<PathBuf> {
    if let Some(chosen) = chosen {
        let advice = "set --browser or PYTHON_EXERCISE_BROWSER to an installed Chrome, Chromium or Edge";
        return Ok(which::which(chosen)
            .map_err(|_| WrongCall(format!("the browser {} was not found; {advice}", chosen.display())))?);
    }
    let applications = [Some("/".into()), dirs::home_dir()].into_iter().flatten();
    let macos = applications
        .flat_map(|root| MACOS_APPS.map(|app| root.join(format!("Applications/{app}.app/Contents/MacOS/{app}"))));
    let program_folders = ["ProgramFiles", "ProgramFiles(x86)", "LocalAppData"].into_iter().filter_map(env::var_os);
    let windows = program_folders.flat_map(|root| WINDOWS_PROGRAMS.map(|program| Path::new(&root).join(program)));
    ON_PATH
        .into_iter()
        .map(PathBuf::from)
        .chain(macos)
        .chain(windows)
        .find_map(|program| which::which(program).ok())
        .context(
            "no browser was found. Install Chrome, Chromium or Edge (on Debian: `apt-get install chromium`), \
         or give its path with --browser or PYTHON_EXERCISE_BROWSER",
        )
}
