//! SCORM 1.2 and 2004: score, completion and resume through a platform's run-time API.

use std::io::{Read, Write};
use std::str::FromStr;

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD as BASE64;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use super::marks::{Mark, in_parts};
use super::{MAX_WORK_BYTES, Report, Scoring, Workbook};

/// Begins the saved data, and names its encoding: JSON, zlib, base64.
const SAVED_DATA_PREFIX: &str = "pe1:";
const SCORE_PARTS: f64 = 10_000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Version {
    V1_2,
    V2004,
}

impl FromStr for Version {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = [Self::V1_2, Self::V2004].into_iter().find(|version| version.name() == name.trim());
        known.ok_or_else(|| format!("`{name}` is not a SCORM version. Use 1.2 or 2004."))
    }
}

impl Version {
    fn pick<T>(self, in_1_2: T, in_2004: T) -> T {
        if self == Self::V1_2 { in_1_2 } else { in_2004 }
    }

    pub fn name(self) -> &'static str {
        self.pick("1.2", "2004")
    }

    /// The property of the platform's window that holds the API.
    pub fn api_name(self) -> &'static str {
        self.pick("API", "API_1484_11")
    }

    /// The characters of `cmi.suspend_data` that every platform must keep.
    pub fn saved_data_limit(self) -> usize {
        self.pick(4096, 64_000)
    }
}

pub trait Api {
    /// Calls a method of the platform's API object. Every SCORM method takes and gives text.
    fn call(&self, method: &str, arguments: &[&str]) -> String;
    /// Moodle says that a commit worked even when the device has no network.
    fn is_online(&self) -> bool;
}

pub struct Session<A> {
    api: A,
    version: Version,
    /// False when the platform shows the package for review or for browsing.
    is_recording: bool,
    /// The platform has taken a status of completion.
    was_complete: bool,
    last_commit_failed: bool,
}

/// The platform did not take a call.
#[derive(Debug, PartialEq)]
pub struct Refused;

impl<A: Api> Session<A> {
    pub fn start(api: A, version: Version) -> Result<Self, Refused> {
        let mut session = Self { api, version, is_recording: true, was_complete: false, last_commit_failed: false };
        session.command("LMSInitialize", "Initialize")?;
        let mode = session.get(version.pick("cmi.core.lesson_mode", "cmi.mode"));
        session.is_recording = !["review", "browse"].contains(&mode.as_str());
        session.was_complete = ["completed", "passed"].contains(&session.get(session.status_element()).as_str());
        if session.is_recording {
            // At once, since a closing tab gets no further calls through. A refusal shows at the first report.
            let _ = session.set(version.pick("cmi.core.exit", "cmi.exit"), "suspend");
            let _ = session.set_status(false).and_then(|()| session.commit());
        }
        Ok(session)
    }

    pub fn learner(&self) -> Option<String> {
        Some(self.get(self.version.pick("cmi.core.student_id", "cmi.learner_id"))).filter(|id| !id.is_empty())
    }

    pub fn is_recording(&self) -> bool {
        self.is_recording
    }

    /// False if the platform holds data that this release cannot read.
    pub fn resume(&self, workbook: &mut Workbook) -> bool {
        workbook.resume_score(self.get(&self.score_element("raw")).parse().ok().map(|raw: f64| raw / 100.0));
        let saved = self.get("cmi.suspend_data");
        let held = if saved.is_empty() { Some(None) } else { unpack(&saved).map(Some) };
        held.map(|held| workbook.resume(held)).is_some()
    }

    /// Returns the exercises whose code did not fit in the saved data.
    pub fn report(&mut self, report: &Report) -> Result<Vec<String>, Refused> {
        if !self.is_recording {
            return Ok(Vec::new());
        }
        let (saved, left_out) = pack_within(report, self.version.saved_data_limit());
        if self.last_commit_failed && self.version == Version::V1_2 && self.api.is_online() {
            // Moodle sends only what differs from the last commit, even from one that failed. So this
            // one has each value changed a little: a score 0.01% off, and padded data.
            let near = |score: f64| (in_parts(score, SCORE_PARTS) - 1.0).abs() / SCORE_PARTS;
            let padded = saved.as_ref().map(|saved| format!("{saved} "));
            let _ = self.send(report.score.map(near), false, padded.as_deref());
        }
        self.send(report.score, report.is_complete, saved.as_deref()).map(|()| left_out)
    }

    /// Each value is tried whatever became of the others: a refused state must not cost the score.
    fn send(&mut self, score: Option<f64>, is_complete: bool, saved: Option<&str>) -> Result<(), Refused> {
        let score = score.map_or(Ok(()), |score| self.set_score(score));
        let status = self.set_status(is_complete);
        let saved = saved.map_or(Ok(()), |saved| self.set("cmi.suspend_data", saved));
        let committed = self.commit().and(if self.api.is_online() { Ok(()) } else { Err(Refused) });
        self.last_commit_failed = committed.is_err();
        self.was_complete |= is_complete && status.is_ok() && committed.is_ok();
        score.and(status).and(saved).and(committed)
    }

    pub fn finish(&self, seconds: u32) -> Result<(), Refused> {
        if self.is_recording {
            let (hours, minutes, rest) = ((seconds / 3600).min(9999), seconds / 60 % 60, seconds % 60);
            let time = self.version.pick(format!("{hours:02}:{minutes:02}:{rest:02}"), format!("PT{seconds}S"));
            // The session must end even where the time is refused.
            let _ = self.set(self.version.pick("cmi.core.session_time", "cmi.session_time"), &time);
        }
        self.command("LMSFinish", "Terminate")
    }

    fn set_score(&self, score: f64) -> Result<(), Refused> {
        let parts = in_parts(score, SCORE_PARTS);
        self.set(&self.score_element("min"), "0")?;
        self.set(&self.score_element("max"), "100")?;
        self.set(&self.score_element("raw"), &(parts / 100.0).to_string())?;
        if self.version == Version::V2004 {
            self.set("cmi.score.scaled", &(parts / SCORE_PARTS).to_string())?;
        }
        Ok(())
    }

    /// What was once complete stays so.
    fn set_status(&self, is_complete: bool) -> Result<(), Refused> {
        if self.was_complete {
            return Ok(());
        }
        self.set(self.status_element(), if is_complete { "completed" } else { "incomplete" })?;
        if is_complete && self.version == Version::V2004 {
            self.set("cmi.success_status", "passed")?;
        }
        Ok(())
    }

    fn status_element(&self) -> &'static str {
        self.version.pick("cmi.core.lesson_status", "cmi.completion_status")
    }

    fn score_element(&self, name: &str) -> String {
        format!("{}.{name}", self.version.pick("cmi.core.score", "cmi.score"))
    }

    fn get(&self, element: &str) -> String {
        self.api.call(self.version.pick("LMSGetValue", "GetValue"), &[element])
    }

    fn set(&self, element: &str, value: &str) -> Result<(), Refused> {
        accepted(&self.api.call(self.version.pick("LMSSetValue", "SetValue"), &[element, value]))
    }

    fn commit(&self) -> Result<(), Refused> {
        self.command("LMSCommit", "Commit")
    }

    fn command(&self, in_1_2: &str, in_2004: &str) -> Result<(), Refused> {
        accepted(&self.api.call(self.version.pick(in_1_2, in_2004), &[""]))
    }
}

fn accepted(answer: &str) -> Result<(), Refused> {
    if answer == "true" { Ok(()) } else { Err(Refused) }
}

fn pack(report: &Report) -> Option<String> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(&serde_json::to_vec(report).ok()?).ok()?;
    Some(format!("{SAVED_DATA_PREFIX}{}", BASE64.encode(encoder.finish().ok()?)))
}

fn unpack(saved: &str) -> Option<Report> {
    let packed = BASE64.decode(saved.trim_end().strip_prefix(SAVED_DATA_PREFIX)?).ok()?;
    let mut json = String::new();
    ZlibDecoder::new(&packed[..]).take(MAX_WORK_BYTES as u64).read_to_string(&mut json).ok()?;
    Report::from_json(&json)
}

/// Keeps every mark, and the code of as many whole exercises as fit: unsolved ones first, then short ones.
fn pack_within(report: &Report, limit: usize) -> (Option<String>, Vec<String>) {
    let fitting = |report: &Report| pack(report).filter(|packed| packed.len() <= limit);
    if let Some(packed) = fitting(report) {
        return (Some(packed), Vec::new());
    }
    let mut with_code: Vec<_> = report.work.exercises.iter().filter(|(_, work)| !work.files.is_empty()).collect();
    with_code.sort_by_key(|(_, work)| {
        let is_solved = Mark::kept_in(work).is_some_and(|mark| mark.is_solved(Scoring::Latest));
        (is_solved, work.files.values().map(String::len).sum::<usize>())
    });
    let mut kept = report.clone();
    kept.work.exercises.values_mut().for_each(|work| work.files.clear());
    let (mut packed, mut left_out) = (fitting(&kept), Vec::new());
    for (id, work) in with_code {
        let before = kept.work.exercises.insert(id.clone(), work.clone()).unwrap_or_default();
        if let Some(fuller) = fitting(&kept) {
            packed = Some(fuller);
        } else {
            kept.work.exercises.insert(id.clone(), before);
            left_out.push(id.clone());
        }
    }
    (packed, left_out)
}
