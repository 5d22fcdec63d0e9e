//! The words for parts of a count that do not add up.

use std::fmt;

use super::{Worded, Wording};
use crate::shard::MergeError;

impl Worded for MergeError {
    fn word(&self, wording: Wording<'_>) -> String {
        let name = |index: usize| wording.names.get(index).cloned().unwrap_or_else(|| format!("no. {}", index + 1));
        match self {
            Self::OtherCount(index) => format!("{} and {} are parts of different counts", name(*index), name(0)),
            Self::OtherPlan(index) => {
                format!("{} and {} were cut into tasks differently, by different releases", name(*index), name(0))
            }
            Self::Unfinished(index) => format!("{} is unfinished", name(*index)),
            Self::Repeated(one, other) => format!("it is in {} and in {}", name(*one), name(*other)),
            Self::Overflow(index) => format!("{} holds an impossible count", name(*index)),
            Self::Missing { first, count, parts } => {
                let names: Vec<String> = first.iter().map(|part| format!("{part}/{parts}")).collect();
                let more = if *count as usize > first.len() { ", and more" } else { "" };
                format!("missing parts: {}{more}", names.join(", "))
            }
        }
    }
}

impl fmt::Display for MergeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let repeated = if matches!(self, Self::Repeated(..)) { "a part is repeated: " } else { "" };
        write!(f, "{repeated}{}", self.word(Wording::default()))
    }
}
