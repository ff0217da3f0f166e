//! Reads every frame of a zstd file. ruzstd's own reader ends after one, and checks no sum.

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use std::io::{self, BufRead, BufReader, ErrorKind, Read};

pub struct Zstd<R> {
    input: BufReader<R>,
    frame: FrameDecoder,
}

impl<R: Read> Zstd<R> {
    pub fn new(input: R) -> Self {
        Self { input: BufReader::new(input), frame: FrameDecoder::new() }
    }

    fn start_frame(&mut self) -> io::Result<()> {
        use {
            FrameDecoderError::ReadFrameHeaderError as InHeader, ReadFrameHeaderError::SkipFrame,
        };
        match self.frame.reset(&mut self.input) {
            Err(InHeader(SkipFrame { length, .. })) => {
                let skipped =
                    io::copy(&mut (&mut self.input).take(length.into()), &mut io::sink())?;
                if skipped == u64::from(length) {
                    Ok(())
                } else {
                    Err(ErrorKind::UnexpectedEof.into())
                }
            }
            started => started.map_err(io::Error::other),
        }
    }
}

impl<R: Read> Read for Zstd<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.frame.can_collect() == 0 {
            let frame = &mut self.frame;
            if !frame.is_finished() {
                let one_block = BlockDecodingStrategy::UptoBlocks(1);
                frame.decode_blocks(&mut self.input, one_block).map_err(io::Error::other)?;
            } else if frame
                .get_checksum_from_data()
                .is_some_and(|sum| Some(sum) != frame.get_calculated_checksum())
            {
                return Err(io::Error::new(ErrorKind::InvalidData, "its checksum is wrong"));
            } else if self.input.fill_buf()?.is_empty() {
                return Ok(0);
            } else {
                self.start_frame()?;
            }
        }
        self.frame.read(out)
    }
}
