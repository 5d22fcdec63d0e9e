//! The binding between the browser app and the libraries. It knows no rule.
//!
//! A puzzle crosses it as its ID, a game as its saved JSON, and a cell as its index in reading order. `types.d.ts` has
//! the shapes of what comes back. The two games answer at once, and live in the page; the rest may take long, and runs
//! in a worker.
//!
//! It is built three times. With the feature `play` it is small enough to fetch before the first puzzle. With `study`
//! it is fetched when that is first needed, and with `screenshots` alone when a picture arrives.

#[cfg(feature = "play")]
mod board;
#[cfg_attr(not(feature = "play"), expect(dead_code))]
mod convert;
#[cfg(feature = "play")]
mod editing;
#[cfg(feature = "play")]
mod puzzle;
#[cfg(feature = "screenshots")]
mod screenshot;
#[cfg(feature = "study")]
mod setting;
#[cfg(feature = "study")]
mod study;
mod watching;
#[cfg(feature = "play")]
mod work;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");
