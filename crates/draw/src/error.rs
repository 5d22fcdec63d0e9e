/// Why a picture or a book could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    /// Writing to the destination failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The picture is too large for its kind of file, or has text that cannot be drawn. Nothing was written.
    #[error("{0}")]
    CannotHold(String),
}
