//! What a file's path says about the text in it.

use super::listed::is_among;
use super::notebook::is_notebook;
use super::syntax::{Syntax, UNKNOWN};
use super::translation::is_translation;
use crate::lexicon;

/// The markup of a document, which decides where its code samples and tags are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Markup {
    /// Plain text and the light markups. The rules of all of these are applied to it.
    Plain,
    Markdown,
    AsciiDoc,
    /// HTML, XML and SGML.
    Tags,
    Tex,
    Roff,
    /// The markup of Perl's manuals, in which every indented paragraph is code.
    Pod,
    Typst,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Document(Markup),
    Code(&'static Syntax),
}

#[derive(Debug, Clone, Copy)]
pub struct FileKind {
    pub(super) format: Format,
    /// Whether a program wrote the file, or it is no text at all.
    pub is_generated: bool,
    pub is_translation: bool,
    pub is_vendored: bool,
    pub is_test: bool,
    /// Whether the file lists people, as `AUTHORS` does.
    pub lists_people: bool,
    pub is_notebook: bool,
    pub(super) is_patch: bool,
}

impl FileKind {
    pub fn of(path: &str) -> Self {
        let is_in_capitals = !file_name(path).contains(char::is_lowercase);
        let path = path.to_ascii_lowercase();
        let name = file_name(&path);
        let folders = &path[..path.len() - name.len()];
        let is_in = |list: &str| folders.split('/').any(|folder| is_among(folder, list));
        let name = name.strip_suffix(".in").unwrap_or(name);
        let stem = name.split('.').next().unwrap_or(name);
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        let is_in_documents = is_in("doc docs documentation man manual");
        let is_plain = !name.contains('.') && (is_in_capitals || is_in_documents);
        let unknown =
            if is_plain { Format::Document(Markup::Plain) } else { Format::Code(&UNKNOWN) };
        // Outside the documentation, XML is configuration, and only its comments are prose.
        let extension = if extension == "xml" && !is_in_documents { "xsd" } else { extension };
        let format = format(name, stem, extension).unwrap_or(unknown);
        Self {
            format,
            is_generated: is_generated(name, extension) || is_in("generated __generated__"),
            is_translation: is_translation(&path, name, extension),
            is_vendored: is_vendored(folders, name),
            is_test: is_test(&path),
            lists_people: is_among(
                name.trim_end_matches(".txt").trim_end_matches(".md").trim_end_matches(".rst"),
                "authors contributors credits thanks maintainers codeowners .mailmap",
            ),
            is_notebook: is_notebook(name),
            is_patch: is_among(extension, "patch diff rej dpatch"),
        }
    }

    /// Whether the path tells how the file writes its comments and strings.
    pub fn has_known_language(&self) -> bool {
        self.format != Format::Code(&UNKNOWN)
    }

    /// The format of the file, given its text. A script's first line may name a language that its
    /// path does not.
    pub(super) fn format_given(&self, text: &[u8]) -> Format {
        let is_known = matches!(self.format, Format::Code(syntax) if *syntax != UNKNOWN);
        Syntax::of_script(text).filter(|_| !is_known).map_or(self.format, Format::Code)
    }

    /// Whether the file is a document, and not source code or data.
    pub fn is_document(&self) -> bool {
        matches!(self.format, Format::Document(_))
    }
}

/// Whether a path names tests or their data, as `unittests/` and `a_test.go` do and `latest.c` does not.
pub fn is_test(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    let is_test_word =
        |word: &str| word.starts_with("test") || word.contains("test") && !lexicon::is_common(word);
    let mut words = path.split(|letter: char| !letter.is_ascii_alphabetic());
    path.starts_with("t/")
        || path.contains("test") && words.any(is_test_word)
        || ["fixture", "spec/"].iter().any(|word| path.contains(word))
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn format(name: &str, stem: &str, extension: &str) -> Option<Format> {
    const DOCUMENTS: &str = "readme news changelog changes install todo copying license authors \
        contributors credits thanks contributing hacking faq notes bugs";
    const TEMPLATES: &str =
        "hbs handlebars mustache njk ejs liquid twig jsp cshtml razor gohtml heex";
    // A script that is called `t` or `go` is not in the language of that extension.
    let by_name = Syntax::named(name).filter(|_| name.len() > 3);
    let is_build_file = is_among(stem, "makefile dockerfile");
    let by_stem = || Syntax::named(stem).filter(|_| is_build_file);
    if let Some(syntax) = by_name.or_else(|| Syntax::named(extension)).or_else(by_stem) {
        return Some(Format::Code(syntax));
    }
    Some(Format::Document(match extension {
        "md" | "markdown" | "mdown" | "mkd" | "mdx" | "mdc" | "rmd" | "qmd" => Markup::Markdown,
        "html" | "htm" | "xhtml" | "xml" | "sgml" => Markup::Tags,
        _ if is_among(extension, TEMPLATES) || name.contains(".html.") => Markup::Tags,
        "tex" | "ltx" => Markup::Tex,
        "pod" => Markup::Pod,
        "typ" => Markup::Typst,
        "adoc" | "asciidoc" => Markup::AsciiDoc,
        "txt" if stem.contains("requirements") => return Syntax::named("conf").map(Format::Code),
        _ if extension == "man" || extension.starts_with(|c: char| c.is_ascii_digit()) => {
            Markup::Roff
        }
        _ if is_among(extension, "rst txt text texi texinfo org rdoc textile")
            || is_among(stem, DOCUMENTS) && !is_among(extension, "log csv tsv dat out") =>
        {
            Markup::Plain
        }
        _ => return None,
    }))
}

fn is_generated(name: &str, extension: &str) -> bool {
    const MARKS: [&str; 5] = [".min.", ".pb.", "_pb2.", ".generated.", "_generated."];
    let is_lock = name.contains("-lock.") && is_among(extension, "json yaml yml toml");
    let is_form = name.contains(".designer.") && is_among(extension, "cs vb");
    is_lock
        || is_form
        || is_among(
            extension,
            "lock sum map svg eps ps pdf pem crt key hex b64 base64 pbxproj fasta dic aff snap",
        )
        || MARKS.iter().any(|mark| name.contains(mark))
}

fn is_vendored(folders: &str, name: &str) -> bool {
    const ANYWHERE: &str = "vendored _vendor third_party third-party thirdparty \
        3rdparty 3rd-party bower_components node_modules site-packages godeps .yarn";
    // These folders count as vendored only in the top two levels. Deeper in a tree, they are more
    // often a part of the project's own code.
    const NEAR_THE_TOP: &str = "vendors deps extern external externals";
    const COPIED_TOOLS: &str = "config.guess config.sub ltmain.sh install-sh depcomp aclocal.m4 \
        texinfo.tex gradlew gradlew.bat mvnw mvnw.cmd";
    // Below these, a folder is named for what the project is about, as `controllers/vendors/` is.
    const OWN: &str = "controllers models views components pages routes services handlers helpers \
        serializers api admin features java kotlin";
    let mut outer = folders.split('/').take_while(|folder| !is_among(folder, OWN)).enumerate();
    let is_in_documents = is_among(folders.split('/').next().unwrap_or_default(), "doc docs");
    is_among(name, COPIED_TOOLS)
        || folders.split('/').any(|folder| is_among(folder, ANYWHERE))
        || outer.any(|(depth, folder)| match folder {
            "vendor" => true,
            _ => depth < 2 && !is_in_documents && is_among(folder, NEAR_THE_TOP),
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_that_only_holds_test_names_no_test() {
        for path in ["unittests/a.c", "a_test.go", "lib/QueueTest.java", "testdata/a", "t/a.t"] {
            assert!(is_test(path), "{path}");
        }
        for path in ["latest.c", "docs/attestation.md", "contest/score.py"] {
            assert!(!is_test(path), "{path}");
        }
    }

    #[test]
    fn build_files_are_not_documents() {
        for (path, is_document) in [
            ("lib/CMakeLists.txt", false),
            ("dev-requirements.txt", false),
            ("man2/open.2", true),
            ("RELEASE-NOTES", true),
            ("doc/design", true),
            ("bin/run", false),
            ("BUILD", false),
        ] {
            assert_eq!(FileKind::of(path).is_document(), is_document, "{path}");
        }
        assert!(FileKind::of("web/package-lock.json").is_generated);
    }
}
