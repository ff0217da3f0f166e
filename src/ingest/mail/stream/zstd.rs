//! Reads one frame of a zstd file. ruzstd's own reader verifies no checksum, and loses the last
//! megabytes of a file that is cut off.

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use std::error::Error;
use std::io::{self, ErrorKind, Read};

/// An empty block that ends a frame, and room for a checksum.
const LAST_BLOCK: &[u8] = &[1, 0, 0, 0, 0, 0, 0];

pub struct ZstdFrame<R> {
    input: R,
    frame: FrameDecoder,
    is_started: bool,
    is_cut: bool,
}

impl<R: Read> ZstdFrame<R> {
    pub fn new(input: R) -> Self {
        Self { input, frame: FrameDecoder::new(), is_started: false, is_cut: false }
    }

    pub fn into_inner(self) -> R {
        self.input
    }

    fn start(&mut self) -> io::Result<()> {
        use {
            FrameDecoderError::ReadFrameHeaderError as InHeader, ReadFrameHeaderError::SkipFrame,
        };
        self.is_started = true;
        match self.frame.reset(&mut self.input) {
            Err(InHeader(SkipFrame { length, .. })) => {
                let mut content = (&mut self.input).take(length.into());
                self.is_cut = io::copy(&mut content, &mut io::sink())? < u64::from(length);
            }
            Err(error) if lacks_input(&error) => self.is_cut = true,
            started => started.map_err(io::Error::other)?,
        }
        Ok(())
    }

    fn decode_block(&mut self) -> io::Result<()> {
        let one_block = || BlockDecodingStrategy::UptoBlocks(1);
        let decoded = match self.frame.decode_blocks(&mut self.input, one_block()) {
            Err(error) if lacks_input(&error) => {
                self.is_cut = true;
                // The decoder holds back a whole window of text until it has seen the frame's end.
                // So give it an artificial end, to get that text out of a truncated file.
                self.frame.decode_blocks(LAST_BLOCK, one_block())
            }
            decoded => decoded,
        };
        decoded.map(drop).map_err(io::Error::other)
    }
}

impl<R: Read> Read for ZstdFrame<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if !self.is_started {
            self.start()?;
        }
        while self.frame.can_collect() == 0 {
            if self.is_cut {
                return Err(ErrorKind::UnexpectedEof.into());
            } else if self.frame.is_finished() {
                let stated = self.frame.get_checksum_from_data();
                return match stated.is_none() || stated == self.frame.get_calculated_checksum() {
                    true => Ok(0),
                    false => Err(io::Error::other("its checksum is wrong")),
                };
            }
            self.decode_block()?;
        }
        self.frame.read(out)
    }
}

/// Whether the error only says that the input ended too soon.
fn lacks_input(error: &FrameDecoderError) -> bool {
    let causes = std::iter::successors(Some(error as &dyn Error), |&error| error.source());
    causes
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == ErrorKind::UnexpectedEof)
}
