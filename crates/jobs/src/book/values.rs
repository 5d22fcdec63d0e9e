//! Single values in a book's file.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use triline_core::puzzle::Symbols;

/// A string or a number, through the parser of its flag.
#[derive(Clone, Copy)]
pub struct Parsed<T>(pub T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = toml::Value::deserialize(deserializer)?;
        value.as_str().map_or_else(|| value.to_string(), Into::into).parse().map(Self).map_err(D::Error::custom)
    }
}

/// In print, the colours are rings and discs.
#[derive(Clone, Copy)]
pub struct PrintedSymbols(pub Symbols);

impl FromStr for PrintedSymbols {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let symbols = if text.trim().eq_ignore_ascii_case("rings") { Ok(Symbols::Colours) } else { text.parse() };
        symbols.map(Self).map_err(|_| "expected rings, crosses, digits or suns")
    }
}

/// Written as in `#1e56be`.
#[derive(Clone, Copy)]
pub struct Rgb(pub [u8; 3]);

impl FromStr for Rgb {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = text.trim().trim_start_matches('#');
        let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let value =
            u32::from_str_radix(digits, 16).ok().filter(|_| is_hex).ok_or("expected a colour such as \"#1e56be\"")?;
        let [_, red, green, blue] = value.to_be_bytes();
        Ok(Self([red, green, blue]))
    }
}

/// As it was typed. Its check digit is right, since a slip would be printed in every copy.
#[derive(Clone)]
pub struct Isbn(pub String);

impl FromStr for Isbn {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().to_uppercase();
        let text = text.trim_start_matches("ISBN").trim_start_matches([':', ' ']);
        let value = |mark: char| if mark == 'X' { Some(10) } else { mark.to_digit(10) };
        let digits: Option<Vec<u32>> =
            text.chars().filter(|mark| !matches!(mark, '-' | '–' | ' ')).map(value).collect();
        let digits = digits.unwrap_or_default();
        let weighed = |weights: &[u32]| digits.iter().zip(weights.iter().cycle()).map(|(a, b)| a * b).sum::<u32>();
        let is_right = match digits.len() {
            13 => weighed(&[1, 3]).is_multiple_of(10),
            10 => weighed(&[10, 9, 8, 7, 6, 5, 4, 3, 2, 1]).is_multiple_of(11),
            _ => return Err("expected an ISBN of 13 digits, or of 10"),
        };
        is_right.then(|| Self(text.into())).ok_or("this ISBN has a slip: its last digit does not match the others")
    }
}

#[test]
fn an_isbn_with_any_one_digit_changed_is_refused() {
    for isbn in ["979-8-0000-0001-4", "0-8044-2957-X"] {
        assert_eq!(format!("isbn {isbn}").parse::<Isbn>().unwrap().0, isbn);
        for (index, digit) in isbn.char_indices().filter(|(_, mark)| mark.is_ascii_digit()) {
            let slip = format!("{}{}{}", &isbn[..index], if digit == '3' { 4 } else { 3 }, &isbn[index + 1..]);
            assert!(slip.parse::<Isbn>().is_err(), "{slip}");
        }
    }
}
