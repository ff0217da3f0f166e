//! What the parsers of both kinds of diff share: a place in the text, and file headers.

/// The unread text, from the start of a line.
#[derive(Clone, Copy)]
pub struct Cursor<'a>(pub &'a str);

impl<'a> Cursor<'a> {
    pub fn peek(&self) -> Option<&'a str> {
        self.0.lines().next().map(|line| line.trim_end_matches('\r'))
    }

    pub fn advance(&mut self) {
        self.0 = self.0.split_once('\n').map_or("", |(_, rest)| rest);
    }

    pub fn after(mut self, lines: usize) -> Option<&'a str> {
        (0..lines).for_each(|_| self.advance());
        self.peek()
    }

    /// The path in the next two lines, if they start with these marks.
    pub fn file_header(self, old_mark: &str, new_mark: &str) -> Option<String> {
        let old = self.0.strip_prefix(old_mark)?.lines().next()?;
        let path = file_name(self.after(1)?.strip_prefix(new_mark)?);
        Some(if path == "/dev/null" { file_name(old) } else { path })
    }
}

/// The path in a `---` or `+++` line, without the date, revision, quotes or `a/` around it.
pub fn file_name(field: &str) -> String {
    const WEEKDAYS: [&str; 7] = [" Mon ", " Tue ", " Wed ", " Thu ", " Fri ", " Sat ", " Sun "];
    let ends = WEEKDAYS.iter().chain(&["\t", "  ", " (original)", " (added)", " (revision "]);
    let end = ends.filter_map(|end| field.find(end)).min().unwrap_or(field.len());
    let name = field[..end].trim();
    let name = match gix::quote::ansi_c::undo(name.into()) {
        Ok((unquoted, _)) => typomine_text::decode(&unquoted).into_owned(),
        Err(_) => name.to_owned(),
    };
    let prefixes = ["a/", "b/", "./"];
    prefixes.iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(&name).to_owned()
}
