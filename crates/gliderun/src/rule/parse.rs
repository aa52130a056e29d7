//! Reading rule strings: which family a text belongs to, and what was meant if it is wrong.

use core::str::FromStr;

use super::error::{Hint, RuleError};
use super::table::{CENTRE, Table};
use super::text::{Symbol, Text};
use super::{Notation, Rule, counts, map, names};

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let text = Text { text, replacement: None };
        parse(text).or_else(|error| match names::find(text) {
            Some(text) => parse(Text { text, replacement: None }),
            None => Err(explain(text, error)),
        })
    }
}

fn parse(text: Text<'_>) -> Result<Rule, RuleError> {
    if text.starts_with("map") {
        map::parse(text.symbols().skip(3))
    } else if text.starts_with("w0") {
        wolfram(text.symbols().skip(1))
    } else {
        counts::parse(text)
    }
}

/// Golly grows one row from the last: live cells stay, and a dead one reads the three above it.
fn wolfram(symbols: impl Iterator<Item = Symbol>) -> Result<Rule, RuleError> {
    let rule = |number: u8| {
        let table = Table::from_fn(|cells| cells & CENTRE != 0 || number >> (cells >> 6) & 1 == 1);
        Rule::new(table, Notation::Wolfram(number))
    };
    let cause = "a Wolfram rule is W and an even number up to 254";
    let (mut number, mut last) = (0_u8, None);
    for symbol in symbols {
        let longer = symbol.value.to_digit(10).map(|digit| u32::from(number) * 10 + digit);
        number = longer.and_then(|n| n.try_into().ok()).ok_or_else(|| symbol.error(cause))?;
        last = Some(symbol);
    }
    match last {
        Some(last) if number % 2 == 1 => {
            Err(last.error(cause).with_hint(Hint::Rule(rule(number - 1))))
        }
        _ => Ok(rule(number)),
    }
}

/// Makes the error name another family of Golly's, or a near miss.
fn explain(text: Text<'_>, error: RuleError) -> RuleError {
    let RuleError::Malformed { at, hint: Hint::None, .. } = error else { return error };
    let is_notation =
        ["map", "w0", "b0", "s0", "bs", "sb", "b_", "s_"].iter().any(|&it| text.starts_with(it))
            || text.lower().any(|value| matches!(value, '/' | ':'));
    let is_list = text.lower().all(|value| matches!(value, '0'..='9' | ','));
    let commas = text.lower().filter(|&value| value == ',').count();
    if commas >= 2 && (text.starts_with("r0") || is_list) {
        RuleError::Unsupported { family: "Larger than Life rules" }
    } else if text.starts_with("g0") {
        RuleError::GENERATIONS
    } else if !is_notation && text.lower().next().is_some_and(char::is_alphabetic) {
        let family = "rule tables and named rules other than the common two-state ones";
        names::misspelt(text).unwrap_or(RuleError::Unsupported { family })
    } else {
        at.and_then(|at| corrected(text, at))
            .map_or(error, |rule| error.with_hint(Hint::Rule(rule)))
    }
}

/// The rule that one changed character gives: a look-alike, nothing, or the nearest that is allowed.
fn corrected(text: Text<'_>, at: Symbol) -> Option<Rule> {
    let is_map = text.starts_with("map");
    let before = text.symbols().take_while(|symbol| symbol.position < at.position).last();
    // Dropping the only thing after one of these would not be a small change.
    let is_needed = before.is_some_and(|before| "bs-".contains(before.lower()))
        && text.symbols().find(|symbol| symbol.position > at.position).is_none_or(|after| {
            after.value == '/' || after.value.is_ascii_digit() != at.value.is_ascii_digit()
        });
    let look_alikes = match at.lower() {
        '-' if is_map => "+",
        '_' if is_map => "/",
        ':' => return None,
        'o' if before.is_none_or(|before| before.value != '-') => "0",
        'l' => "1",
        'b' => "s",
        's' => "b",
        '–' | '−' => "-",
        '\\' | '|' | ',' | '.' | ';' | '-' => "/",
        _ => "",
    };
    let is_like = |value: &char| {
        !"bshv".contains(*value)
            && (value.is_ascii_digit(), value.is_ascii_lowercase())
                == (at.value.is_ascii_digit(), at.value.is_ascii_alphabetic())
            && value.is_ascii_alphanumeric()
    };
    let code = u32::from(at.lower());
    let nearest = (1..26).flat_map(|step| [code.wrapping_sub(step), code + step]);
    let nearest = nearest.filter_map(char::from_u32).filter(is_like);
    let mut values = look_alikes.chars().chain((!is_needed).then_some(' ')).chain(nearest);
    values.find_map(|value| parse(Text { replacement: Some(Symbol { value, ..at }), ..text }).ok())
}
