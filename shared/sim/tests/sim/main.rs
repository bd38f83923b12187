//! The rules, on a store in memory.

#![cfg(test)]

mod arriving;
mod building;
mod entities;
mod garden;
mod gate;
mod harvesting;
mod items;
mod repairing;
mod undoing;
mod weather;
mod working;
