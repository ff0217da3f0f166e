//! What can go wrong in a run that nobody watches.
#![cfg(unix)]

mod background;
mod closing;
mod databases;
mod output;
mod sharing;
mod sources;
mod stops;
