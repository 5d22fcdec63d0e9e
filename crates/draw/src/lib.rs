#![doc = include_str!("../README.md")]
#![cfg_attr(not(feature = "pictures"), allow(dead_code, reason = "each kind of file uses a part"))]

mod animation;
#[cfg(feature = "pdf")]
mod book;
mod caption;
#[cfg(feature = "pdf")]
mod embed;
mod error;
mod figure;
#[cfg(feature = "png")]
mod font;
#[cfg(feature = "gif")]
mod frame_layout;
#[cfg(feature = "gif")]
mod gif;
#[cfg(feature = "html")]
mod html;
mod legend;
mod look;
mod panel;
#[cfg(feature = "pdf")]
mod pdf;
mod plot;
#[cfg(feature = "png")]
mod png;
mod scene;
mod setting;
mod snapshot;
#[cfg(feature = "svg")]
mod svg;
mod track;
mod tree;
#[cfg(feature = "pdf")]
mod trim;
#[cfg(feature = "pdf")]
mod typeface;
mod write;

pub use animation::Animation;
#[cfg(feature = "pdf")]
pub use book::{Book, Copyright, Cover, CoverPicture, Section, Stock};
pub use error::DrawError;
pub use figure::Figure;
#[cfg(feature = "html")]
pub use html::Feedback;
pub use plot::Plot;
use triline_core::named_enum;
#[cfg(feature = "pdf")]
pub use trim::{BadTrim, Trim};
pub use write::{check_cells, write_figures};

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
        /// 148 × 210 mm.
        A5 = "a5",
        /// 6 × 9 inches.
        Trade = "6x9in",
    }
}
