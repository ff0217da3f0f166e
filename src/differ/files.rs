//! What a file's path says about the text in it.

/// How comments are written, which decides where the prose of a file is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Prose,
    /// `//` and `/* */`.
    Slashes,
    /// Comments start with this text, and run to the end of the line.
    Marker(&'static str),
    /// Any of the usual markers may start a comment.
    Unknown,
}

#[derive(Debug, Clone, Copy)]
pub struct FileKind {
    pub syntax: Syntax,
    /// Written by a program, or not text at all.
    pub generated: bool,
    pub translation: bool,
    pub lists_people: bool,
}

impl FileKind {
    pub fn needs_announcement(self) -> bool {
        self.generated || self.translation
    }

    pub fn of(path: &str) -> Self {
        let is_in_capitals = !file_name(path).contains(char::is_lowercase);
        let path = path.to_ascii_lowercase();
        let name = file_name(&path);
        let name = name.strip_suffix(".in").unwrap_or(name);
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        Self {
            syntax: match syntax(name, extension) {
                Syntax::Unknown
                    if !name.contains('.') && (is_in_capitals || is_in_documents(&path)) =>
                {
                    Syntax::Prose
                }
                syntax => syntax,
            },
            generated: is_generated(&path, name, extension),
            translation: is_translation(&path, name, extension),
            lists_people: is_among(
                name.trim_end_matches(".txt").trim_end_matches(".md").trim_end_matches(".rst"),
                "authors contributors credits thanks maintainers codeowners .mailmap",
            ),
        }
    }
}

pub fn is_test(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    path.starts_with("t/") || ["test", "fixture", "spec/"].iter().any(|word| path.contains(word))
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn is_among(word: &str, list: &str) -> bool {
    // The search is far quicker than the splitting, and most words fail it.
    list.contains(word) && list.split_ascii_whitespace().any(|listed| listed == word)
}

fn is_in_documents(path: &str) -> bool {
    path.rsplit('/').skip(1).any(|folder| is_among(folder, "doc docs documentation"))
}

fn syntax(name: &str, extension: &str) -> Syntax {
    let is_manual_page = extension.starts_with(|c: char| c.is_ascii_digit());
    let stem = name.split('.').next().unwrap_or(name);
    if is_among(
        name,
        "cmakelists.txt makefile dockerfile requirements.txt build workspace pkgbuild deps",
    ) {
        Syntax::Marker("#")
    } else if is_among(
        extension,
        "c h cc cpp cxx hpp hh m mm rs go java js jsx ts tsx cs kt swift scala td def inc css cl cu proto dart",
    ) {
        Syntax::Slashes
    } else if is_among(
        extension,
        "py sh bash pl pm perl rb tcl cmake mk am ac m4 yml yaml toml cfg conf r",
    ) {
        Syntax::Marker("#")
    } else if is_among(extension, "ll el lisp clj scm asm ini") {
        Syntax::Marker(";")
    } else if is_among(extension, "sql lua hs vhd adb") {
        Syntax::Marker("--")
    } else if is_manual_page
        || is_among(
            extension,
            "md markdown mdx rst txt adoc asciidoc texi texinfo tex html htm xml sgml pod org man rdoc",
        )
        || is_among(
            stem,
            "readme news changelog changes install todo copying license authors contributors credits thanks contributing hacking faq notes bugs",
        )
    {
        Syntax::Prose
    } else {
        Syntax::Unknown
    }
}

fn is_generated(path: &str, name: &str, extension: &str) -> bool {
    const MARKS: [&str; 7] =
        [".min.", ".pb.", "_pb2.", ".generated.", "_generated.", "-lock.", ".designer."];
    is_among(
        extension,
        "lock sum map svg eps ps pdf pem crt key hex b64 base64 pbxproj fasta dic aff",
    ) || MARKS.iter().any(|mark| name.contains(mark))
        || path.split('/').any(|folder| is_among(folder, "generated __generated__ node_modules"))
}

/// Catalogues, and paths that name another language: `docs/fr/`, `README.pt-BR.md`.
fn is_translation(path: &str, name: &str, extension: &str) -> bool {
    // Codes that are also common folder names or extensions count only beside a word like `locale`.
    const PLAIN: &str = "de fr ja ko ru zh pt nl tr vi uk hu bg fi nb el";
    const AMBIGUOUS: &str = "es it pl cs sv ca da id ro sk sl no ar he fa hi th lt sr hr";
    const CATALOGUES: &str = "locale locales lang langs languages i18n l10n translations po";
    if matches!(extension, "po" | "xlf" | "xliff") {
        return !name.starts_with("en");
    }
    let is_in = |folders: &str| path.split('/').any(|folder| is_among(folder, folders));
    let is_at_home = is_in(CATALOGUES) || is_in("doc docs man content");
    let is_code = |word: &str| is_among(word, PLAIN) || is_among(word, AMBIGUOUS);
    let names_language = |word: &str| match word.split_once(['_', '-']) {
        Some((language, "cn" | "tw" | "br" | "hans" | "hant" | "jp" | "kr")) => is_code(language),
        Some((language, region)) => {
            is_code(language) && (language == region || (is_at_home && region.len() == 2))
        }
        None => is_at_home && is_code(word),
    };
    let stem = name.strip_suffix(extension).unwrap_or(name);
    let folders = path.strip_suffix(name).unwrap_or_default();
    // `locales/it.json` is Italian, but `man/tr.1` is about the command.
    let is_telling = |&(at, word): &(usize, &str)| at > 0 || word.len() > 2 || is_in(CATALOGUES);
    let words = stem.split('.').enumerate().filter(is_telling).map(|(_, word)| word);
    folders.split('/').chain(words).any(names_language)
        || (stem.starts_with("readme") && stem.split(['.', '_', '-']).any(is_code))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn translations_are_told_by_their_paths() {
        for path in
            ["po/fr.po", "docs/de/intro.md", "README.es.md", "zh_CN/a.rst", "locales/it.json"]
        {
            assert!(FileKind::of(path).translation, "{path}");
        }
        for path in [
            "po/en_GB.po",
            "src/de/mod.rs",
            "doc/build.pl",
            "src/it/Main.java",
            "man/tr.1",
            "doc/id.md",
        ] {
            assert!(!FileKind::of(path).translation, "{path}");
        }
    }

    #[test]
    fn build_files_are_not_prose() {
        assert_eq!(FileKind::of("lib/CMakeLists.txt").syntax, Syntax::Marker("#"));
        assert_eq!(FileKind::of("man2/open.2").syntax, Syntax::Prose);
        for (path, is_prose) in
            [("RELEASE-NOTES", true), ("doc/design", true), ("bin/run", false), ("BUILD", false)]
        {
            assert_eq!(FileKind::of(path).syntax == Syntax::Prose, is_prose, "{path}");
        }
        assert!(FileKind::of("web/package-lock.json").generated);
    }
}
