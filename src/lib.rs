//! x
mod bot;
mod combo;
mod game;
mod scenario;
pub mod cli;
mod sim;
mod manual;
mod defs;
mod diag;
mod flow;
mod pack;
mod script;
mod table;
mod console;
