/// Why input could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The text is wrong at one place.
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    /// The text is wrong as a whole: it is empty, say, or ends too soon.
    #[error("{0}")]
    Content(String),
}

/// A fault in the text, and where it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
#[non_exhaustive]
pub struct SyntaxError {
    /// The line, from 1.
    pub line: usize,
    /// The character in the line, from 1.
    pub column: usize,
    /// The line itself.
    pub text: String,
    /// What is wrong, and what was expected.
    pub message: String,
}

/// Why output could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The destination failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The format has no way to say this. Nothing was written.
    #[error("{0}")]
    CannotHold(String),
}
