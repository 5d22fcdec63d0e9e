use crate::named_enum;

named_enum! {
    /// How to search.
    #[derive(Default)]
    pub enum Strategy {
        /// Whatever is fastest.
        #[default]
        Auto = "auto",
        /// The search as taught: reading order, and nothing inferred.
        Naive = "naive",
        /// Branch where the fewest cells are open.
        MostConstrained = "most-constrained",
        /// Branch on the cells of recent conflicts.
        Activity = "activity",
        /// Branch at random.
        Random = "random",
    }
}
