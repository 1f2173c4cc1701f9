//! The `<python-exercise>` element.
//!
//! The class in `assets/element/` forwards its members to a [`controller`]. That changes the
//! [`model`], and the [`view`] draws the model.

mod bridges;
mod controller;
mod live;
mod model;
mod view;
