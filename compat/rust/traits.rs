//! The traits of the released types. This file passes by compiling.

use std::error::Error as StdError;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::Write;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Rem, Shl, Shr, Sub, SubAssign};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use gliderun::analysis::{Cycle, Fate, Tally};
use gliderun::{
    BigInt, Bounds, Cell, Edge, Engine, Error, Flat, Loader, Matrix, MatrixError, ParseBigIntError,
    QuadNode, Quadtree, Resources, Row, Rule, RuleError, Run, Runs, Size, Stepper, Universe,
    Viewport,
};
use gliderun_formats::picture::{Color, PictureFormat, RenderOptions, Rendered, Scale};
use gliderun_formats::{
    Document, Error as FormatError, ErrorKind, Format, OutputFile, ReadOptions, RuleSpec,
};

macro_rules! implement {
    ($bounds:tt: $($type:ty),+) => { $(implement!(@one $bounds $type);)+ };
    (@one [$($bounds:tt)+] $type:ty) => {
        const _: () = {
            const fn check<T: ?Sized + $($bounds)+>() {}
            check::<$type>()
        };
    };
}

trait Auto: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Auto for T {}

implement!([Auto + Debug + Copy + Eq + Hash]:
    Color, Edge, Engine, Format, PictureFormat, QuadNode, Rule, Run, Scale, Size);
implement!([Auto + Debug + Copy + Eq]:
    ErrorKind, MatrixError, ParseBigIntError, RuleError, RuleSpec);
implement!([Auto + Debug + Copy + Default]: Edge, Engine, ReadOptions, Resources, Rule, Stepper);
implement!([Auto + Debug + Clone + Eq]: BigInt, Bounds, Cycle, Fate, Quadtree, Tally, Viewport);
implement!([Auto + Debug + Clone]: Document, Error, RenderOptions, Rendered, Universe);
implement!([Send + Sync + Unpin + RefUnwindSafe + Debug]: Flat<'_, u8>, Loader<'_>);
implement!([Auto + Debug + Write]: OutputFile);
implement!([Unpin + Debug + Iterator<Item = Run>]: Runs<'_>);
implement!([Default]: BigInt, Quadtree, RenderOptions);
implement!([Hash]: BigInt, Bounds);
implement!([PartialEq]: Error);
implement!([Display]: BigInt, Edge, Engine, Format, PictureFormat, Rule, RuleSpec, Scale, Size);
implement!([StdError + Send + Sync + Unpin + 'static]:
    Error, FormatError, MatrixError, ParseBigIntError, RuleError);
implement!([FromStr<Err = FormatError>]: Color, Format, PictureFormat, RuleSpec, Scale);
implement!([FromStr<Err = RuleError>]: Rule);
implement!([From<Rule>]: RuleSpec);

implement!([FromStr<Err = ParseBigIntError> + Ord + AddAssign<u8> + SubAssign<BigInt>]: BigInt);
implement!([Into<BigInt>]: &BigInt);
implement!([Add<i8, Output = BigInt> + Sub<u64, Output = BigInt> + Mul<i128, Output = BigInt>
    + Div<BigInt, Output = BigInt> + Rem<&'static BigInt, Output = BigInt> + Neg<Output = BigInt>
    + Shl<u32, Output = BigInt> + Shr<u32, Output = BigInt>]: BigInt, &BigInt);

implement!([Cell + Into<BigInt>]: u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
implement!([Row]: [u8; 3], &mut [u8; 3], &mut [u8], Vec<u8>, &mut Vec<u8>, Box<[u8]>);
implement!([Matrix]:
    [Vec<u8>], [[u8; 3]; 3], Vec<Vec<u8>>, Box<[Vec<u8>]>, &mut [Vec<u8>], Flat<'_, u8>);

/// What generic code may conclude from the bounds alone.
const _: () = {
    const fn cell<T: Cell>() {
        const fn plain<T: Copy + Send + 'static>() {}
        plain::<T>();
        row::<Vec<T>>();
        matrix::<Flat<'_, T>>();
    }
    const fn row<R: Row>() {
        const fn send<R: Send>() {}
        send::<R>();
        matrix::<[R]>();
    }
    const fn matrix<M: Matrix + ?Sized>() {}
    cell::<u8>()
};
