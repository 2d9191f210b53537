//! The `paiju` command.

/// Scripts make and drop small values all the time, which this allocator does much faster.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    paiju::cli::run()
}
