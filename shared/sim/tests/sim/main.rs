//! The rules, on a store in memory.

#![cfg(test)]

mod arriving;
mod building;
mod changing;
mod entities;
mod flooding;
mod garden;
mod gate;
mod giving_way;
mod harvesting;
mod items;
mod naming;
mod repairing;
mod undoing;
mod walking;
mod weather;
mod working;
