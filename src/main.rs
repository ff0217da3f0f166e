use std::process::ExitCode;

// Worker threads allocate what the writer thread frees. The system allocator is slow at that.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    typomine::run(std::env::args_os())
}
