//! Turns a Plyground bot into one source file.
