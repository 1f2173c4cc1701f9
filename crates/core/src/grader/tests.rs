//! The grader against a scripted sandbox.
