//! Reading rule strings.

use core::str::FromStr;

use super::Rule;
use super::error::RuleError;
use super::table::Counts;

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let symbols =
            text.bytes().filter(|b| !b.is_ascii_whitespace()).map(|b| b.to_ascii_lowercase());
        if symbols.clone().eq(*b"life") {
            return Ok(Rule::LIFE);
        }
        if text.contains(':') {
            return Err(malformed("a grid suffix such as :T30,20 does not belong here"));
        }
        match foreign_family(symbols.clone()) {
            Some(family) => Err(RuleError::Unsupported { family }),
            None => parse_counts(symbols),
        }
    }
}

fn malformed(cause: &'static str) -> RuleError {
    RuleError::Malformed { cause }
}

/// Recognises the other rule families of Golly, so that they are refused by name.
fn foreign_family(symbols: impl Iterator<Item = u8> + Clone) -> Option<&'static str> {
    let count = |set: &[u8]| symbols.clone().filter(|b| set.contains(b)).count();
    let digits_and = |set: &[u8]| symbols.clone().all(|b| b.is_ascii_digit() || set.contains(&b));
    let starts_with = |prefix: &[u8]| symbols.clone().take(prefix.len()).eq(prefix.iter().copied());
    let digits = count(b"0123456789");
    let last = symbols.clone().last()?;

    if digits_and(b"bs/") && count(b"/") < 2 {
        None
    } else if starts_with(b"map") && symbols.clone().count() >= 9 {
        Some("MAP rules")
    } else if count(b",") >= 2 {
        Some("Larger than Life rules")
    } else if starts_with(b"w") && digits > 0 && digits_and(b"w") {
        Some("Wolfram rules")
    } else if count(b"/") == 2 || (starts_with(b"g") && digits > 0 && digits_and(b"gbs/")) {
        Some("Generations rules")
    } else if digits > 0 && last == b'h' && digits_and(b"bs/h") {
        Some("hexagonal rules")
    } else if digits > 0 && last == b'v' && digits_and(b"bs/v") {
        Some("von Neumann rules")
    } else if digits > 0 && digits_and(b"bs/_-aceijknqrtwyz") && count(b"-aceijknqrtwyz") > 0 {
        Some("Hensel (non-totalistic) rules")
    } else if symbols.clone().next()?.is_ascii_alphabetic() && count(b"/") == 0 {
        Some("rule tables and named rules other than Life")
    } else {
        None
    }
}

fn parse_counts(symbols: impl Iterator<Item = u8>) -> Result<Rule, RuleError> {
    #[derive(Clone, Copy, Default)]
    struct Half {
        letter: Option<u8>,
        counts: u16,
    }
    let mut halves = [Half::default(); 2];
    let mut in_second = false;
    for symbol in symbols {
        let half = halves[usize::from(in_second)];
        let begun = half.letter.is_some() || half.counts != 0;
        match symbol {
            b'0'..=b'8' => halves[usize::from(in_second)].counts |= 1 << (symbol - b'0'),
            b'9' => return Err(malformed("a cell cannot have 9 neighbours")),
            b'/' if !in_second => in_second = true,
            b'b' | b's' if !(begun && in_second) => {
                in_second |= begun;
                halves[usize::from(in_second)].letter = Some(symbol);
            }
            b'/' | b'b' | b's' => return Err(malformed("the rule has more than two parts")),
            _ => return Err(malformed("only B, S, / and the digits 0 to 8 belong in a rule")),
        }
    }
    let [first, second] = halves;
    match (first.letter, second.letter) {
        (None, None) if !in_second => Err(malformed("the rule has no B, S or /")),
        (Some(a), Some(b)) if a == b => Err(malformed("the rule has B or S twice")),
        (Some(b'b'), _) | (_, Some(b's')) => {
            Ok(Rule::totalistic(Counts { birth: first.counts, survival: second.counts }))
        }
        _ => Ok(Rule::totalistic(Counts { birth: second.counts, survival: first.counts })),
    }
}

#[cfg(test)]
mod tests {
    use std::string::ToString;

    use super::*;

    #[test]
    fn every_spelling_gives_the_canonical_name() {
        for text in ["B3/S23", "S23/B3", "23/3", "B3S23", "s23b3", "3/S23", "B3/23", " LIFE "] {
            assert_eq!(text.parse(), Ok(Rule::LIFE), "{text}");
        }
        for (text, name) in [("B3", "B3/S"), ("S23", "B/S23"), ("/", "B/S"), ("b633 /s8", "B36/S8")]
        {
            assert_eq!(text.parse::<Rule>().unwrap().to_string(), name);
        }
    }

    #[test]
    fn refusals_name_their_cause() {
        for (text, cause) in [
            ("B2-a/S12", "Hensel"),
            ("B2ek3_S23", "Hensel"),
            ("345/2/4", "Generations"),
            ("B2/S345/C4", "Generations"),
            ("g4b2s345", "Generations"),
            ("B2/S34H", "hexagonal"),
            ("B2/S013V", "von Neumann"),
            ("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7o", "MAP"),
            ("W22", "Wolfram"),
            ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
            ("WireWorld", "rule tables"),
            ("JvN29", "rule tables"),
            ("B39/S23", "9 neighbours"),
            ("B3/B2", "twice"),
            ("B3/S2B4", "more than two"),
            ("23", "no B, S or /"),
            ("", "no B, S or /"),
            ("B3/S2é", "only B, S"),
            ("B3/S23:T4,4", "grid suffix"),
        ] {
            let message = text.parse::<Rule>().unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }
}
