use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::{Verdict, print_line};
use crate::catalog;
use crate::disk::belongs_to_exercise;
use crate::downloads::{Downloads, PackageOptions};
use crate::http::{self, Host, Socket};
use crate::site::{Site, WorkbookOptions};
use crate::terminal::printable;

const USUAL_PORT: u16 = 8000;
const LOOK_EVERY: Duration = Duration::from_millis(250);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    workbook: WorkbookOptions,
    /// The port on 127.0.0.1 [default: 8000, or any free one]
    #[arg(long)]
    port: Option<u16>,
    #[command(flatten)]
    packages: PackageOptions,
}

#[derive(Default)]
struct Preview(Mutex<Shown>);

#[derive(Default)]
struct Shown {
    site: Site,
    revision: u64,
    /// Those that show this revision.
    pages: Vec<Socket>,
}

fn reload(mut page: Socket) {
    // The page may have been closed.
    page.send("changed".into()).ok();
}

impl Host for Preview {
    fn file(&self, path: &str) -> Option<Cow<'static, [u8]>> {
        self.shown().site.file(path).ok()
    }

    /// The files may have changed again while the page was loading.
    fn accept(&self, revision: &str, page: Socket) {
        let mut shown = self.shown();
        if revision.parse() == Ok(shown.revision) { shown.pages.push(page) } else { reload(page) }
    }
}

impl Preview {
    fn shown(&self) -> MutexGuard<'_, Shown> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn show(&self, mut site: Site, workbook: &WorkbookOptions) -> Result<()> {
        site.faults.iter().for_each(|fault| eprintln!("error: {}", printable(fault)));
        let mut shown = self.shown();
        shown.revision += 1;
        site.add_page(workbook, &Default::default(), Some(shown.revision))?;
        shown.site = site;
        shown.pages.drain(..).for_each(reload);
        Ok(())
    }
}

pub fn run(Args { workbook, port, packages }: &Args) -> Result<Verdict> {
    let downloads = Downloads::new(packages);
    let gather = || Site::gather(&catalog::find(&workbook.paths)?, &downloads, |_, _| Ok(()));
    let (preview, mut shown) = (Arc::new(Preview::default()), snapshot(&workbook.paths));
    preview.show(gather()?, workbook)?;
    let port = match *port {
        Some(port) => http::serve(port, preview.clone())
            .with_context(|| format!("cannot use port {port}; choose another with --port"))?,
        None => http::serve(USUAL_PORT, preview.clone()).or_else(|_| http::serve(0, preview.clone()))?,
    };
    print_line(format!("Previewing at http://127.0.0.1:{port}/ until you press Ctrl-C."))?;
    loop {
        std::thread::sleep(LOOK_EVERY);
        let now = snapshot(&workbook.paths);
        if now != shown {
            shown = now;
            preview.show(gather().unwrap_or_else(|error| Site::failed(&error)), workbook)?;
        }
    }
}

/// Looking, unlike the system's notifications, also works on the network drives that schools use.
fn snapshot(paths: &[PathBuf]) -> Vec<(PathBuf, u64, Option<SystemTime>)> {
    // A JSON exercise's fixtures lie beside it.
    let roots = paths
        .iter()
        .map(|path| if path.is_file() { WalkDir::new(catalog::parent(path)).max_depth(2) } else { WalkDir::new(path) });
    let entries = roots.flat_map(|walk| walk.sort_by_file_name().into_iter().filter_entry(belongs_to_exercise));
    let files = entries
        .flatten()
        .filter_map(|entry| Some((entry.path().metadata().ok().filter(|about| about.is_file())?, entry.into_path())));
    files.map(|(about, path)| (path, about.len(), about.modified().ok())).collect()
}
