//! Pages, pictures and animations.
//!
//! Everything is first drawn as a scene of plain shapes, so that every kind of file shows the same thing. Nothing
//! depends on colour alone, and users' text is only ever written as text.

#[cfg(feature = "pdf")]
mod booklet;
mod figure;
#[cfg(any(feature = "html", feature = "gif"))]
mod film;
#[cfg(any(feature = "png", feature = "pdf"))]
mod font;
#[cfg(feature = "gif")]
mod gif;
#[cfg(feature = "html")]
mod html;
mod panel;
#[cfg(feature = "pdf")]
mod pdf;
#[cfg(feature = "png")]
mod png;
#[cfg(feature = "gif")]
mod reel;
mod scene;
#[cfg(feature = "svg")]
mod svg;

#[cfg(feature = "pdf")]
pub use booklet::write_booklet;
pub use figure::{Figure, write_figures};
#[cfg(any(feature = "html", feature = "gif"))]
pub use film::Film;
use triline_core::named_enum;

use crate::WriteError;

named_enum! {
    /// A kind of file, named as its extension is. Each needs the feature of the same name.
    pub enum Kind {
        /// One page that needs no other file.
        Html = "html",
        /// A vector picture.
        Svg = "svg",
        /// A bitmap.
        Png = "png",
        /// A bitmap that may move.
        Gif = "gif",
        /// Pages for print.
        Pdf = "pdf",
    }
}

named_enum! {
    /// The size of a PDF's pages.
    #[derive(Default)]
    pub enum Paper {
        /// 210 × 297 mm.
        #[default]
        A4 = "a4",
        /// 8½ × 11 inches.
        Letter = "letter",
    }
}

fn not_built(kind: Kind) -> WriteError {
    WriteError::CannotHold(format!("this build has no feature `{kind}`"))
}
