//! The rules, on a store in memory.

#![cfg(test)]

mod acting;
mod arriving;
mod building;
mod changing;
mod containers;
mod entities;
mod fittings;
mod flooding;
mod garden;
mod gate;
mod giving_way;
mod harvesting;
mod items;
mod naming;
mod repairing;
mod showing;
mod undoing;
mod walking;
mod weather;
mod working;
