//! The engine's tuning constants. They change how fast a search is, and never its verdict. Those that change its order
//! also change which puzzle a seed gives.

/// Steps between pauses, which let the caller look at the clock. It is a power of two.
pub(super) const STEPS_PER_BUDGET_CHECK: u64 = 512;
/// On a grid with more cells than this a step may be slow, so the pauses come more often.
pub(super) const LARGE_GRID: usize = 64 * 64;
pub(super) const LARGE_GRID_STEPS_PER_BUDGET_CHECK: u64 = 32;
/// Conflicts in the shortest run between restarts.
pub(super) const RESTART_UNIT: u64 = 64;
/// Learned clauses before the first purge. The allowance grows with each purge, to a bound.
pub(super) const CLAUSES_KEPT: usize = 2000;
pub(super) const MORE_CLAUSES_PER_PURGE: usize = 100;
pub(super) const MAX_RAISES: usize = 200;

/// How far back to look for a reason to drop a literal from a learned clause. Deeper looks rarely succeed.
pub(super) const IMPLICATION_DEPTH: u32 = 10;
/// Each conflict counts this much more than the last, so a score fades to a third in about twenty conflicts.
pub(super) const ACTIVITY_GROWTH: f32 = 1.06;

/// Clauses this tight are never forgotten. Rules have a glue of 0.
pub(super) const LASTING_GLUE: u32 = 2;

/// Clauses this short, or of this little glue, are worth passing to other threads.
pub(super) const SHARED_LENGTH: usize = 8;
pub(super) const SHARED_GLUE: u32 = 3;

/// A quick search is left as it is, which also keeps it as a student would expect.
pub(super) const CONFLICTS_BEFORE_GLOBAL_CHECKS: u64 = 128;
