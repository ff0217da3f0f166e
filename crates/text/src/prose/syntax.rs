//! How each common language writes its comments and strings.
//!
//! The crates that count lines of code have such a table too. They do not know here-documents,
//! regular expression literals or character literals, which would hide the comments after them.

use super::listed::is_among;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

bitflags::bitflags! {
    /// The rules of a language that its marks alone do not tell.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub struct Rules: u32 {
        /// A block comment may hold another.
        const NESTED_BLOCKS = 1;
        /// A line comment's mark counts only after white space, so `$#` is code.
        const MARK_AFTER_SPACE = 1 << 1;
        /// A single quote opens one character, or else is a lifetime or a prime.
        const CHARACTERS = 1 << 2;
        /// A string in one pair of quotes may go on over line ends.
        const LONG_STRINGS = 1 << 3;
        /// A quote that touches the end of a word is an apostrophe.
        const APOSTROPHES = 1 << 4;
        /// A backslash is an ordinary character between single quotes and between backticks.
        const PLAIN_SINGLE_QUOTES = 1 << 5;
        /// `/.../` is a regular expression where a value may stand.
        const PATTERNS = 1 << 6;
        /// `<<END` opens a string that lasts until the line `END`.
        const HERE_DOCUMENTS = 1 << 7;
        /// A string in triple quotes that stands alone is documentation.
        const DOCSTRINGS = 1 << 8;
        /// `r#"..."#` and `R"x(...)x"` are raw strings.
        const RAW_STRINGS = 1 << 9;
        /// `key: |` opens a string that lasts while lines are indented further.
        const BLOCK_SCALARS = 1 << 10;
        /// The language is unknown, so its marks are a guess and nothing may be rewritten.
        const GUESSED = 1 << 11;
        /// `%q(...)` and `q(...)` are strings.
        const QUOTE_OPERATORS = 1 << 12;
        /// A comment is a whole line, so a mark after a value belongs to the value.
        const OWN_LINE = 1 << 13;
        /// The comments after `///` and `//!` are Markdown.
        const MARKDOWN_DOCS = 1 << 14;
        /// The language's documentation takes even a slightly indented line for code.
        const INDENTED_SAMPLES = 1 << 15;
        /// Text may stand between tags, as in JSX.
        const TAGS = 1 << 16;
        /// `$tag$...$tag$` is a string in SQL, and `{tag|...|tag}` is one in OCaml.
        const TAGGED_STRINGS = 1 << 17;
    }
}

/// The marks and rules of one family of languages.
#[derive(Debug, PartialEq, Eq)]
pub struct Syntax {
    /// The extensions and whole file names of the family, in lower case.
    names: &'static str,
    /// The marks that open a comment which ends with its line.
    pub line_marks: &'static [&'static str],
    /// The opening and closing marks of block comments. A mark that starts with a line end
    /// counts only at the start of a line.
    pub blocks: &'static [(&'static str, &'static str)],
    /// The quotes of strings, the longest first.
    pub quotes: &'static [&'static str],
    pub rules: Rules,
}

const C_BLOCK: (&str, &str) = ("/*", "*/");
const TRIPLE: &str = "\"\"\"";

macro_rules! syntax {
    ($names:literal, $marks:expr, $blocks:expr, $quotes:expr $(, $rule:ident)*) => {
        Syntax {
            names: $names,
            line_marks: &$marks,
            blocks: &$blocks,
            quotes: &$quotes,
            rules: Rules::empty()$(.union(Rules::$rule))*,
        }
    };
}

#[rustfmt::skip]
static FAMILIES: &[Syntax] = &[
    syntax!("c h cc cpp cxx c++ hpp hh hxx h++ ipp tcc inl mm cl cu cuh glsl hlsl wgsl metal ino i swg y yy l td def inc proto thrift idl v sv svh sol zig d vala",
        ["//"], [C_BLOCK], ["\""], CHARACTERS, RAW_STRINGS),
    syntax!("m", ["//", "% "], [C_BLOCK], ["\""], CHARACTERS),
    syntax!("mlir", ["//"], [], ["\""]),
    syntax!("rs", ["//"], [C_BLOCK], ["\""], CHARACTERS, RAW_STRINGS, LONG_STRINGS, NESTED_BLOCKS, MARKDOWN_DOCS),
    syntax!("go", ["//"], [C_BLOCK], ["\"", "`"], CHARACTERS, PLAIN_SINGLE_QUOTES, INDENTED_SAMPLES),
    syntax!("java", ["//"], [C_BLOCK], [TRIPLE, "\""], CHARACTERS),
    syntax!("cs", ["//"], [C_BLOCK], [TRIPLE, "\""], CHARACTERS, LONG_STRINGS),
    syntax!("kt kts scala sbt swift", ["//"], [C_BLOCK], ["#\"", TRIPLE, "\""], CHARACTERS, NESTED_BLOCKS, MARKDOWN_DOCS),
    syntax!("groovy gradle dart jenkinsfile", ["//"], [C_BLOCK], [TRIPLE, "'''", "\"", "'"], PATTERNS),
    syntax!("js mjs cjs ts mts cts gjs gts qml", ["//"], [C_BLOCK], ["\"", "'", "`"], PATTERNS, TAGS),
    syntax!("jsx tsx vue svelte astro", ["//"], [C_BLOCK, ("<!--", "-->")], ["\"", "'", "`"],
        PATTERNS, APOSTROPHES, MARK_AFTER_SPACE, TAGS),
    syntax!("json jsonc json5 ipynb", ["//"], [C_BLOCK], ["\""]),
    syntax!("css", [], [C_BLOCK], ["\"", "'"]),
    syntax!("scss sass less styl", ["//"], [C_BLOCK], ["\"", "'"], MARK_AFTER_SPACE),
    syntax!("php", ["//", "# "], [C_BLOCK], ["?>", "\"", "'"], HERE_DOCUMENTS, LONG_STRINGS, APOSTROPHES),
    syntax!("tf hcl tfvars", ["//", "#"], [C_BLOCK], ["\""], HERE_DOCUMENTS),
    syntax!("py pyi pyx pxd pxi pyw bzl bazel star build workspace sconstruct sconscript wscript gyp gypi",
        ["#"], [], [TRIPLE, "'''", "\"", "'"], DOCSTRINGS),
    syntax!("jl", ["#"], [("#=", "=#")], [TRIPLE, "\""], DOCSTRINGS, CHARACTERS, LONG_STRINGS),
    syntax!("ex exs", ["#"], [], [TRIPLE, "'''", "\"", "'"], DOCSTRINGS, MARK_AFTER_SPACE, LONG_STRINGS, APOSTROPHES, QUOTE_OPERATORS),
    syntax!("nim nims", ["#"], [("#[", "]#")], [TRIPLE, "\""], CHARACTERS),
    syntax!("rb rake gemspec ru cr gemfile rakefile vagrantfile", ["#"], [("\n=begin", "\n=end")], ["\"", "'"],
        MARK_AFTER_SPACE, PATTERNS, HERE_DOCUMENTS, LONG_STRINGS, APOSTROPHES, QUOTE_OPERATORS, INDENTED_SAMPLES),
    syntax!("pl pm perl t", ["#"], [("\n=head", "\n=cut"), ("\n=pod", "\n=cut"), ("\n=item", "\n=cut"), ("\n=over", "\n=cut")], ["\"", "'"],
        MARK_AFTER_SPACE, PATTERNS, HERE_DOCUMENTS, LONG_STRINGS, APOSTROPHES, QUOTE_OPERATORS, INDENTED_SAMPLES),
    syntax!("sh bash zsh ksh fish bats nu pkgbuild", ["#"], [], ["\"", "'"],
        MARK_AFTER_SPACE, HERE_DOCUMENTS, LONG_STRINGS, PLAIN_SINGLE_QUOTES),
    syntax!("ps1 psm1", ["#"], [("<#", "#>")], ["\"", "'"], MARK_AFTER_SPACE, LONG_STRINGS, PLAIN_SINGLE_QUOTES),
    syntax!("r", ["#"], [], ["\"", "'"], LONG_STRINGS, APOSTROPHES),
    syntax!("cmake cmakelists.txt", ["#"], [("#[[", "]]")], ["[==[", "[=[", "[[", "\""], LONG_STRINGS),
    syntax!("nix", ["#"], [C_BLOCK], ["''", "\""], LONG_STRINGS),
    syntax!("toml graphql gql meson.build meson_options.txt", ["#"], [], [TRIPLE, "'''", "\"", "'"], PLAIN_SINGLE_QUOTES),
    syntax!("yml yaml", ["#"], [], ["\"", "'"], MARK_AFTER_SPACE, APOSTROPHES, BLOCK_SCALARS, LONG_STRINGS, PLAIN_SINGLE_QUOTES),
    syntax!("ac m4 am", ["#", "dnl "], [], ["\"", "'"], MARK_AFTER_SPACE, APOSTROPHES, HERE_DOCUMENTS),
    syntax!("mk make makefile gnumakefile tcl exp awk gn gni coffee pp spec kconfig justfile requirements.txt constraints.txt robots.txt deps doxyfile",
        ["#"], [], ["\"", "'"], MARK_AFTER_SPACE, APOSTROPHES, HERE_DOCUMENTS),
    syntax!("conf properties env gitignore gitattributes dockerignore editorconfig service dockerfile containerfile",
        ["#"], [], ["\"", "'"], OWN_LINE, APOSTROPHES, HERE_DOCUMENTS),
    syntax!("ini cfg", ["#", ";"], [], ["\""], OWN_LINE),
    syntax!("el lisp clj cljs cljc edn scm rkt", [";"], [("#|", "|#")], ["\""], LONG_STRINGS),
    syntax!("ll asm nasm", [";"], [], ["\""]),
    syntax!("s", ["//", "##", "# ", "; ", "@ "], [C_BLOCK], ["\""], MARK_AFTER_SPACE),
    syntax!("sql", ["--"], [C_BLOCK], ["'", "\""], TAGGED_STRINGS, LONG_STRINGS, PLAIN_SINGLE_QUOTES),
    syntax!("lua", ["--"], [("--[[", "]]")], ["[==[", "[=[", "[[", "\"", "'"]),
    syntax!("hs elm purs cabal", ["--"], [("{-", "-}")], ["\""], CHARACTERS, NESTED_BLOCKS, MARK_AFTER_SPACE),
    syntax!("vhd vhdl adb ads", ["--"], [], ["\""], CHARACTERS),
    syntax!("ml mli mll mly", [], [("(*", "*)")], ["\""], TAGGED_STRINGS, CHARACTERS, NESTED_BLOCKS, LONG_STRINGS),
    syntax!("fs fsi fsx", ["//"], [("(* ", "*)")], [TRIPLE, "\""], CHARACTERS, LONG_STRINGS),
    syntax!("pas dpr", ["//"], [("(*", "*)"), ("{", "}")], ["'"], PLAIN_SINGLE_QUOTES),
    syntax!("erl hrl escript", ["%"], [], ["\"", "'"], LONG_STRINGS),
    syntax!("sty cls bib", ["%"], [], []),
    syntax!("f90 f95 f03 f08", ["!"], [], ["\"", "'"], PLAIN_SINGLE_QUOTES),
    syntax!("vb vbs bas", ["'"], [], ["\""]),
    syntax!("vim", ["\" "], [], ["'"], MARK_AFTER_SPACE, APOSTROPHES),
    syntax!("bat cmd", ["REM ", "rem ", ":: "], [], ["\""], MARK_AFTER_SPACE),
    syntax!("xsl xslt xsd xaml csproj vcxproj props targets plist ui resx", [], [("<!--", "-->")], ["\""]),
];

/// The usual marks, for a file of no known language.
#[rustfmt::skip]
pub static UNKNOWN: Syntax = syntax!("", ["//", "# ", ";; ", "-- ", "dnl "], [C_BLOCK, ("<!--", "-->")], ["\"", "'"],
    GUESSED, APOSTROPHES, MARK_AFTER_SPACE);

impl Syntax {
    /// Finds the syntax of an extension or a whole file name, in lower case.
    pub fn named(name: &str) -> Option<&'static Self> {
        static BY_NAME: LazyLock<FxHashMap<&str, &Syntax>> = LazyLock::new(|| {
            let names =
                |syntax: &'static Syntax| syntax.names.split(' ').map(move |name| (name, syntax));
            FAMILIES.iter().flat_map(names).collect()
        });
        BY_NAME.get(name).copied()
    }

    /// Finds the syntax of a script from the program that its first line names after `#!`.
    pub fn of_script(text: &[u8]) -> Option<&'static Self> {
        let line = text.strip_prefix(b"#!")?.split(|byte| *byte == b'\n').next()?;
        let mut words = str::from_utf8(line).ok()?.split(|c: char| !c.is_ascii_alphabetic());
        words.find_map(|program| match program {
            "python" => Self::named("py"),
            "ruby" => Self::named("rb"),
            "node" => Self::named("js"),
            "tclsh" | "expect" => Self::named("tcl"),
            _ if is_among(program, "sh bash zsh ksh fish perl php awk make") => {
                Self::named(program)
            }
            _ => None,
        })
    }
}
