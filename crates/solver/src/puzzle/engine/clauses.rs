//! The store of clauses: the signs, and what conflicts have taught.

use super::literal::Literal;
use super::tuning::LASTING_GLUE;

/// The words before a clause's literals: their number, and the clause's glue (LBD), which is how many decision levels
/// it spanned when it was learned.
const HEADER: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct Watch {
    pub clause: u32,
    /// Another literal of the clause. While it is true the clause need not be read.
    pub blocker: Literal,
}

#[derive(Default)]
pub(super) struct Clauses {
    arena: Vec<Literal>,
    /// By literal.
    pub watches: Vec<Vec<Watch>>,
    pub forgettable: usize,
}

impl Clauses {
    pub fn reset(&mut self, cells: usize) {
        self.unwatch_all();
        self.arena.clear();
        self.forgettable = 0;
        if self.watches.len() < 2 * cells {
            self.watches.resize_with(2 * cells, Vec::new);
        }
    }

    #[inline(always)]
    pub fn add(&mut self, literals: &[Literal], glue: u32) -> u32 {
        let clause = self.arena.len() as u32;
        self.arena.extend([Literal(literals.len() as u32), Literal(glue)]);
        self.arena.extend_from_slice(literals);
        self.watches[literals[0].0 as usize].push(Watch { clause, blocker: literals[1] });
        self.watches[literals[1].0 as usize].push(Watch { clause, blocker: literals[0] });
        self.forgettable += usize::from(glue > LASTING_GLUE);
        clause
    }

    #[inline(always)]
    pub fn literals(&self, clause: u32) -> &[Literal] {
        &self.arena[clause as usize + HEADER..][..self.arena[clause as usize].0 as usize]
    }

    /// Whether it was given, and not learned.
    pub fn is_rule(&self, clause: u32) -> bool {
        self.arena[clause as usize + 1].0 == 0
    }

    #[inline(always)]
    pub fn literals_mut(&mut self, clause: u32) -> &mut [Literal] {
        let length = self.arena[clause as usize].0 as usize;
        &mut self.arena[clause as usize + HEADER..][..length]
    }

    /// Forgets the looser half, except clauses that are `in_use`. Returns where each of those went.
    pub fn forget_half(&mut self, in_use: impl Fn(Literal, u32) -> bool) -> Vec<(Literal, u32)> {
        self.unwatch_all();
        let old = std::mem::take(&mut self.arena);
        // Of clauses with equal glue, the older are deleted first.
        let rank = |(clause, glue, _): (u32, u32, &[Literal])| (glue, !clause);
        let mut ranks: Vec<(u32, u32)> = each(&old).map(rank).filter(|&(glue, _)| glue > LASTING_GLUE).collect();
        let middle = ranks.len() / 2;
        let cut = *ranks.select_nth_unstable(middle).1;
        self.forgettable = 0;
        let mut moved = Vec::new();
        for entry @ (clause, glue, literals) in each(&old) {
            if in_use(literals[0], clause) {
                moved.push((literals[0], self.add(literals, glue)));
            } else if rank(entry) < cut {
                self.add(literals, glue);
            }
        }
        moved
    }

    fn unwatch_all(&mut self) {
        for (_, _, literals) in each(&self.arena) {
            self.watches[literals[0].0 as usize].clear();
            self.watches[literals[1].0 as usize].clear();
        }
    }
}

/// The place, glue and literals of every clause.
fn each(arena: &[Literal]) -> impl Iterator<Item = (u32, u32, &[Literal])> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let clause = next;
        next += HEADER + arena.get(clause)?.0 as usize;
        Some((clause as u32, arena[clause + 1].0, &arena[clause + HEADER..next]))
    })
}
