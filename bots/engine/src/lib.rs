//! The rules, searches and protocols of Plyground's bots.
