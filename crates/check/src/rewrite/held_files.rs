//! Tells from the paths of a tree which of its files must stay exactly as they are.

use regex::{Regex, RegexSet};
use std::sync::LazyLock;
use typomine_text::pattern;
use typomine_text::prose::{FileKind, file_name, is_among};

/// The extensions of a file that signs its namesake, or holds what a test of it must print. Such
/// output often quotes the source.
const COMPANIONS: &str = "asc sig sigstore minisig md5 sha1 sha256 sha512 sha256sum stderr stdout \
    fixed expected expect golden snap baseline out output result ref";

/// The paths that GitHub's Linguist calls vendored, and the folder of CocoaPods.
static VENDORED: LazyLock<RegexSet> = LazyLock::new(|| {
    let patterns = include_str!("../../data/rewrite/vendored.txt").lines();
    // `.github` is the project's own. The one look-ahead is for a dot, which may as well be matched.
    let patterns = patterns.filter(|line| !line.contains("github")).chain(["(^|/)Pods/"]);
    RegexSet::new(patterns.map(|line| line.replace(r"(?=\.).*\.", r"(\..*)?\.")))
        .expect("the patterns are valid")
});

/// The input and the expected output of tests, in any language. Paths are in lower case.
static TEST_DATA: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(^|/)_*(test[-_]?(data|files|cases|resources|inputs?)|fixtures?|snapshots?|snaps|inputs",
        r"|goldens?|expected|expectations|baselines?|cassettes)_*/",
        r"|(^|[/._-])(expected|golden|approved|verified|snap)([._-][^/]*)?\.(txt|md|html|xml|rst)$",
        r"|\.(expected|golden|approved|snap)(\.[^/]*)?$",
    ))
});

/// The folders in which a document is more likely data than something for people to read.
static DATA_FOLDER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(^|/)(t|(\w+[._-])?_*(tests?|testing|testsuite|spec|e2e|regress)_*|resources|data)/")
});

/// Licences, notices and copies of standards, which are other people's words.
static LEGAL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(^|[/._-])((un)?licen[cs]es?|copying|copyright|notices?|patents|eula|[al]?gpl|ofl)",
        r"([._-][^/]*|\d[^/]*)?$|(^|/)(licen[cs]es|legal)/|(^|/)rfc\d+\.txt$",
    ))
});

/// The migrations of a database. Their tools keep a checksum of each one that was applied.
static MIGRATION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(^|/)(\w+[_-])?(migrat(e|ions?)|changelogs?|changesets?|evolutions|liquibase|flyway|drizzle)",
        r"/(.*/)?([mv]?\d[^/]*|[^/]*\.(sql|xml|ya?ml))$",
        r"|(^|/)(alembic|migrations)/versions/|(^|/)([vu][\d._]+|r)__[^/]*$|\.(up|down)\.sql$",
    ))
});

/// Whether nothing in the file at this path may be rewritten. `exists` says whether its tree has a
/// path, and `is_own` is true if the project has said that the file is not vendored.
pub fn is_held(path: &str, exists: impl Fn(&str) -> bool, is_own: bool) -> bool {
    let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
    let is_accompanied = |name: &str| {
        COMPANIONS.split_ascii_whitespace().any(|extension| exists(&format!("{name}.{extension}")))
    };
    is_accompanied(path)
        || is_accompanied(stem)
        || !is_own && VENDORED.is_match(path)
        || is_verbatim(path)
}

fn is_verbatim(path: &str) -> bool {
    let is_document = FileKind::of(path).is_document();
    let path = path.to_ascii_lowercase();
    let is_readme = file_name(&path).starts_with("readme");
    let is_for_people = is_readme
        || path.split('/').any(|folder| is_among(folder, "doc docs documentation man manual"));
    TEST_DATA.is_match(&path) && !is_readme
        || match is_document {
            true => LEGAL.is_match(&path) || DATA_FOLDER.is_match(&path) && !is_for_people,
            false => MIGRATION.is_match(&path),
        }
}
