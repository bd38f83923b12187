//! Zips, changes to a text, and structures.

#![cfg(test)]

mod archives;
mod edits;
mod structures;
