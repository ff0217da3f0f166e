//! The servers that asked for a longer pause than we are willing to wait. The run sends them no
//! more requests.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use url::Url;

use super::retry::Failure;

/// The pause that each server asked for, by host and port. It is global because a run may name many
/// sources on one server.
static PAUSES: Mutex<BTreeMap<String, Duration>> = Mutex::new(BTreeMap::new());

pub fn leave_alone(url: &Url, pause: Duration) {
    locked(&PAUSES).insert(server(url).to_owned(), pause);
}

pub fn check(url: &Url) -> Result<(), Failure> {
    let Some(pause) = locked(&PAUSES).get(server(url)).map(Duration::as_secs) else {
        return Ok(());
    };
    Err(Failure::lasting(format_args!("{} asked for no more requests for {pause} s", server(url))))
}

fn server(url: &Url) -> &str {
    &url[url::Position::BeforeHost..url::Position::AfterPort]
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
