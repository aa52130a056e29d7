//! Integers of any size.

use core::ops::{Add, AddAssign, Div, Mul, Neg, Rem, Shl, Shr, Sub, SubAssign};
use core::{fmt, str::FromStr};
use std::vec::Vec;

use num_traits::{Signed, ToPrimitive, Zero};

/// A signed integer of any size, for generations, populations and coordinates.
///
/// Its operators act as those of the primitive integers do, but never overflow.
///
/// ```
/// use gliderun::BigInt;
///
/// let far = BigInt::from(10).pow(30);
/// assert_eq!((far >> 2).to_string(), "250000000000000000000000000000");
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BigInt(num_bigint::BigInt);

impl BigInt {
    /// The value, if it fits.
    pub fn to_i64(&self) -> Option<i64> {
        self.0.to_i64()
    }

    /// The value, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        self.0.to_u64()
    }

    /// The value, if it fits.
    pub fn to_i128(&self) -> Option<i128> {
        self.0.to_i128()
    }

    /// The nearest float; infinite beyond the range of `f64`.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().unwrap_or(f64::NAN)
    }

    /// The value in two's complement, lowest byte first.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_signed_bytes_le()
    }

    /// The inverse of [`to_le_bytes`](Self::to_le_bytes).
    pub fn from_le_bytes(bytes: &[u8]) -> Self {
        BigInt(num_bigint::BigInt::from_signed_bytes_le(bytes))
    }

    /// The value raised to `exponent`.
    #[must_use]
    pub fn pow(&self, exponent: u32) -> Self {
        BigInt(self.0.pow(exponent))
    }

    /// The number of binary digits in the magnitude; 0 for zero.
    pub fn bits(&self) -> u64 {
        self.0.bits()
    }

    /// Whether the value is 0.
    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    /// Whether the value is below 0.
    pub fn is_negative(&self) -> bool {
        self.0.is_negative()
    }

    /// As `+=`, without allocating.
    pub(crate) fn add_u64(&mut self, other: u64) {
        self.0 += other;
    }

    pub(crate) fn power_of_two(exponent: u32) -> Self {
        BigInt::from(1) << exponent
    }

    /// A binary digit of the two's complement.
    pub(crate) fn bit(&self, index: u32) -> bool {
        self.0.bit(index.into())
    }

    /// The value modulo `2^count`, for `count` up to 64.
    pub(crate) fn low_bits(&self, count: u32) -> u64 {
        let magnitude = self.0.iter_u64_digits().next().unwrap_or(0);
        let low = if self.is_negative() { magnitude.wrapping_neg() } else { magnitude };
        low & crate::base::bits::low_mask(count as usize)
    }

    /// The nearest value from `-limit` to `limit`.
    pub(crate) fn saturate(&self, limit: i128) -> i128 {
        let beyond = if self.is_negative() { -limit } else { limit };
        self.to_i128().unwrap_or(beyond).clamp(-limit, limit)
    }
}

impl fmt::Display for BigInt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for BigInt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A text that is not decimal digits after an optional sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a whole number in decimal digits")]
#[non_exhaustive]
pub struct ParseBigIntError;

impl FromStr for BigInt {
    type Err = ParseBigIntError;

    fn from_str(text: &str) -> Result<Self, ParseBigIntError> {
        let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
        if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(ParseBigIntError);
        }
        text.parse().map(BigInt).map_err(|_| ParseBigIntError)
    }
}

impl From<&BigInt> for BigInt {
    fn from(value: &BigInt) -> Self {
        value.clone()
    }
}

macro_rules! from_primitives {
    ($($integer:ty),*) => {$(
        impl From<$integer> for BigInt {
            fn from(value: $integer) -> Self {
                BigInt(value.into())
            }
        }
    )*};
}
from_primitives!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl<T: Into<BigInt>> $name<T> for BigInt {
            type Output = BigInt;
            fn $method(self, other: T) -> BigInt {
                BigInt(self.0.$method(other.into().0))
            }
        }
        impl<T: Into<BigInt>> $name<T> for &BigInt {
            type Output = BigInt;
            fn $method(self, other: T) -> BigInt {
                BigInt((&self.0).$method(other.into().0))
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul, Div div, Rem rem);

impl<T: Into<BigInt>> AddAssign<T> for BigInt {
    fn add_assign(&mut self, other: T) {
        self.0 += other.into().0;
    }
}

impl<T: Into<BigInt>> SubAssign<T> for BigInt {
    fn sub_assign(&mut self, other: T) {
        self.0 -= other.into().0;
    }
}

macro_rules! sign_and_shifts {
    ($($operand:ty),*) => {$(
        impl Neg for $operand {
            type Output = BigInt;
            fn neg(self) -> BigInt {
                BigInt(-&self.0)
            }
        }
        impl Shl<u32> for $operand {
            type Output = BigInt;
            fn shl(self, count: u32) -> BigInt {
                BigInt(&self.0 << count)
            }
        }
        impl Shr<u32> for $operand {
            type Output = BigInt;
            fn shr(self, count: u32) -> BigInt {
                BigInt(&self.0 >> count)
            }
        }
    )*};
}
sign_and_shifts!(BigInt, &BigInt);
