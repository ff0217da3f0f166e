//! The one place where bytes become text.
//!
//! No charset detector is used: those guess one charset for a whole text, so they garble an archive
//! that mixes two, and they miss UTF-16 without a byte-order mark. Instead a byte-order mark, valid
//! UTF-8 or a declared charset decides, and all else is read as windows-1252.

use anyhow::{Result, ensure};
use encoding_rs::{Encoding, ISO_2022_JP, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::borrow::Cow;
use std::io::Read;

/// Decodes mail or a patch, whose lines may come from files in different charsets. A line is UTF-8
/// if it is valid as that, and windows-1252 if not.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    fn line(bytes: &[u8]) -> Cow<'_, str> {
        let legacy = |_| WINDOWS_1252.decode_without_bom_handling(bytes).0;
        str::from_utf8(bytes).map_or_else(legacy, Cow::Borrowed)
    }
    let by_line = |_| Cow::Owned(bytes.split_inclusive(|&byte| byte == b'\n').map(line).collect());
    str::from_utf8(bytes).map_or_else(by_line, Cow::Borrowed)
}

/// Encodes text as windows-1252, to recover the bytes that [`decode_file`] read in that charset.
#[cfg(unix)]
pub fn undecoded(text: &str) -> Vec<u8> {
    WINDOWS_1252.encode(text).0.into_owned()
}

/// Decodes text that came with the name of a charset, which may be empty or wrong.
pub fn decode_labelled(bytes: &[u8], label: &[u8]) -> String {
    decode(&transcode(Cow::Borrowed(bytes), label)).into_owned()
}

/// Decodes a whole file in one charset: UTF-16, UTF-8, or else windows-1252.
pub fn decode_whole(bytes: &[u8]) -> Cow<'_, str> {
    let unmarked = || if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    utf16(bytes).unwrap_or_else(unmarked).decode(bytes).0
}

/// Decodes a list that people keep by hand, and gives it `\n` line ends.
pub fn decode_file(bytes: &[u8]) -> Result<String> {
    let text = decode_whole(bytes);
    ensure!(!text.contains('\0'), "it is not plain text; save it as UTF-8");
    // Concatenated files have byte-order marks in the middle, and DOS ends a file with Ctrl-Z.
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{feff}', '\x1a'], ""))
}

/// Converts text to UTF-8 only if [`decode`] would misread it, so that most text is not copied.
pub fn transcode<'a>(bytes: Cow<'a, [u8]>, label: &[u8]) -> Cow<'a, [u8]> {
    if let Some(text) = bytes.strip_prefix("\u{feff}".as_bytes()) {
        return Cow::Owned(text.to_vec());
    }
    let is_needed = |&encoding: &&Encoding| {
        // Valid UTF-8 is left alone whatever its label. The exception is ISO-2022-JP, whose bytes are
        // all ASCII, so that it looks like UTF-8 and still needs converting.
        ![UTF_8, WINDOWS_1252].contains(&encoding)
            && (encoding == ISO_2022_JP || str::from_utf8(&bytes).is_err())
    };
    let labelled = || named(label).map(Encoding::output_encoding).filter(is_needed);
    match utf16(&bytes).or_else(labelled) {
        Some(encoding) => Cow::Owned(encoding.decode(&bytes).0.into_owned().into_bytes()),
        None => bytes,
    }
}

/// Does what [`transcode`] does, for a stream with no label. `head` is a copy of its first four
/// bytes.
pub fn transcode_stream<R: Read>(stream: R, head: &[u8]) -> impl Read + use<R> {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(utf16(head)).utf8_passthru(true).strip_bom(true).build(stream)
}

/// Looks up a charset by name. Git and mail programs also use names from iconv that browsers lack.
fn named(label: &[u8]) -> Option<&'static Encoding> {
    Encoding::for_label(label).or_else(|| match &label.to_ascii_lowercase()[..] {
        b"eucjp" | b"eucjp-ms" | b"ujis" => Some(encoding_rs::EUC_JP),
        b"cp932" => Some(encoding_rs::SHIFT_JIS),
        b"euckr" | b"cp949" => Some(encoding_rs::EUC_KR),
        b"euccn" | b"euc-cn" | b"cp936" => Some(encoding_rs::GBK),
        b"cp950" => Some(encoding_rs::BIG5),
        _ => None,
    })
}

/// Recognises UTF-16 by its byte-order mark, or by the zero beside each of its first two letters.
fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_latin1_line_leaves_the_others_alone() {
        assert_eq!(decode(b"caf\xe9\ncaf\xc3\xa9\n"), "café\ncafé\n");
    }

    #[test]
    fn a_whole_file_has_one_charset() {
        assert_eq!(decode_whole(b"\xef\xbb\xbfcaf\xc3\xa9\r\n"), "café\r\n");
        assert_eq!(decode_whole(b"\xff\xfe\xe9\0"), "é");
        // By itself, the first line would be valid UTF-8 too.
        assert_eq!(decode_whole(b"CAF\xc9\x92\ncaf\xe9\n"), "CAFÉ’\ncafé\n");
    }
}
