//! Everything that decides a grade, free of the browser.
//!
//! Data goes one way: an [`exercise`] and the learner's code become a plan, the [`grader`] runs it
//! in a sandbox, and what the sandbox saw becomes a [`result`].

pub mod compare;
pub mod constraints;
pub mod exercise;
pub mod explain;
pub mod feedback;
#[cfg(feature = "formats")]
pub mod formats;
pub mod grader;
pub mod hosting;
pub mod learner_tests;
pub mod limits;
pub mod network;
pub mod outline;
pub mod packages;
pub mod phrase;
pub mod protocol;
pub mod python;
pub mod result;
pub mod score;
pub mod task;
pub mod transcript;
pub mod work;
