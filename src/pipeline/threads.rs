//! Lets threads work beside the pool of workers, unless the user asked for one job.

use anyhow::{Context, Result};
use std::thread;

/// Whether only one thread may work at a time. That is what `--jobs 1` asks for, so that a run
/// keeps to one core. The thread that moves the database's log is exempt, since it mostly waits
/// for the disk.
pub fn take_turns() -> bool {
    rayon::current_num_threads() == 1
}

/// Runs `aside` on another thread while this one runs `here`, and returns both results. If the
/// threads [take turns](take_turns), `aside` ends before `here` starts, so it must not wait for it.
pub fn overlap<A: Send, B>(
    aside: impl FnOnce() -> A + Send,
    here: impl FnOnce() -> Result<B>,
) -> Result<(A, B)> {
    let (aside, here) = thread::scope(|threads| {
        let aside = threads.spawn(aside);
        if take_turns() {
            (aside.join(), here())
        } else {
            let here = here();
            (aside.join(), here)
        }
    });
    Ok((aside.ok().context("an internal error stopped a thread")?, here?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Mutex;
    use std::sync::mpsc::channel;

    fn with_jobs<T: Send>(jobs: usize, work: impl FnOnce() -> T + Send) -> T {
        rayon::ThreadPoolBuilder::new().num_threads(jobs).build().unwrap().install(work)
    }

    #[test]
    fn one_job_finishes_the_other_work_first() {
        let order = Mutex::new(Vec::new());
        let note = |step| order.lock().unwrap().push(step);
        let here = || {
            note("here");
            Ok(())
        };
        with_jobs(1, || overlap(|| note("aside"), here)).unwrap();
        assert_eq!(*order.lock().unwrap(), ["aside", "here"]);
    }

    #[test]
    fn two_jobs_work_at_once() {
        let (sender, receiver) = channel();
        let both = with_jobs(2, || overlap(move || receiver.recv(), || Ok(sender.send(7)?)));
        assert_eq!(both.unwrap().0, Ok(7));
    }
}
