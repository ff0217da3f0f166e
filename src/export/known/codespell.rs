//! Finding the lists of the codespell that is installed.

use anyhow::{Context, Result, ensure};
use std::env;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// A Python program that prints where codespell is installed. It imports nothing from the current
/// folder, which may be a stranger's checkout.
const PRINT_PACKAGE: &str = "import sys; sys.path = [p for p in sys.path if p]; \
    import importlib.util as u; \
    sys.stdout.buffer.write(u.find_spec('codespell_lib').origin.encode())";

pub fn files() -> Result<Vec<PathBuf>> {
    let folder = interpreters().iter().find_map(|python| data_folder(python)).context(
        "cannot find codespell; install it (`pip install codespell`), \
         or give the path of its dictionary.txt",
    )?;
    let mut lists = Vec::new();
    for file in fs::read_dir(&folder)? {
        let file = file?;
        let name = file.file_name().to_string_lossy().into_owned();
        if name.starts_with("dictionary") && name.ends_with(".txt") {
            lists.push(file.path());
        }
    }
    ensure!(!lists.is_empty(), "codespell has no dictionary in {}", folder.display());
    lists.sort();
    Ok(lists)
}

/// The Pythons that may have codespell. pipx, uv and Homebrew give it one of its own, which is not
/// on the PATH: it is named on the first line of the `codespell` script, or stands beside it.
fn interpreters() -> Vec<PathBuf> {
    let program = |name: &str| format!("{name}{}", env::consts::EXE_SUFFIX);
    let script = env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .map(|folder| folder.join(program("codespell")))
        .find(|path| path.is_file())
        .and_then(|path| fs::canonicalize(path).ok());
    let own = script.iter().flat_map(|script| {
        [named_python(script), Some(script.with_file_name(program("python")))].into_iter().flatten()
    });
    own.chain(["python3", "python"].map(PathBuf::from)).collect()
}

fn named_python(script: &Path) -> Option<PathBuf> {
    let mut line = String::new();
    BufReader::new(File::open(script).ok()?.take(4096)).read_line(&mut line).ok()?;
    let program = Path::new(line.strip_prefix("#!")?.split_whitespace().next()?);
    program.file_name()?.to_str()?.starts_with("python").then(|| program.to_owned())
}

fn data_folder(python: &Path) -> Option<PathBuf> {
    let asked = Command::new(python).args(["-c", PRINT_PACKAGE]).stdin(Stdio::null()).output();
    let output = asked.ok().filter(|output| output.status.success())?;
    let folder = Path::new(str::from_utf8(&output.stdout).ok()?).with_file_name("data");
    folder.is_dir().then_some(folder)
}
