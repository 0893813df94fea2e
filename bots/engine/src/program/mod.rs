//! A bot as a process: its main loop, options and input.

pub mod bot;
pub mod input;
pub mod options;
