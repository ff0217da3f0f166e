//! Asks a real grammar whether a place is a comment, a string or prose. The grammars are those of
//! the editor Sublime Text, which give each stretch of a file a stack of scopes such as
//! `source.c comment.line`.

use super::unfollowed;
use std::ops::Range;
use std::sync::LazyLock;
use syntect::easy::ScopeRangeIterator;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxReference, SyntaxSet};
use typomine_text::Context;
use typomine_text::prose::{as_utf8, file_name, is_among};

/// A grammar's patterns may take quadratic time in a line, so it is not asked past a longer one.
const LONGEST_LINE: usize = 16 << 10;

/// A deeper stack of scopes means that the grammar has lost track of where things end.
const DEEPEST_STACK: usize = 200;

/// The extensions that a grammar claims, and whose files it misreads: Tcl's braces may hold code or
/// text, and the others are shared by several languages.
const MISREAD: &str = "tcl s l cl inc conf cfg pp pod";

static GRAMMARS: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_newlines);

static COMMENT: LazyLock<Scopes> = LazyLock::new(|| Scopes::of("comment"));
static STRING: LazyLock<Scopes> =
    LazyLock::new(|| Scopes::of("string meta.string meta.template meta.jsx"));
static CODE_IN_TEXT: LazyLock<Scopes> = LazyLock::new(|| {
    Scopes::of("markup.raw meta.interpolation meta.embedded.expression meta.template.expression")
});
static NO_PROSE: LazyLock<Scopes> = LazyLock::new(|| {
    Scopes::of(
        "source string entity variable constant support keyword markup.raw markup.math \
         markup.heading meta.tag meta.attributeentry meta.expression meta.embedded \
         meta.environment.math meta.environment.verbatim meta.environment.embedded \
         meta.function.newcommand",
    )
});
/// The argument of a TeX macro. It is prose only if the grammar knows that the macro sets text.
static ARGUMENT: LazyLock<Scopes> = LazyLock::new(|| Scopes::of("meta.group"));
static SET_AS_TEXT: LazyLock<Scopes> = LazyLock::new(|| Scopes::of("markup"));
static ILLEGAL: LazyLock<Scopes> = LazyLock::new(|| Scopes::of("invalid.illegal"));

/// What the scanner takes a place for.
#[derive(Clone)]
pub struct Claim {
    pub bytes: Range<usize>,
    pub context: Context,
}

pub struct Grammar(&'static SyntaxReference);

impl Grammar {
    /// Finds the grammar of a file by its name, or else by the program after `#!`.
    pub fn of(path: &str, text: &[u8]) -> Option<Self> {
        let name = file_name(path).to_ascii_lowercase();
        let name = name.strip_suffix(".in").unwrap_or(&name);
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        let has = |mark: &[u8]| memchr::memmem::find(text, mark).is_some();
        let extension = match extension {
            _ if is_among(extension, MISREAD) => return None,
            "h" | "tcc" | "cu" | "cuh" | "ino" | "metal" => "cpp",
            "m" if text.starts_with(b"%") || has(b"\n%") || has(b"\nfunction ") => "matlab",
            "star" => "py",
            "bats" | "ksh" => "sh",
            "astro" => "svelte",
            "gjs" => "jsx",
            "gts" => "tsx",
            "sgml" | "xsl" | "csproj" | "vcxproj" | "props" | "targets" | "plist" | "ui" => "xml",
            "jsonc" | "json5" => "json",
            other => other,
        };
        let by_name = || GRAMMARS.find_syntax_by_extension(name).filter(|_| name.len() > 3);
        let by_program = || {
            let line = text.split(|byte| *byte == b'\n').next().filter(|_| text.starts_with(b"#!"));
            GRAMMARS.find_syntax_by_first_line(str::from_utf8(line?).ok()?)
        };
        let found =
            by_name().or_else(|| GRAMMARS.find_syntax_by_extension(extension)).or_else(by_program);
        found.filter(|grammar| !["Plain Text", "Tcl"].contains(&&*grammar.name)).map(Self)
    }

    /// Whether the grammar agrees with each claim. The claims are in order, and it reads no further
    /// than the last. It agrees with nothing after a construct that it cannot follow.
    pub fn confirms(&self, text: &[u8], claims: &[Claim]) -> Vec<bool> {
        let mut answers = Vec::new();
        let end = unfollowed::first_in(&self.0.scope.to_string(), text).unwrap_or(text.len());
        let _ = self.answer(&as_utf8(&text[..end]), claims, &mut answers);
        answers.resize(claims.len(), false);
        answers
    }

    fn answer(&self, text: &str, claims: &[Claim], answers: &mut Vec<bool>) -> Option<()> {
        let mut state = ParseState::new(self.0);
        let mut stack = ScopeStack::new();
        let mut agrees = true;
        let without_mark = text.trim_start_matches('\u{feff}');
        let mut start = text.len() - without_mark.len();
        for line in without_mark.split_inclusive('\n') {
            if line.len() > LONGEST_LINE || stack.len() > DEEPEST_STACK {
                return None;
            }
            // The grammars expect each line to end in a line feed alone.
            let ended = format!("{}\n", line.trim_end_matches(['\r', '\n']));
            let changes = state.parse_line(&ended, &GRAMMARS).ok()?;
            for (stretch, change) in ScopeRangeIterator::new(&changes, &ended) {
                stack.apply(change).ok()?;
                if stretch.is_empty() {
                    continue;
                }
                if is_lost(&stack) {
                    return None;
                }
                let end = start + stretch.end;
                while claims.get(answers.len())?.bytes.start < end {
                    let claim = &claims[answers.len()];
                    agrees &= is_in(claim.context, &stack);
                    if claim.bytes.end > end {
                        break;
                    }
                    answers.push(std::mem::replace(&mut agrees, true));
                }
            }
            start += line.len();
        }
        Some(())
    }
}

/// Whether the grammar has met a string that it cannot end. All that follows may be inside out.
fn is_lost(stack: &ScopeStack) -> bool {
    ILLEGAL.hold(stack) && !COMMENT.hold(stack) && {
        let names = stack.to_string();
        ["unclosed", "unterminated", "newline", "end-of-line"].iter().any(|end| names.contains(end))
    }
}

fn is_in(context: Context, stack: &ScopeStack) -> bool {
    match context {
        Context::Comment => COMMENT.hold(stack) && !STRING.hold(stack) && !CODE_IN_TEXT.hold(stack),
        Context::String => STRING.hold(stack) && !CODE_IN_TEXT.hold(stack),
        Context::Prose => {
            !NO_PROSE.hold(stack) && (!ARGUMENT.hold(stack) || SET_AS_TEXT.hold(stack))
        }
        Context::Identifier => false,
    }
}

/// Some scopes, each with all the narrower ones whose names start with its own.
struct Scopes(Vec<Scope>);

impl Scopes {
    fn of(names: &str) -> Self {
        Self(names.split_ascii_whitespace().flat_map(Scope::new).collect())
    }

    fn hold(&self, stack: &ScopeStack) -> bool {
        stack.as_slice().iter().any(|&scope| self.0.iter().any(|wide| wide.is_prefix_of(scope)))
    }
}
