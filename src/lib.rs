//! The `<python-exercise>` element.
