//! Sizes past which input is refused. Each is well above real use; `docs/runtime.md` lists them.

pub const MAX_EXERCISE_BYTES: usize = 64 << 20;
/// One fixture or wheel, as downloaded.
pub const MAX_DOWNLOAD_BYTES: usize = 256 << 20;
/// The answer to one request that the code makes.
pub const MAX_RESPONSE_BYTES: usize = 16 << 20;
/// All of a learner's files together.
pub const MAX_CODE_BYTES: usize = 2 << 20;
/// What one run or test may print before the rest is dropped.
pub const MAX_OUTPUT_BYTES: usize = 2 << 20;
pub const MAX_TESTS: usize = 20_000;
pub const MAX_TIMEOUT_MS: u32 = 3_600_000;
pub const MAX_MEMORY_MB: u32 = 2048;
