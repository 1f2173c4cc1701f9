use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Desk, RIGHT, double};

/// Returns once the first of three submissions is graded. The browser's profile is in the desk's `tmp`.
fn start_grading(desk: &Desk) -> (Child, Lines<BufReader<ChildStdout>>) {
    desk.put("double.json", double().to_string())
        .put("tmp/.keep", "")
        .put("class/1.py", RIGHT)
        .put("class/3.py", RIGHT);
    desk.put("class/2.py", format!("import time\ntime.sleep(2)\n{RIGHT}"));
    let mut command = desk.command("grade double.json class --format json --jobs 1");
    let mut child = command.env("TMPDIR", desk.path("tmp")).stdout(Stdio::piped()).spawn().expect("the binary starts");
    let mut lines = BufReader::new(child.stdout.take().expect("a pipe")).lines();
    assert!(lines.next().is_some() && !browsers(desk).is_empty());
    (child, lines)
}

fn browsers(desk: &Desk) -> Vec<Pid> {
    let flag = format!("--user-data-dir={}/", desk.path("tmp").display());
    let processes = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let ours = processes.filter(|process| {
        std::fs::read_to_string(process.path().join("cmdline")).is_ok_and(|line| line.contains(&flag))
    });
    ours.filter_map(|process| Pid::from_raw(process.file_name().to_str()?.parse().ok()?)).collect()
}

fn browsers_end(desk: &Desk) -> bool {
    (0..600).any(|_| {
        std::thread::sleep(Duration::from_millis(100));
        browsers(desk).is_empty()
    })
}

#[test]
fn a_browser_that_dies_is_replaced_and_no_grade_changes() {
    let desk = Desk::new();
    let (mut child, lines) = start_grading(&desk);
    for process in browsers(&desk) {
        kill_process(process, Signal::KILL).ok();
    }
    assert_eq!(lines.map_while(Result::ok).filter(|line| line.contains(r#""grade":"CORRECT""#)).count(), 2);
    assert!(child.wait().unwrap().success() && browsers_end(&desk));
}

#[test]
fn ctrl_c_leaves_no_process_and_no_profile() {
    let desk = Desk::new();
    let (mut child, _lines) = start_grading(&desk);
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(browsers_end(&desk));
    assert_eq!(desk.path("tmp").read_dir().unwrap().count(), 1);
}

#[test]
fn the_browser_ends_even_when_the_command_is_killed() {
    let desk = Desk::new();
    let (mut child, _lines) = start_grading(&desk);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(browsers_end(&desk));
}
