//! Lines of signs and the rule line, as a person types them: above or below a grid in any layout, perhaps in a list.

use triline_core::puzzle::Puzzle;

use crate::ReadError;
use crate::puzzle::formats::tango::{RULE_LINE, SignSet, cell};
use crate::text::lines::Line;
use crate::text::{is_separator, prose};

/// The line's letters in lower case, if it is meant as a rule line: it is short, and starts with `rule:` or names unique
/// lines after a label. A longer sentence after `Rules:` is a remark.
fn rule_letters(line: &Line) -> Option<String> {
    let mut words = line.content().split(|mark: char| !mark.is_alphanumeric()).filter(|word| !word.is_empty());
    let label = words.next().filter(|label| label.starts_with(['r', 'R']) || line.text.contains(':'))?.to_lowercase();
    let rest = Vec::from_iter(words.take(5));
    let letters = rest.concat().to_lowercase();
    let is_meant = match label.as_str() {
        _ if rest.len() > 4 => false,
        "rule" if line.content().to_lowercase().contains("rule:") => true,
        "rule" | "rules" => letters.contains("uniq") || letters.ends_with("lines"),
        _ => letters == "uniquelines",
    };
    is_meant.then(|| label.trim_end_matches('s').to_owned() + &letters)
}

/// The line from its first cell on, if it is meant to hold signs. A bullet, a number or a heading may come before. The
/// rule line goes with its grid as signs do, so it counts as a line that holds none.
pub(crate) fn signs_in(line: &Line) -> Option<&str> {
    if rule_letters(line).is_some() {
        return Some("");
    }
    let content = line.content();
    let start =
        content.match_indices(['r', 'R']).map(|(start, _)| start).find(|&start| cell(&content[start..]).is_some())?;
    let (before, signs) = content.split_at(start);
    let is_remark = before.contains(char::is_alphabetic) && !prose::looks_like_signs(signs);
    // Words such as "different:" could say what the signs are, and cannot be passed over.
    let is_heading = !prose::looks_like_data(before);
    (!is_remark).then_some(if is_heading { signs } else { content })
}

/// The puzzle with the signs and the rule on these lines added to its own.
pub(crate) fn with_signs(puzzle: Puzzle, lines: &[Line]) -> Result<Puzzle, ReadError> {
    if lines.is_empty() {
        return Ok(puzzle);
    }
    let mut signs = SignSet::of(&puzzle);
    for line in lines {
        if rule_letters(line).is_some_and(|rule| rule != "ruleuniquelines") {
            return Err(
                line.whole_error(format!("this rule is not known; the one rule line is `{}`", RULE_LINE.trim()))
            );
        }
        let text = signs_in(line).unwrap_or_default().trim_end_matches(|end| is_separator(end) || ".|`".contains(end));
        signs.add(text, &puzzle).map_err(|(rest, message)| line.error_at(rest, message))?;
    }
    let unique_lines = puzzle.unique_lines() || lines.iter().any(|line| rule_letters(line).is_some());
    Ok(signs.apply(puzzle).with_unique_lines(unique_lines))
}
