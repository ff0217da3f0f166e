//! Reads sources into the store.

mod mail;
mod scope;
mod web;
