//! The techniques that a solver is allowed.

use triline_core::puzzle::{Level, Technique};

/// A bit for each technique, from the easiest.
#[derive(Clone, Copy)]
pub(crate) struct TechniqueSet(u32);

impl TechniqueSet {
    pub const fn up_to(hardest: Technique) -> Self {
        Self((2 << hardest as u32) - 1)
    }

    #[must_use]
    pub const fn without(self, technique: Technique) -> Self {
        Self(self.0 & !(1 << technique as u32))
    }

    #[inline(always)]
    pub const fn has(self, technique: Technique) -> bool {
        self.0 >> technique as u32 & 1 == 1
    }
}

impl From<Level> for TechniqueSet {
    fn from(level: Level) -> Self {
        let hardest = Technique::ALL.iter().rfind(|technique| technique.level() <= level);
        Self::up_to(*hardest.expect("every level has a technique"))
    }
}
