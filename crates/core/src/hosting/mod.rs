//! A page of exercises as one [`Workbook`], and what learning platforms are told about it.

mod marks;
mod member;
mod overview;
mod report;
mod requires;
pub mod scorm;
pub mod splice;
mod workbook;

pub use marks::{Checked, Scoring, was_solved};
pub use member::{Listing, Member};
pub use overview::{Overview, Progress};
pub use report::Report;
pub use requires::{RequirementFault, requirement_faults};
pub use workbook::{MAX_WORK_BYTES, Offer, Workbook};
