//! The browser app's link to a puzzle, version 1. What follows the `#` is `puzzle=ID`, and for a position in it also
//! `&at=ID`. The app may add other keys, such as `&as=suns` for its symbols.

use triline_core::puzzle::{Game, Grid, Puzzle};

use super::formats::id::{self, id_of};
use crate::ReadError;
use crate::text::without_punctuation;

const PUZZLE: &str = "puzzle=";
const POSITION: &str = "&at=";

/// What follows the `#` in the app's link to this puzzle, and to a position in it.
pub fn link_of(puzzle: &Puzzle, position: Option<&Grid>) -> String {
    let position = position.map(|position| format!("{POSITION}{}", id_of(&Puzzle::new(position.clone()))));
    format!("{PUZZLE}{}{}", id_of(puzzle), position.unwrap_or_default())
}

/// The game of one link, which may stand in a sentence, or of what follows its `#`.
///
/// # Errors
///
/// If the link is damaged or cut short.
pub fn parse_link(link: &str) -> Result<Game, ReadError> {
    let cut_short = || ReadError::Content("this link is cut short, or from a later release".into());
    let ids = link.split('#').find_map(|fragment| fragment.strip_prefix(PUZZLE)).ok_or_else(cut_short)?;
    let ids = without_punctuation(
        ids.split(|mark: char| mark.is_whitespace() || "\"<>".contains(mark)).next().unwrap_or(ids),
    );
    let fresh = Game::new(id::parse(ids.split('&').next().unwrap_or(ids))?);
    let Some(position) = position_in(ids)? else { return Ok(fresh) };
    Game::resume(fresh.puzzle().clone(), position, fresh.pencil().clone())
        .map_err(|cause| ReadError::Content(cause.to_string()))
}

/// The position in `link`, if it has one. Punctuation may follow it.
pub(crate) fn position_in(link: &str) -> Result<Option<Grid>, ReadError> {
    let id = link.split_once(POSITION).map(|(_, rest)| super::formats::id::id_in(rest).unwrap_or(rest));
    id.map(|id| Ok(id::parse(id)?.clues().clone())).transpose()
}

#[test]
fn a_link_keeps_its_moves_wherever_it_stands() {
    let game = Game::at(Puzzle::new("W- --".parse().unwrap()), &"WB --".parse().unwrap());
    let link = format!("https://example.org/#{}", link_of(game.puzzle(), Some(game.position())));
    for text in ["@", "@&as=suns.", "No. #3: try @, please", "(see @)", "<@>", "[mine](@)", "<a href=\"@\">mine</a>"] {
        assert_eq!(parse_link(&text.replace('@', &link)).ok().as_ref(), Some(&game), "{text}");
    }
}
