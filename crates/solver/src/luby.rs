//! The restart schedule of Luby, Sinclair and Zuckerman.

/// The sequence 1, 1, 2, 1, 1, 2, 4, …: random restarts at these intervals lose little to the best fixed one.
pub(crate) fn luby(index: u64) -> u64 {
    let mut number = index + 1;
    while !(number + 1).is_power_of_two() {
        number -= (1 << number.ilog2()) - 1;
    }
    number.div_ceil(2)
}
