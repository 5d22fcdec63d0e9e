//! A smallest set that meets each of some sets, by iterative deepening.

/// A smallest hitting set of `sets`, which is known to have at least `least` members, and the work that it took. Returns
/// `None` if that would be more than `effort`. No set may be empty.
pub(super) fn smallest<T: Copy + Ord>(sets: &[Vec<T>], least: usize, effort: u64) -> Option<(Vec<T>, u64)> {
    let (mut chosen, mut left) = (Vec::new(), effort);
    let mut sets = Vec::from_iter(sets.iter().map(Vec::as_slice));
    sets.sort_by_key(|set| set.len());
    for size in least.. {
        if extend(&sets, size, &mut chosen, &mut Vec::new(), &mut left)? {
            break;
        }
    }
    Some((chosen, effort - left))
}

/// Whether `room` more members, none of them `barred`, can meet all of `unmet`. If so, they are added to `chosen`.
fn extend<T: Copy + Ord>(
    unmet: &[&[T]],
    room: usize,
    chosen: &mut Vec<T>,
    barred: &mut Vec<T>,
    effort: &mut u64,
) -> Option<bool> {
    *effort = effort.checked_sub(1 + unmet.len() as u64)?;
    let Some(shortest) = unmet.first() else { return Some(true) };
    if count_disjoint(unmet) > room {
        return Some(false);
    }
    let before = barred.len();
    for &member in *shortest {
        if !barred.contains(&member) {
            let rest = Vec::from_iter(unmet.iter().copied().filter(|set| !set.contains(&member)));
            if extend(&rest, room - 1, chosen, barred, effort)? {
                chosen.push(member);
                return Some(true);
            }
            // Every answer with this member has been tried.
            barred.push(member);
        }
    }
    barred.truncate(before);
    Some(false)
}

/// The number of some sets that share no member. A hitting set needs at least as many.
fn count_disjoint<T: Copy + Ord>(sets: &[&[T]]) -> usize {
    let mut taken = std::collections::BTreeSet::new();
    let is_apart = |set: &&&[T]| {
        let is_apart = !set.iter().any(|member| taken.contains(member));
        taken.extend(set.iter().copied().filter(|_| is_apart));
        is_apart
    };
    sets.iter().filter(is_apart).count()
}
