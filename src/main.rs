use std::process::ExitCode;

// Workers allocate what the writer frees, which the system allocator does slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    typomine::run(std::env::args_os())
}
