//! Reads one section of an INI file as Python's `configparser` does, since codespell uses that.

use anyhow::{Result, bail};

/// The keys of the section `wanted`, in lower case, with their values. A line that is indented
/// further than its key continues the value.
pub fn section(text: &str, wanted: &str) -> Result<Vec<(String, String)>> {
    let mut settings: Vec<(String, String)> = Vec::new();
    let mut section = None;
    let mut key_indent = None;
    for (number, raw) in (1..).zip(text.lines()) {
        let line = raw.trim();
        let indent = raw.len() - raw.trim_start().len();
        if line.is_empty() || line.starts_with(['#', ';']) {
            continue;
        }
        let is_wanted = section == Some(wanted);
        if key_indent.is_some_and(|key_indent| indent > key_indent) {
            if let Some((_, value)) = settings.last_mut().filter(|_| is_wanted) {
                value.extend(["\n", line]);
            }
        } else if let Some((name, _)) =
            line.strip_prefix('[').and_then(|rest| rest.rsplit_once(']'))
        {
            (section, key_indent) = (Some(name), None);
        } else if section.is_none() {
            bail!("line {number} comes before any section heading, such as [{wanted}]");
        } else if let Some((key, value)) = line.split_once(['=', ':']) {
            key_indent = Some(indent);
            settings.extend(is_wanted.then(|| (key.trim().to_lowercase(), value.trim().into())));
        } else if is_wanted {
            bail!("line {number} is neither a section nor a setting");
        }
    }
    Ok(settings)
}
