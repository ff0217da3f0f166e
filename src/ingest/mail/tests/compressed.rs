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

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

const COMPRESSORS: [(&str, Compress); 4] =
    [("gzip", gzip), ("xz", xz), ("zstd", zstd), ("bzip2", bzip2)];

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

/// Reads as an ingest does. Returns the numbers of the records to keep, and how the file ended.
fn kept(bytes: &[u8]) -> (Vec<u64>, Option<Loss>) {
    let mut archive = open(bytes).unwrap().unwrap();
    let mut numbers = Vec::new();
    while let Some(record) = archive.next() {
        match record {
            Ok(record) => numbers.push(record.number),
            Err(Skipped { loss, .. }) => {
                numbers
                    .retain(|&number| archive.unverified_from().is_none_or(|from| number < from));
                return (numbers, Some(loss));
            }
        }
    }
    assert_eq!(archive.unverified_from(), None);
    (numbers, None)
}

#[test]
fn a_cut_file_keeps_its_whole_messages() {
    let [one, two, three] = records();
    for (name, compress) in COMPRESSORS {
        let start = compress((one.clone() + &two).as_bytes());
        let end = compress(three.as_bytes());
        for length in [2, end.len() / 2, end.len() - 1] {
            let (numbers, loss) = kept(&[&start, &end[..length]].concat());
            assert_eq!((numbers[0], loss), (1, Some(Loss::Rest)), "{name}, {length} bytes");
            assert!(!numbers.contains(&3), "{name}, {length} bytes");
        }
        assert_eq!(kept(&[start, end, vec![0; 512]].concat()), (vec![1, 2, 3], None), "{name}");
    }
}

#[test]
fn a_cut_zstd_frame_keeps_the_messages_of_its_whole_blocks() {
    let whole = zstd(records().concat().repeat(300).as_bytes());
    let (numbers, loss) = kept(&whole[..whole.len() * 2 / 3]);
    assert!(numbers.len() > 300 && loss == Some(Loss::Rest), "{}", numbers.len());
}

#[test]
fn nothing_is_kept_of_a_member_that_fails_its_checksum() {
    let member = records().concat().repeat(10);
    for (name, compress) in COMPRESSORS {
        let sound = compress(member.as_bytes());
        let mut damaged = sound.clone();
        match memchr::memmem::rfind(&sound, b"wrogn") {
            Some(letter) => damaged[letter] ^= 1,
            // The checksum of bzip2's first block is here.
            None => damaged[10] ^= 1,
        }
        // Twenty members are more than one read takes.
        for before in [0, 1, 20] {
            let bytes = [sound.repeat(before), damaged.clone(), sound.clone()].concat();
            if open(&bytes[..]).is_err() {
                assert_eq!(before, 0, "{name}");
                continue;
            }
            let (numbers, loss) = kept(&bytes);
            assert_eq!(loss, Some(Loss::Damage), "{name}");
            // bzip2 gives no text of the damaged member, so the message before it may be lost too.
            let sound_messages = 30 * before;
            let least = sound_messages.saturating_sub(usize::from(name == "bzip2"));
            assert!((least..=sound_messages).contains(&numbers.len()), "{name}: {numbers:?}");
        }
    }
}
