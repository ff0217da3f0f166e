//! Patches that people send, inline or attached, and the unquoted diffs of any unknown layout.

use super::draft::{Contents, Draft, log};
use super::post::Post;
use super::{cover_letter, format_patch, git_log, hg_export, reply};
use crate::ingest::mail::{Format, diff, scan, subject};
use crate::model::{MessageKind, Role};
use rustc_hash::FxHashSet;

pub fn read<'a>(post: &Post<'a>) -> Option<Contents<'a>> {
    let mut attached = Found::default();
    let mut seen = FxHashSet::default();
    for text in post.attachments.iter().filter(|text| seen.insert(text.trim_ascii())) {
        attached.search(post, text, true);
    }
    let mut inline = Found::default();
    let body = if post.format == Format::FormatPatch { post.body } else { reply::own_text(post) };
    let description = inline.search(post, body, false);
    inline.drop_copies_of(&attached);
    if cover_letter::is_one(post) {
        inline.bare_diffs.clear();
    }

    let mut drafts = Vec::new();
    let bare_diffs = [inline.bare_diffs, attached.bare_diffs].concat();
    let has_described = !inline.described.is_empty() || !attached.described.is_empty();
    let is_lost = post.lost_patch && bare_diffs.is_empty() && !has_described;
    if !bare_diffs.is_empty() || is_lost {
        let draft = format_patch::patch(post, post.hash.clone(), after_scissors(description), b"");
        drafts.push(Draft { diffs: bare_diffs, gap: is_lost.then_some(Draft::SCRUBBED), ..draft });
    }
    drafts.extend(inline.described.into_iter().chain(attached.described));
    if let [only] = drafts.as_mut_slice() {
        keep_announcement(post, only);
    }
    (!drafts.is_empty()).then_some(Contents { kind: MessageKind::Patch, drafts })
}

#[derive(Default)]
struct Found<'a> {
    /// Patches that bring their own log.
    described: Vec<Draft<'a>>,
    /// Diffs with no log of their own, whose log is the mail's subject and text.
    bare_diffs: Vec<&'a [u8]>,
}

impl<'a> Found<'a> {
    /// Adds the patches in one text, and returns the prose before them.
    fn search(&mut self, post: &Post<'a>, text: &'a [u8], is_attachment: bool) -> &'a [u8] {
        let (text, series) = format_patch::series(post, text);
        let (text, commits) = git_log::commits(post, text, Role::Patch);
        let (text, changesets) = hg_export::changesets(post, text);
        let (prose, diff) = format_patch::split(text);
        let diff = cover_letter::without_interdiff(prose, diff);
        let has_diff =
            |draft: &Draft<'_>| draft.diffs.iter().any(|text| diff::start(text).is_some());

        if !diff.is_empty() && is_attachment && format_patch::opens_with_headers(prose) {
            self.described
                .extend(Some(format_patch::patch(post, None, prose, diff)).filter(has_diff));
        } else if !diff.is_empty() {
            self.bare_diffs.push(diff);
        }
        self.described.extend(changesets.into_iter().chain(commits).chain(series).filter(has_diff));
        prose
    }

    /// Drops the inline patches that are also attached. People attach what they paste, in case
    /// their mail program damages it.
    fn drop_copies_of(&mut self, attached: &Self) {
        let diffs = attached.described.iter().flat_map(|draft| &draft.diffs);
        let outlines: FxHashSet<u64> =
            diffs.chain(&attached.bare_diffs).map(|text| diff::outline(text)).collect();
        let is_new = |text: &&[u8]| outlines.is_empty() || !outlines.contains(&diff::outline(text));
        self.bare_diffs.retain(is_new);
        self.described.retain(|draft| draft.diffs.iter().all(is_new));
    }
}

/// The text after a line of scissors such as `-- >8 --`, or all of it if there is none.
fn after_scissors(text: &[u8]) -> &[u8] {
    let is_scissors = |line: &[u8]| {
        let marks = line.iter().filter(|byte| b"-8<> ".contains(byte)).count();
        scan::starts_with_any(line.trim_ascii_start(), &["-", ">8", "8<"])
            && marks * 3 > line.len()
            && ["->8", ">8-", ">8 -", "-8<", "8<-", "8< -"]
                .iter()
                .any(|cut| scan::contains(line, cut))
    };
    let last = scan::lines(text).filter(|(_, line)| is_scissors(line)).last();
    last.map_or(text, |(at, _)| scan::split_line(&text[at..]).1)
}

/// Adds the subject to the log of a mail's only patch if the subject alone announces a fix, as when
/// `Found a typo` brings the patch `Update a.c`.
fn keep_announcement(post: &Post<'_>, draft: &mut Draft<'_>) {
    let title = subject::patch_title(post.subject);
    if post.wanted.announces(title)
        && !post.wanted.announces(&draft.sighting.log)
        && !reply::is_reply(post)
    {
        draft.sighting.log = log(&draft.sighting.log, title);
    }
}
