//! The paragraphs above a notice's diff, and the fields among them.

/// The keys by which programs describe a commit, in lower case. Trailers such as `Signed-off-by`
/// are not among them, since they belong to the log.
const KEYS: &str = "author,authordate,authored,branch,branches,changeset,commit,commit id,\
    commit-id,commitdate,committed,committer,committerdate,date,diff,files,gitweb,hash,home,merge,\
    module,new revision,parent,parents,project,pusher,ref,refname,repo,repository,revision,sha,\
    tree,updated branches,url,user,web";

/// Each run of lines that are not blank, with the offset at which it starts.
pub fn all(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let length_while = |from: usize, is_blank: bool| -> usize {
            let lines = text[from..].split_inclusive('\n');
            lines.take_while(|line| line.trim().is_empty() == is_blank).map(str::len).sum()
        };
        let start = next + length_while(next, true);
        next = start + length_while(start, false);
        (start < next).then(|| (start, text[start..next].trim_end()))
    })
}

/// The key and the value of a line such as `Branch: main`, if it describes the commit. The key is
/// in lower case.
pub fn field(line: &str) -> Option<(&'static str, &str)> {
    let (written, value) = line.split_once(':')?;
    let key = KEYS.split(',').find(|key| key.eq_ignore_ascii_case(written.trim()))?;
    Some((key, value.trim()))
}

/// Whether the paragraph is a block of fields. Some of its keys may be unknown, and a value may go
/// on in indented lines.
pub fn is_fields(paragraph: &str) -> bool {
    let has_key = |line: &str| line.split_once(':').is_some_and(|(key, _)| key.len() < 20);
    let fits = |line: &str| has_key(line) || line.starts_with([' ', '\t']) || is_link(line);
    let is_label =
        paragraph.lines().next().and_then(field).is_some_and(|(_, rest)| rest.is_empty());
    let has_field = paragraph.lines().any(|line| field(line).is_some());
    is_label || has_field && paragraph.lines().all(fits)
}

/// The value of the first field with this key, in any block of fields.
pub fn value<'a>(head: &'a str, key: &str) -> Option<&'a str> {
    let blocks = all(head).map(|(_, paragraph)| paragraph).filter(|paragraph| is_fields(paragraph));
    let mut fields = blocks.flat_map(str::lines).filter_map(field);
    fields.find(|(other, _)| *other == key).map(|(_, value)| value)
}

/// Whether the text is one URL and nothing else.
pub fn is_link(text: &str) -> bool {
    let text = text.trim_start_matches(['>', '<', ' ']).trim_end();
    (text.starts_with("http://") || text.starts_with("https://")) && !text.contains(' ')
}

/// The words of a text, in lower case. An apostrophe ends a word, so `I've` gives `i`.
pub fn words(text: &str) -> impl Iterator<Item = String> {
    let chunks = text.split_whitespace().filter(|chunk| !chunk.contains(['/', '@']));
    chunks
        .flat_map(|chunk| chunk.split(|c: char| !c.is_alphanumeric() && !"-_".contains(c)))
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
}

/// Whether the paragraph says where a commit went, as in `ann pushed a commit to branch main`.
pub fn tells_of_a_push(paragraph: &str) -> bool {
    const SIGNS: [&str; 6] = ["automated", "automatic", "branch", "pushed", "repo", "repository"];
    paragraph.contains("refs/heads/") || words(paragraph).any(|word| SIGNS.contains(&&*word))
}
