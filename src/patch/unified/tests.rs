use super::*;
use crate::patch::cursor::file_name;
use crate::patch::diff::{Diff, parse};
use proptest::prelude::*;

fn hunks_of(body: &str) -> String {
    let diff = parse(&format!("--- a/f.c\n+++ b/f.c\n{body}"));
    diff.files[0].hunks.iter().map(Hunk::to_string).collect()
}

#[test]
fn prose_after_a_hunk_is_left_out() {
    assert_eq!(hunks_of("@@ -1 +1 @@\n-a\n+b\n- c\n+ d\n"), "@@ -1,1 +1,1 @@\n-a\n+b\n");
}

#[test]
fn a_hunk_without_a_file_is_prose() {
    assert_eq!(parse("@@ -1 +1 @@\n-a\n+b\n"), Diff::default());
}

#[test]
fn empty_lines_are_context_and_dashes_are_content() {
    assert_eq!(hunks_of("@@ -1,2 +1,2 @@\n\n--- a\n+++ b\n"), "@@ -1,2 +1,2 @@\n \n--- a\n+++ b\n");
}

#[test]
fn empty_lines_that_mail_made_of_carriage_returns_are_left_out() {
    let hunks = hunks_of("@@ -1,3 +1,3 @@\n a\n\n \n\n-b\n\n+c\n\n");
    assert_eq!(hunks, "@@ -1,3 +1,3 @@\n a\n \n-b\n+c\n");
}

#[test]
fn an_unmarked_line_continues_an_added_one_if_it_cannot_be_context() {
    assert_eq!(hunks_of("@@ -1 +1,2 @@\n-a\n+b\nc\n+d\n"), "@@ -1,1 +1,2 @@\n-a\n+b c\n+d\n");
}

#[test]
fn a_renamed_file_is_named_once() {
    for header in ["", "--- a/old\n+++ b/new\n"] {
        let diff = parse(&format!("rename from old\nrename to new\n{header}@@ -1 +1 @@\n-a\n+b\n"));
        assert_eq!(diff.files.iter().map(|file| &file.path).collect::<Vec<_>>(), ["new"]);
    }
}

#[test]
fn a_cut_hunk_keeps_its_complete_blocks() {
    let body = "@@ -1,9 +1,9 @@\n-a\n+b\n c\n-register\n+regi";
    assert_eq!(hunks_of(body), "@@ -1,2 +1,2 @@\n-a\n+b\n c\n");
    assert_eq!(parse(&format!("--- f\n+++ f\n{body}")).cut_hunks, 1);
}

#[test]
fn lines_after_a_mark_of_omission_are_not_of_the_hunk() {
    let body = "@@ -1,3 +1,3 @@\n a\n-form\n[...90 lines suppressed...]\n+from\n b\n";
    assert_eq!(hunks_of(body), "@@ -1,1 +1,1 @@\n a\n");
}

#[test]
fn wrapped_lines_are_joined() {
    assert_eq!(
        hunks_of("@@ -1 +1 @@\n-one tow\nthree\n+one two\nthree\nThanks\n"),
        "@@ -1,1 +1,1 @@\n-one tow three\n+one two three\n"
    );
}

#[test]
fn paths_lose_dates_quotes_and_prefixes() {
    assert_eq!(file_name("b/lib/A B.c\t2020-01-01"), "lib/A B.c");
    assert_eq!(file_name("llvm/trunk/A.c Mon Feb  3 02:00:00 2014"), "llvm/trunk/A.c");
    assert_eq!(file_name("\"b/caf\\303\\251.c\""), "café.c");
}

fn any_hunk() -> impl Strategy<Value = Hunk> {
    let side = prop_oneof![Just(Side::Context), Just(Side::Removed), Just(Side::Added)];
    let line = (side, "[-+@\\\\ a-cé]{0,6}").prop_map(|(side, text)| Line { side, text });
    (1..99u32, prop::collection::vec(line, 1..9)).prop_map(|(start, lines)| Hunk {
        contexts: Vec::new(),
        old_start: start,
        new_start: start,
        lines,
    })
}

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn written_hunks_read_back(hunks in prop::collection::vec(any_hunk(), 0..4)) {
        let text: String = hunks.iter().map(Hunk::to_string).collect();
        prop_assert_eq!(parse_hunks(&text), hunks);
    }

    #[test]
    fn cutting_a_patch_invents_no_changed_line(hunk in any_hunk(), cut in 0..200usize) {
        let text = format!("--- f\n+++ f\n{hunk}");
        let diff = parse(&text[..text.floor_char_boundary(cut)]);
        for found in diff.files.iter().flat_map(|file| &file.hunks) {
            // The hunk's last line is not compared, since a cut inside it cannot be detected.
            let checked = found.lines.iter().zip(&hunk.lines).take(hunk.lines.len() - 1);
            for (found, original) in checked.filter(|(line, _)| line.side != Side::Context) {
                prop_assert_eq!(found, original);
            }
        }
    }
}
