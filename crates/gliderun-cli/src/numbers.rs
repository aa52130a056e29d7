//! Numbers as arguments spell them. Anything unclear is an error.

use gliderun::{BigInt, Size};
use std::time::Duration;

/// Far more than any engine can reach, and little enough to compute at once.
const MAX_BITS: u64 = 4096;

/// A whole number: `1000`, `1_000`, `1e3`, `2.5e3`, `10^3` or `2^100`.
pub fn count(text: &str) -> Result<BigInt, String> {
    let unclear = || "expected a whole number such as 1000, 1_000, 1e3, 10^3 or 2^100".to_owned();
    let whole = |text: &str| digits(text).ok_or_else(unclear);
    let number = if let Some((base, exponent)) = text.split_once('^') {
        power(&whole(base)?, &whole(exponent)?)?
    } else if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        let ten = BigInt::from(10);
        let scale = power(&ten, &whole(exponent.strip_prefix('+').unwrap_or(exponent))?)?;
        let (numerator, denominator) = decimal(mantissa).ok_or_else(unclear)?;
        let scaled = numerator * scale;
        if !(&scaled % &denominator).is_zero() {
            return Err(unclear());
        }
        scaled / denominator
    } else {
        whole(text)?
    };
    if number.bits() > MAX_BITS { Err(too_large()) } else { Ok(number) }
}

pub fn positive_count(text: &str) -> Result<BigInt, String> {
    Some(count(text)?).filter(|count| !count.is_zero()).ok_or_else(at_least_one)
}

pub fn count_u64(text: &str) -> Result<u64, String> {
    count(text)?.to_u64().ok_or_else(|| "the largest allowed is 2^64 - 1".to_owned())
}

pub fn threads(text: &str) -> Result<usize, String> {
    const MAX: u64 = 4096;
    match count_u64(text)? {
        0 => Err(at_least_one()),
        threads @ ..=MAX => Ok(threads as usize),
        _ => Err(format!("the largest allowed is {MAX}")),
    }
}

/// `WxH`, each side at least 1.
pub fn size(text: &str) -> Result<Size, String> {
    let (width, height) =
        text.split_once(['x', 'X', '×']).ok_or("expected a width and a height such as 80x25")?;
    match (count_u64(width)?, count_u64(height)?) {
        (0, _) | (_, 0) => Err("each side must be at least 1".to_owned()),
        (width, height) => Ok(Size::new(width, height)),
    }
}

/// A probability: `0.3` or `30%`.
pub fn density(text: &str) -> Result<f64, String> {
    // Moving the point in the text makes 30% the very same number as 0.3.
    let fraction =
        text.strip_suffix('%').map_or(text.to_owned(), |percent| format!("{percent}e-2"));
    let density = fraction.parse().ok().filter(|density| (0.0..=1.0).contains(density));
    density.ok_or_else(|| "expected a number from 0 to 1, such as 0.3, or a percentage".to_owned())
}

/// Bytes: `512M`, `1.5GiB` or `2GB`. The `bytesize` crate would read `512M` in thousands.
pub fn memory(text: &str) -> Result<u64, String> {
    let unclear = || "expected a size such as 512M, 1.5G or 2GiB".to_owned();
    let (number, unit) = split_unit(text);
    let (prefix, suffix) = match unit.split_at_checked(1) {
        Some((prefix, suffix)) if prefix != "b" => (prefix, suffix),
        _ => ("", unit.as_str()),
    };
    let exponent = ["", "k", "m", "g", "t"].iter().position(|&known| known == prefix);
    let base: u64 = match suffix {
        "" | "i" | "ib" => 1024,
        "b" => 1000,
        _ => return Err(unclear()),
    };
    let bytes = scaled(number, base.pow(exponent.ok_or_else(unclear)? as u32));
    match bytes.ok_or_else(unclear)? {
        0 => Err(unclear()),
        // Other programs take a bare number for megabytes.
        bytes @ ..65536 if unit.is_empty() => Err(format!("give a unit, as in {bytes}M")),
        bytes => Ok(bytes),
    }
}

/// A time: `90`, `1.5s`, `200ms`, `10m`, `2h` or `1d`.
pub fn duration(text: &str) -> Result<Duration, String> {
    let unclear = || "expected a time such as 90s, 500ms, 10m, 2h or 1d".to_owned();
    let (number, unit) = split_unit(text);
    let microseconds = match unit.as_str() {
        "ms" => 1_000,
        "" | "s" | "sec" => 1_000_000,
        "m" | "min" => 60_000_000,
        "h" => 3_600_000_000,
        "d" => 86_400_000_000,
        _ => return Err(unclear()),
    };
    scaled(number, microseconds).map(Duration::from_micros).ok_or_else(unclear)
}

fn split_unit(text: &str) -> (&str, String) {
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    (number.trim_end(), text[number.len()..].to_ascii_lowercase())
}

/// `number` times `unit`, rounded down.
fn scaled(number: &str, unit: u64) -> Option<u64> {
    let (numerator, denominator) =
        decimal(number).or_else(|| Some((count(number).ok()?, BigInt::from(1))))?;
    (numerator * BigInt::from(unit) / denominator).to_u64()
}

/// `12` or `12.5`, as a numerator and a denominator.
fn decimal(text: &str) -> Option<(BigInt, BigInt)> {
    let Some((whole, fraction)) = text.split_once('.') else {
        return Some((digits(text)?, BigInt::from(1)));
    };
    let denominator = BigInt::from(10).pow(fraction.replace('_', "").len().try_into().ok()?);
    let whole = if whole.is_empty() { BigInt::default() } else { digits(whole)? };
    Some((&whole * &denominator + digits(fraction)?, denominator))
}

/// Digits, with single underscores between them.
fn digits(text: &str) -> Option<BigInt> {
    let is_group = |group: &str| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit());
    text.split('_').all(is_group).then(|| text.replace('_', "").parse().ok())?
}

fn power(base: &BigInt, exponent: &BigInt) -> Result<BigInt, String> {
    let least_bits = |exponent: u64| (base.bits()).saturating_sub(1) * exponent;
    match exponent.to_u64() {
        Some(exponent @ ..=MAX_BITS) if least_bits(exponent) <= MAX_BITS => {
            Ok(base.pow(exponent as u32))
        }
        _ => Err(too_large()),
    }
}

fn too_large() -> String {
    format!("it must be less than 2^{MAX_BITS}")
}

fn at_least_one() -> String {
    "it must be at least 1".to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_exact() {
        for text in ["1000", "1_000", "1e3", "1E3", "1e+3", "10^3", "0.1e4", "1.000e3"] {
            assert_eq!(count(text), Ok(BigInt::from(1000)), "{text}");
        }
        assert_eq!(count("2^100").unwrap().to_string(), "1267650600228229401496703205376");
        assert_eq!(count("1e30").unwrap().to_string(), format!("1{}", "0".repeat(30)));
    }

    #[test]
    fn unclear_counts_are_refused() {
        let unclear = "|-1|+1|1,000|1.000|1.5|1e-3|1.25e1|1e|e3|0x10|1k|1 000|_1|1__0|1_|2^|2^3^2|\
                       2**3|١|9^9999999999|1e99999|2^4096";
        for text in unclear.split('|') {
            assert!(count(text).is_err(), "{text}");
        }
    }

    #[test]
    fn units() {
        assert_eq!(memory("512M"), Ok(512 << 20));
        assert_eq!(memory("1.5GiB"), Ok(3 << 29));
        assert_eq!(memory("2gb"), Ok(2_000_000_000));
        assert_eq!(memory("2^30"), Ok(1 << 30));
        assert_eq!(memory("100B"), Ok(100));
        assert_eq!(memory("4000"), Err("give a unit, as in 4000M".to_owned()));
        assert!(["0G", "1X", "G", "-1G", "99999999T"].iter().all(|text| memory(text).is_err()));
        assert_eq!(duration("1.5"), Ok(Duration::from_millis(1500)));
        assert_eq!(duration("200ms"), Ok(Duration::from_millis(200)));
        assert_eq!(duration("2h"), Ok(Duration::from_secs(7200)));
        assert!(["", "1y", "-1s", "1h30m", "nan"].iter().all(|text| duration(text).is_err()));
        assert_eq!(size("2^10x1e3"), Ok(Size::new(1024, 1000)));
        assert!(["10", "0x10", "3x", "2x3x4"].iter().all(|text| size(text).is_err()));
        assert_eq!(density("35%"), Ok(0.35));
        assert!(["1.1", "-0.1", "nan", "50"].iter().all(|text| density(text).is_err()));
    }
}
