use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use exercise_core::exercise::{Exercise, FeedbackRule};
use exercise_core::feedback::{Outcomes, Tested};
use exercise_core::result::Status;

use super::{RunOptions, Verdict, print_line};
use crate::browser::Engine;
use crate::catalog::{self, Found};
use crate::downloads::Downloads;
use crate::portable::Attachments;
use crate::scorm;
use crate::site::{PlatformOptions, Site, WorkbookOptions};
use crate::terminal::counted;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    workbook: WorkbookOptions,
    /// The folder to write the site to, or the zip file with --scorm [default: site, or scorm.zip]
    #[arg(short, long, visible_alias = "output", value_name = "PATH")]
    out: Option<PathBuf>,
    #[command(flatten)]
    platform: PlatformOptions,
    /// Leave out hidden tests and their files, for marks that you give with `grade`
    #[arg(long)]
    strip_hidden: bool,
    #[command(flatten)]
    options: RunOptions,
}

pub fn run(args: &Args) -> Result<Verdict> {
    let exercises = catalog::find(&args.workbook.paths)?;
    let downloads = Downloads::new(&args.options.packages);
    let mut stripper = Stripper { options: &args.options, downloads: &downloads, engine: None };
    let mut site =
        Site::gather(
            &exercises,
            &downloads,
            |exercise, found| if args.strip_hidden { stripper.strip(exercise, found) } else { Ok(()) },
        )?;
    if !site.faults.is_empty() {
        bail!("nothing was built\n{}", site.faults.join("\n"));
    }
    site.add_page(&args.workbook, &args.platform, None)?;
    let out = args.out.clone().unwrap_or_else(|| args.platform.scorm.map_or("site", |_| "scorm.zip").into());
    let next_step = if let Some(version) = args.platform.scorm {
        scorm::write(&site, &args.workbook.title(), version, &out)?;
        "Upload that file to your course as a SCORM package."
    } else {
        site.write(&out)?;
        "Put that folder on any web server."
    };
    print_line(format!("Built {} into {}. {next_step}", counted(exercises.len(), "exercise"), out.display()))?;
    Ok(Verdict::Done)
}

struct Stripper<'a> {
    options: &'a RunOptions,
    downloads: &'a Downloads,
    /// Started only if feedback rules need the names of a suite's cases.
    engine: Option<Engine>,
}

impl Stripper<'_> {
    /// Feedback rules that name a hidden test go with it.
    fn strip(&mut self, exercise: &mut Exercise, found: &Found) -> Result<()> {
        exercise.fixtures.retain(|fixture| !fixture.hidden);
        if std::mem::take(&mut exercise.hidden_tests).is_empty() {
            return Ok(());
        }
        // Where all the marks were hidden, the examples must carry some, or no check could be scored.
        if exercise.visible_tests.iter().all(|test| test.weight == Some(0.0)) {
            exercise.visible_tests.iter_mut().for_each(|test| test.weight = None);
        }
        if exercise.feedback.is_empty() {
            return Ok(());
        }
        let engine = match &mut self.engine {
            Some(engine) => engine,
            none => none.insert(Engine::start(&self.options.browser, 1, false)?),
        };
        let (mut scanned, mut attachments) =
            (Exercise { feedback: Vec::new(), ..exercise.clone() }, Attachments::default());
        if !attachments.gather(&mut scanned, &found.folder, self.downloads)?.is_empty() {
            // The site meets the same problems, and reports them.
            return Ok(());
        }
        engine.attach(attachments);
        let tests = if scanned.visible_tests.is_empty() { Ok(Vec::new()) } else { engine.scan(&scanned)? };
        let tests = tests.map_err(|fault| anyhow!("{}: {}", found.shown(), fault.message))?;
        let visible = Outcomes::new(tests.iter().filter_map(|test| {
            Some(Tested {
                name: test.name.as_ref()?.in_language("en"),
                file: test.file.as_deref(),
                hidden: test.hidden,
                status: Status::Passed,
            })
        }));
        let (kept, dropped): (Vec<_>, Vec<_>) =
            exercise.feedback.drain(..).partition(|rule| visible.problems(std::slice::from_ref(rule)).is_empty());
        // A default such as "All cases work" would speak where a dropped rule should have.
        let is_untrue = |rule: &FeedbackRule| rule.default && dropped.iter().any(|other| other.group == rule.group);
        exercise.feedback = kept.into_iter().filter(|rule| !is_untrue(rule)).collect();
        Ok(())
    }
}
