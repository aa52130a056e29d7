//! The AVX2 and AVX-512 back ends.

use core::arch::x86_64::_mm512_ternarylogic_epi64;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;
use fearless_simd::x86::{Avx2, Avx512};

use super::vector::{Aligned, Four, Isa, portable_operations};

#[derive(Clone, Copy)]
pub struct FourLanes(pub Avx2);

impl Isa for FourLanes {
    portable_operations!(u64x4, Avx2, 4);
}

#[derive(Clone, Copy)]
pub struct EightLanes(pub Avx512);

impl Isa for EightLanes {
    portable_operations!(u64x8, Avx512, 8);
    const HAS_TERNARY: bool = true;

    #[inline(always)]
    fn ternary<const TABLE: i32>(
        self,
        a: Self::Vector,
        b: Self::Vector,
        c: Self::Vector,
    ) -> Self::Vector {
        ternary_logic::<TABLE>(self.0, a, b, c)
    }

    #[inline(always)]
    fn ternary_of(self, table: u8, a: Four<Self>, b: Four<Self>, c: Four<Self>) -> Four<Self> {
        #[inline(always)]
        fn four<const TABLE: i32>(
            isa: EightLanes,
            [a, b, c]: &[Four<EightLanes>; 3],
        ) -> Four<EightLanes> {
            [
                isa.ternary::<TABLE>(a[0], b[0], c[0]),
                isa.ternary::<TABLE>(a[1], b[1], c[1]),
                isa.ternary::<TABLE>(a[2], b[2], c[2]),
                isa.ternary::<TABLE>(a[3], b[3], c[3]),
            ]
        }
        // The table is part of the instruction, so this jumps to one of 256 copies. It is the same
        // one every time, and so costs next to nothing.
        let inputs = [a, b, c];
        seq_macro::seq!(TABLE in 0..=255 {
            match table {
                #(TABLE => four::<TABLE>(self, &inputs),)*
            }
        })
    }
}

// LLVM finds only some of the ternary instructions when it is given plain logic.
fearless_simd::kernel!(
    #[inline(always)]
    fn ternary_logic<const TABLE: i32>(
        token: Avx512,
        a: u64x8<Avx512>,
        b: u64x8<Avx512>,
        c: u64x8<Avx512>,
    ) -> u64x8<Avx512> {
        _mm512_ternarylogic_epi64::<TABLE>(a.into(), b.into(), c.into()).simd_into(token)
    }
);
