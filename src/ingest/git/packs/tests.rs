//! Compares the pack reader with gix, on histories that git generates from a seed and packs.

use super::*;
use proptest::prelude::*;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// One change to a file: the file's index, a line, and how many lines to remove and to add there.
type Splice = (usize, usize, usize, usize);

fn git(folder: &Path, arguments: &[&str], input: &str) -> String {
    let mut git = Command::new("git");
    git.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
    git.env("GIT_CONFIG_NOSYSTEM", "1").current_dir(folder).args(arguments);
    let mut child = git.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "git {arguments:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// One commit for each splice, as input for `git fast-import`.
fn history(splices: &[Splice]) -> String {
    // The last file is long enough for a delta's longest copy, of 64 KiB.
    let mut files = [5, 80, 4000].map(|count| -> Vec<String> {
        (0..count).map(|line| format!("line {line} of a file of {count} lines\n")).collect()
    });
    let mut stream = String::new();
    for (number, &(file, at, removed, added)) in splices.iter().enumerate() {
        let lines = &mut files[file];
        let start = at % (lines.len() + 1);
        let new = (0..added).map(|line| format!("line {line} of commit {number}\n"));
        lines.splice(start..lines.len().min(start + removed), new);
        let text = lines.concat();
        stream += &format!(
            "commit refs/heads/main\ncommitter dev <dev@example.org> {number} +0000\n\
             data 5\nEdit\nM 100644 inline folder{file}/file\ndata {}\n{text}\n",
            text.len()
        );
    }
    stream
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, ..crate::testing::seeded() })]

    #[test]
    fn every_packed_object_is_what_gix_reads(
        splices in prop::collection::vec((0..3usize, 0..4000usize, 0..9usize, 1..9usize), 30..60),
        hash in prop::sample::select(&["sha1", "sha256"]),
        bases_by_offset: bool,
        depth in 1..50u32,
        cache_bytes in prop::sample::select(&[0, 20_000, 8 << 20]),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let git = |arguments: &[&str], input: &str| git(folder.path(), arguments, input);
        git(&["init", "-q", "--bare", "--template=", &format!("--object-format={hash}")], "");
        git(&["fast-import", "--quiet"], &history(&splices));
        let bases = format!("repack.useDeltaBaseOffset={bases_by_offset}");
        git(&["-c", &bases, "repack", "-adfq", "--threads=1", &format!("--depth={depth}")], "");
        let format = "--batch-check=%(objectname) %(deltabase)";
        let listing = git(&["cat-file", "--batch-all-objects", format], "");

        let repository = Repository::open(folder.path()).unwrap();
        let mut packs = Packs::open(&repository, cache_bytes);
        let mut bytes = Vec::new();
        let mut deltas = 0;
        // Objects are read in order of id, which gives the cache no help.
        for (id, base) in listing.lines().map(|line| line.split_once(' ').unwrap()) {
            let id = ObjectId::from_hex(id.as_bytes()).unwrap();
            let expected = repository.find_object(id).unwrap();
            prop_assert_eq!(packs.read(id, &mut bytes), Some(expected.kind));
            prop_assert!(bytes == expected.data, "{} differs", id);
            deltas += usize::from(base.contains(|digit| digit != '0'));
        }
        prop_assert!(deltas >= 10, "only {} deltas", deltas);
    }
}
