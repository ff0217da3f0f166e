//! Keeps the projects of the open documents counted, without ever making the editor wait.
//!
//! A *look* at a tree lists its files, and reads the tree again if any has changed.

use super::{Event, Reading};
use anyhow::Result;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::collections::BTreeMap;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};
use typomine_check::{Location, Project, Settings};

pub struct Projects {
    settings: Settings,
    /// Trees are read on threads of their own, since a long count would hold up the judging of texts.
    readers: ThreadPool,
    events: Sender<Event>,
    by_location: BTreeMap<Location, Tracked>,
}

#[derive(Default)]
struct Tracked {
    /// This is `None` until the tree has been read, and if it cannot be.
    project: Option<Project>,
    /// The stamp of the tree as it was read. Without one, the next look reads it again.
    stamp: Option<u64>,
    next_look: Option<Instant>,
    is_looking: bool,
    /// Whether the look that is under way may have missed a change that no stamp shows.
    is_look_outdated: bool,
}

impl Projects {
    pub fn new(settings: Settings, events: Sender<Event>) -> Result<Self> {
        let readers = ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build()?;
        Ok(Self { settings, readers, events, by_location: BTreeMap::new() })
    }

    pub fn has(&self, location: &Location) -> bool {
        self.by_location.contains_key(location)
    }

    /// The project at this location, once it has been counted.
    pub fn counted(&mut self, location: &Location) -> Option<&mut Project> {
        self.by_location.get_mut(location)?.project.as_mut()
    }

    /// Plans to look within this time for files that have changed on disk.
    pub fn look_within(&mut self, location: &Location, time: Duration) {
        let next_look = &mut self.by_location.entry(location.clone()).or_default().next_look;
        let latest = Instant::now() + time;
        *next_look = Some(next_look.map_or(latest, |planned| planned.min(latest)));
    }

    /// Plans to read a tree again, even if none of its files has changed.
    pub fn read_again(&mut self, location: &Location) {
        if let Some(tracked) = self.by_location.get_mut(location) {
            tracked.stamp = None;
            tracked.is_look_outdated = tracked.is_looking;
            tracked.next_look = Some(Instant::now());
        }
    }

    /// Whether the tree must be read once more after the look that is under way.
    pub fn is_look_outdated(&self, location: &Location) -> bool {
        self.by_location.get(location).is_some_and(|tracked| tracked.is_look_outdated)
    }

    /// Starts the looks whose time has come. Each ends with an [`Event::Looked`].
    pub fn start_due_looks(&mut self) {
        let now = Instant::now();
        for (location, tracked) in &mut self.by_location {
            if tracked.is_looking || tracked.next_look.take_if(|time| *time <= now).is_none() {
                continue;
            }
            tracked.is_looking = true;
            let known = tracked.stamp;
            let location = location.clone();
            let settings = self.settings.clone();
            let events = self.events.clone();
            self.readers.spawn(move || {
                let stamp = location.stamp();
                let read = || Reading { stamp, project: Project::open_at(&location, settings) };
                let reading = (stamp.is_none() || stamp != known).then(|| Box::new(read()));
                let _ = events.send(Event::Looked(location, reading));
            });
        }
    }

    /// Takes the outcome of a look. The error says why the tree could not be read.
    pub fn end_look(&mut self, location: &Location, reading: Option<Box<Reading>>) -> Result<()> {
        let Some(tracked) = self.by_location.get_mut(location) else { return Ok(()) };
        tracked.is_looking = false;
        let is_outdated = std::mem::take(&mut tracked.is_look_outdated);
        let Some(reading) = reading else { return Ok(()) };
        tracked.stamp = reading.stamp.filter(|_| !is_outdated && reading.project.is_ok());
        // Dropping a project saves its part of the cache, which takes a while.
        let old = tracked.project.take();
        self.readers.spawn(move || drop(old));
        tracked.project = Some(reading.project?);
        Ok(())
    }

    /// Drops the projects that are not wanted.
    pub fn retain(&mut self, is_wanted: impl Fn(&Location) -> bool) {
        let is_idle = |location: &Location, tracked: &mut Tracked| {
            !tracked.is_looking && !is_wanted(location)
        };
        for (_, tracked) in self.by_location.extract_if(.., is_idle) {
            self.readers.spawn(move || drop(tracked));
        }
    }
}
