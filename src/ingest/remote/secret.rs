//! Tells by its name whether a field of a URL's query holds a secret.

use percent_encoding::percent_decode_str;
use regex::Regex;
use std::sync::LazyLock;
use typomine_text::pattern;

static SECRET_NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)token|key|secret|pass|pw|auth($|[^o]|ori[sz])|sig|cred|sess|cookie|jwt|bearer|hmac",
        r"|ticket|access|login|^user|^code$|^sid$|^x-amz-|^x-goog-",
    ))
});

/// Whether the field is a secret. It is written as `name=value`, or as its name alone.
pub fn is_secret(field: &str) -> bool {
    let name = field.split('=').next().unwrap_or(field);
    SECRET_NAME.is_match(&percent_decode_str(name).decode_utf8_lossy())
}
