//! The base case of more than two states: squares of four leaves on the byte kernel.

use std::boxed::Box;
use std::vec::Vec;

use bytemuck::Zeroable;

use super::HashLife;
use super::hash::hash_leaf;
use super::leap::BaseCase;
use super::node::Id;
use super::region::Region;
use super::store::Poll;
use super::table::{Full, Table};
use crate::base::error::Error;
use crate::base::leaf::{Bytes, Leaf};
use crate::kernel::bytes::ByteKernel;
use crate::resources::Resources;
use crate::rule::Rule;
use crate::rule::stored::StoredRule;

const SIDE: usize = Bytes::SIDE;
/// Squares stand side by side in rows of this many cells, which fill the kernel's vectors. What
/// spills from one into the next does not reach its centre in time.
const WIDTH: usize = 256;
const GROUP: usize = WIDTH / (2 * SIDE);

impl HashLife<Bytes> {
    /// As for two states. The rule has a range of 1, and empty space stays empty under it.
    pub fn leap(
        &mut self,
        rule: StoredRule,
        exponent: u32,
        region: Option<&Region>,
        resources: &Resources,
        poll: Poll<'_>,
    ) -> Result<bool, Error> {
        let rule = *rule.for_kernel();
        debug_assert!(rule.range() == 1 && rule.keeps_empty());
        let instructions = self.instructions;
        let new_base = &|| {
            let buffers = [(); 2].map(|()| std::vec![0; 2 * SIDE * WIDTH]);
            Box::new(ByteCase { rule, kernel: ByteKernel::new(rule, instructions), buffers }) as _
        };
        self.leap_with(new_base, exponent, region, resources, poll)
    }
}

struct ByteCase {
    rule: Rule,
    kernel: ByteKernel,
    buffers: [Vec<u8>; 2],
}

impl BaseCase<Bytes> for ByteCase {
    fn rule(&self) -> Rule {
        self.rule
    }

    fn centres(
        &mut self,
        table: &mut Table<'_, Bytes>,
        squares: &[[Id; 4]],
        generations: u32,
        centres: &mut [Id],
    ) -> Result<(), Full> {
        let [mut from, mut to] = self.buffers.each_mut().map(Vec::as_mut_slice);
        let (mut leaves, mut hashes) = ([Bytes::zeroed(); GROUP], [None; GROUP]);
        for (group, centres) in squares.chunks(GROUP).zip(centres.chunks_mut(GROUP)) {
            group.as_flattened().iter().for_each(|&id| table.prefetch_leaf(id));
            for (index, square) in group.iter().enumerate() {
                for (quarter, &id) in square.iter().enumerate() {
                    let start = (quarter / 2 * WIDTH + 2 * index + quarter % 2) * SIDE;
                    for (y, row) in table.leaf(id).iter().enumerate() {
                        from[start + y * WIDTH..][..SIDE].copy_from_slice(row);
                    }
                }
            }
            for depth in 1..=generations as usize {
                let [width, height] = [group.len(), 1].map(|count| 2 * (count * SIDE - depth));
                let [border, first] = [depth - 1, depth].map(|depth| depth * (WIDTH + 1));
                self.kernel.step(&from[border..], WIDTH, width, height, &mut to[first..], WIDTH);
                (from, to) = (to, from);
            }
            for index in 0..group.len() {
                let start = SIDE / 2 * (WIDTH + 1) + 2 * index * SIDE;
                for (y, row) in leaves[index].iter_mut().enumerate() {
                    row.copy_from_slice(&from[start + y * WIDTH..][..SIDE]);
                }
                hashes[index] = hash_leaf(&leaves[index]);
                table.prefetch_slot(hashes[index].unwrap_or(0));
            }
            for (index, centre) in centres.iter_mut().enumerate() {
                *centre = table.add_leaf(&leaves[index], hashes[index])?;
            }
        }
        Ok(())
    }
}
