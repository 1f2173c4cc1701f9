//! Rules that judge the code itself, or turn outcomes into advice.
