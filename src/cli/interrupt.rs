//! The handling of Ctrl-C and SIGTERM, for the commands that write to the database or to a tree.
//!
//! SIGHUP is left alone, because a handler for it would undo `nohup`.

use signal_hook::consts::{SIGINT, SIGTERM};
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Once};
use std::thread;
use std::time::Duration;

const HOW_TO_RESUME: &str =
    "interrupted; nothing stored is lost. Run the same command again to resume";

pub const POLL_EVERY: Duration = Duration::from_millis(50);

/// How long an ingest gets to commit after a signal. After that the process exits anyway, which
/// does not harm an SQLite database.
const GRACE: Duration = Duration::from_millis(500);

/// The number of the signal that came, or 0 if none did.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// The number of a signal that the command has put off answering, or 0.
static DEFERRED: AtomicUsize = AtomicUsize::new(0);

/// Installs the handlers. From then on a signal ends the process within a second, whatever it is
/// doing or waiting for.
pub fn watch() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        for signal in [SIGINT, SIGTERM] {
            // A failure is ignored: the signal then kills the process, which loses nothing stored.
            let _ = signal_hook::flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize);
        }
        thread::spawn(|| {
            loop {
                let was_requested = is_requested();
                thread::sleep(if was_requested { GRACE } else { POLL_EVERY });
                if was_requested && is_requested() {
                    exit()
                }
            }
        });
    });
}

/// Makes a write beyond `ulimit -f` fail with an error, as on a full disk, and not dump core.
pub fn report_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

pub fn is_requested() -> bool {
    SIGNAL.load(Ordering::Relaxed) != 0
}

/// Returns whether a signal came, and puts off answering it until [`exit_if_deferred`]. A second
/// signal still ends the process at once.
pub fn defer() -> bool {
    DEFERRED.fetch_max(SIGNAL.swap(0, Ordering::Relaxed), Ordering::Relaxed);
    DEFERRED.load(Ordering::Relaxed) != 0
}

/// Does what [`defer`] does for a Ctrl-C that was read as a key, unless a signal has come too.
pub fn defer_ctrl_c() {
    if !defer() {
        DEFERRED.store(SIGINT as usize, Ordering::Relaxed);
    }
}

pub fn exit_if_deferred() {
    if let signal @ 1.. = DEFERRED.load(Ordering::Relaxed) {
        std::process::exit(128 + signal as i32);
    }
}

/// Says how to resume, and ends with the status that a shell gives for the signal.
pub fn exit() -> ! {
    typomine_check::rewrite::stop_replacing();
    // The lock is held until the exit, so that no progress bar or other thread writes after this.
    let mut stderr = io::stderr().lock();
    let erase_line = if stderr.is_terminal() { "\r\x1b[2K" } else { "" };
    let _ = writeln!(stderr, "{erase_line}{HOW_TO_RESUME}");
    std::process::exit(128 + SIGNAL.load(Ordering::Relaxed) as i32)
}
