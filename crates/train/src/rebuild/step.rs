//! Runs the steps of a rebuild, shows their progress, and keeps their results for a later run.

use super::digests;
use crate::manifest::sha256;
use crate::{Part, files};
use anyhow::{Context, Result, ensure};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

/// The file that says what the rest of its folder was made from.
const KEY_FILE: &str = "key";

/// The parts that learning reads. Until one of them is made, empty files stand in for it.
const READ_BY_LEARNING: [Part; 2] = [Part::Counts, Part::Phrases];

/// The parts that a step is handed, each with the folder that has its files.
pub type Inputs = BTreeMap<Part, PathBuf>;

/// The work folder of a rebuild.
pub struct Workshop {
    folder: PathBuf,
    program: PathBuf,
    /// The SHA-256 of this program. A result of other code is not used again.
    program_digest: String,
    steps: usize,
    steps_begun: Cell<usize>,
    /// This is held, so that two rebuilds cannot share the folder.
    _lock: File,
}

/// One step that is running.
pub struct Step<'a> {
    program: &'a Path,
    pub inputs: &'a Inputs,
    /// The folder for its results.
    pub folder: PathBuf,
}

impl Workshop {
    /// Opens the folder for a rebuild of this many steps.
    pub fn open(folder: &Path, steps: usize) -> Result<Self> {
        let lock = fs::create_dir_all(folder).and_then(|()| File::create(folder.join("lock")));
        let lock = lock.with_context(|| format!("cannot write in {}", folder.display()))?;
        lock.try_lock()
            .with_context(|| format!("another rebuild is using {}", folder.display()))?;
        // The steps run a copy, since Cargo may replace the program during a long rebuild.
        let running = std::env::current_exe().context("cannot find this program")?;
        let program = folder.join("program").with_extension(std::env::consts::EXE_EXTENSION);
        let _ = fs::remove_file(&program);
        fs::copy(&running, &program)
            .with_context(|| format!("cannot copy this program to {}", program.display()))?;
        for path in READ_BY_LEARNING.iter().flat_map(|part| part.files()) {
            files::write(&folder.join("blank").join(path), "")?;
        }
        Ok(Self {
            folder: folder.to_owned(),
            program_digest: sha256(&files::read(&program)?),
            program,
            steps,
            steps_begun: Cell::new(0),
            _lock: lock,
        })
    }

    /// The inputs of a step that knows nothing of the corpus.
    pub fn blank_inputs(&self) -> Inputs {
        READ_BY_LEARNING.iter().map(|part| (*part, self.folder.join("blank"))).collect()
    }

    /// Runs a step and returns the folder with its results. The step is skipped if this program has
    /// finished it with the same `inputs`, and the same `basis`, which describes all else that it
    /// reads.
    pub fn run(
        &self,
        name: &str,
        inputs: &Inputs,
        basis: &str,
        work: impl FnOnce(&Step<'_>) -> Result<()>,
    ) -> Result<PathBuf> {
        let mut key = format!("{} {basis}", self.program_digest);
        for (part, folder) in inputs {
            key += &format!(" {:?}", digests(*part, folder)?);
        }
        let folder = self.folder.join(name);
        if has_key(&folder, &key) {
            eprintln!("{}: kept from an earlier run", self.begin(name));
        } else {
            files::clear(&folder)?;
            self.timed(name, inputs, work)?;
            set_key(&folder, &key)?;
        }
        Ok(folder)
    }

    /// Runs a step that resumes by itself. Its folder is emptied first only if `basis` has changed.
    pub fn resume<T>(
        &self,
        name: &str,
        basis: &str,
        work: impl FnOnce(&Step<'_>) -> Result<T>,
    ) -> Result<T> {
        self.keep_folder(name, basis)?;
        self.timed(name, &self.blank_inputs(), work)
    }

    /// The folder for the word counts of each tree of the repositories that `basis` describes.
    pub fn tree_cache(&self, basis: &str) -> Result<PathBuf> {
        self.keep_folder("trees", &format!("{} {basis}", self.program_digest))
    }

    fn keep_folder(&self, name: &str, key: &str) -> Result<PathBuf> {
        let folder = self.folder.join(name);
        if !has_key(&folder, key) {
            files::clear(&folder)?;
            set_key(&folder, key)?;
        }
        Ok(folder)
    }

    fn timed<T>(
        &self,
        name: &str,
        inputs: &Inputs,
        work: impl FnOnce(&Step<'_>) -> Result<T>,
    ) -> Result<T> {
        let title = self.begin(name);
        eprintln!("{title}");
        let start = Instant::now();
        let step = Step { program: &self.program, inputs, folder: self.folder.join(name) };
        let result = work(&step).with_context(|| {
            format!("the step `{name}` did not finish, so the checkout is unchanged")
        })?;
        eprintln!("{title}: done in {:.0} s", start.elapsed().as_secs_f32());
        Ok(result)
    }

    /// Counts a step, and returns its title.
    fn begin(&self, name: &str) -> String {
        self.steps_begun.update(|begun| begun + 1);
        format!("[{}/{}] {name}", self.steps_begun.get(), self.steps)
    }
}

fn has_key(folder: &Path, key: &str) -> bool {
    fs::read_to_string(folder.join(KEY_FILE)).is_ok_and(|stored| stored == sha256(key.as_bytes()))
}

fn set_key(folder: &Path, key: &str) -> Result<()> {
    files::write(&folder.join(KEY_FILE), sha256(key.as_bytes()))
}

impl Step<'_> {
    /// Runs a command of typomine on a database, and returns its standard output.
    pub fn typomine(
        &self,
        database: &Path,
        arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> Result<String> {
        self.typomine_with(&[], database, arguments)
    }

    /// Does what [`Self::typomine`] does, and also hands over these results of this step.
    pub fn typomine_with(
        &self,
        results: &[&str],
        database: &Path,
        arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> Result<String> {
        let mut command = self.command();
        for path in results {
            command.arg("--input").arg(self.folder.join(path));
        }
        output_of(command.args(["typomine", "--", "--db"]).arg(database).args(arguments))
    }

    /// Counts or fits a part, and leaves its files in the step's folder.
    pub fn fit(&self, part: Part, database: &Path, cache: &Path) -> Result<()> {
        let mut command = self.command();
        command.args(["fit", "--", &part.to_string()]).args([database, cache, &self.folder]);
        output_of(&mut command).map(drop)
    }

    /// Writes a result, given its path from the top of the checkout.
    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) -> Result<()> {
        files::write(&self.folder.join(path), content)
    }

    fn command(&self) -> Command {
        let mut command = Command::new(self.program);
        command.arg(format!("--jobs={}", rayon::current_num_threads()));
        for (part, folder) in self.inputs {
            for path in part.files() {
                command.arg("--input").arg(folder.join(path));
            }
        }
        command
    }
}

/// Runs a step's process, which prints its own progress and the cause of a failure.
fn output_of(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output().context("cannot start its process")?;
    ensure!(output.status.success(), "its process failed ({})", output.status);
    Ok(String::from_utf8(output.stdout)?)
}
