//! Finding which members of a set are needed, by divide and conquer, so that queries share the work on their common
//! members.

use crate::Stopped;

/// A subset of `items` that is still enough and has none to spare, by Junker's QuickXplain. Earlier items are the first
/// to go.
///
/// `add` puts items into a state and says whether it is now enough; `state` is not, and with all the items it would
/// be. It is also told which items are left out: a state that implies those is enough.
pub(super) fn keep_needed<S: Clone, T: Clone>(
    state: &S,
    items: &[T],
    add: &mut impl FnMut(&mut S, &[T], &[T]) -> Result<bool, Stopped>,
) -> Result<Vec<T>, Stopped> {
    if items.len() <= 1 {
        return Ok(items.to_vec());
    }
    let (early, late) = items.split_at(items.len() / 2);
    let mut trial = state.clone();
    let mut kept = if add(&mut trial, late, early)? { Vec::new() } else { keep_needed(&trial, early, add)? };
    trial.clone_from(state);
    if kept.is_empty() || !add(&mut trial, &kept, late)? {
        kept.extend(keep_needed(&trial, late, add)?);
    }
    Ok(kept)
}

/// What [`without_each`] does with an item that it has asked about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AfterQuery {
    /// The item is put back for the later queries, whether or not it is needed.
    PutBack,
    /// An item that is not needed is dropped, and later queries go without it.
    Drop,
}

/// The items that are spare. `is_spare` is asked of each in turn, with a state that has the others. `add` is as in
/// [`keep_needed`], and where it says yes, all that are left out are spare.
pub(super) fn without_each<S: Clone, T: Clone + PartialEq>(
    state: &S,
    items: &[T],
    then: AfterQuery,
    add: &mut impl FnMut(&mut S, &[T], &[T]) -> Result<bool, Stopped>,
    is_spare: &mut impl FnMut(&S, &T) -> Result<bool, Stopped>,
) -> Result<Vec<T>, Stopped> {
    match items {
        [] => return Ok(Vec::new()),
        [item] => return Ok(if is_spare(state, item)? { items.to_vec() } else { Vec::new() }),
        _ => {}
    }
    let (early, late) = items.split_at(items.len() / 2);
    let mut ask = |given: &[T], asked: &[T]| {
        let mut trial = state.clone();
        if add(&mut trial, given, asked)? {
            Ok(asked.to_vec())
        } else {
            without_each(&trial, asked, then, add, is_spare)
        }
    };
    let mut spare = ask(late, early)?;
    // The spare ones come in the order of the items.
    let mut dropped = spare.iter().filter(|_| then == AfterQuery::Drop).peekable();
    let given: Vec<T> = early.iter().filter(|item| dropped.next_if_eq(item).is_none()).cloned().collect();
    spare.extend(ask(&given, late)?);
    Ok(spare)
}

/// A minimal subset of `items` that `is_enough`. All of them together are enough.
pub(super) fn fewest<T: Clone>(
    items: &[T],
    is_enough: &mut dyn FnMut(&[T]) -> Result<bool, Stopped>,
) -> Result<Vec<T>, Stopped> {
    if items.is_empty() || is_enough(&[])? {
        return Ok(Vec::new());
    }
    keep_needed(&Vec::new(), items, &mut |taken: &mut Vec<T>, more, _| {
        taken.extend_from_slice(more);
        is_enough(taken)
    })
}
