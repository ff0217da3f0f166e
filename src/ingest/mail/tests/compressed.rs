use super::*;
use std::io::Write;

type Compress = fn(&[u8]) -> Vec<u8>;

fn xz(bytes: &[u8]) -> Vec<u8> {
    // The crate is built without its encoder, so this writes one stored block by hand.
    let checked = |bytes: &[u8]| {
        let mut sum = flate2::Crc::new();
        sum.update(bytes);
        sum.sum().to_le_bytes()
    };
    let with_sum = |bytes: &[u8]| [bytes, &checked(bytes)].concat();
    let padded = |bytes: &[u8]| [bytes, &[0; 3][..bytes.len().wrapping_neg() % 4]].concat();
    let two_bytes = |number: usize| [number as u8 | 0x80, (number >> 7) as u8];
    let length = u16::try_from(bytes.len() - 1).unwrap().to_be_bytes();
    let block = [&with_sum(b"\x02\0\x21\x01\0\0\0\0")[..], &[1], &length, bytes, &[0]].concat();
    let sizes = [[0, 1], two_bytes(block.len() + 4), two_bytes(bytes.len())];
    let index = with_sum(&padded(sizes.as_flattened()));
    let footer = b"\x02\0\0\0\0\x01";
    let header = [&b"\xfd7zXZ\0"[..], &with_sum(b"\0\x01")].concat();
    [&header[..], &padded(&block), &checked(bytes), &index, &checked(footer), footer, b"YZ"]
        .concat()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Uncompressed)
}

fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

const COMPRESSORS: [(&str, Compress); 3] = [("xz", xz), ("zstd", zstd), ("bzip2", bzip2)];

fn records() -> [String; 3] {
    ["One", "Two", "Three"].map(|subject| record(subject, &git_diff("a.c")))
}

#[test]
fn joined_compressed_files_are_read_to_the_end() {
    let expected = mails(records().concat());
    assert_eq!(expected.len(), 3);
    for (name, compress) in COMPRESSORS {
        assert_eq!(
            mails(records().map(|text| compress(text.as_bytes())).concat()),
            expected,
            "{name}"
        );
    }
    let skipped_frame = b"\x50\x2a\x4d\x18\x02\0\0\0ab";
    assert_eq!(
        mails([&skipped_frame[..], &zstd(records().concat().as_bytes())].concat()),
        expected
    );
}

#[test]
fn a_cut_or_damaged_file_is_never_taken_for_whole() {
    let [one, two, three] = records();
    for (name, compress) in COMPRESSORS {
        let (start, end) = (compress((one.clone() + &two).as_bytes()), compress(three.as_bytes()));
        let mut damaged = end.clone();
        damaged[end.len() / 2] ^= 1;
        for ending in [&end[..2], &end[..end.len() / 2], &end[..end.len() - 1], &damaged] {
            let bytes = [&start, ending].concat();
            let records: Vec<_> = open(&bytes[..]).unwrap().unwrap().collect();
            let is_told =
                matches!(records[..], [Ok(_), .., Err(Skipped { ends_archive: true, .. })]);
            assert!(is_told, "{name}, {} of {} bytes", ending.len(), end.len());
        }
    }
}
