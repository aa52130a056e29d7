//! A board too small to weave: one word for each row.

use std::vec;
use std::vec::Vec;

use crate::kernel::narrow::{self, PADDING, Shape, buffer_length};
use crate::kernel::{Aligned, InstructionSet};
use crate::rule::Rule;

pub const MAX_WIDTH: u64 = 64;
pub const MAX_HEIGHT: u64 = 128;

#[derive(Clone)]
pub struct Small {
    shape: Shape,
    instructions: InstructionSet,
    current: Vec<Aligned>,
    spare: Vec<Aligned>,
}

impl Small {
    pub fn new(width: usize, height: usize, wraps: bool, instructions: InstructionSet) -> Self {
        let shape = Shape { width, height, wrap_sideways: wraps, wrap_vertically: wraps };
        let current = vec![Aligned::ZERO; buffer_length(height) / 8];
        Small { shape, instructions, spare: current.clone(), current }
    }

    pub fn rows(&self) -> &[u64] {
        &bytemuck::cast_slice(&self.current)[PADDING..][..self.shape.height]
    }

    pub fn rows_mut(&mut self) -> &mut [u64] {
        &mut bytemuck::cast_slice_mut(&mut self.current)[PADDING..][..self.shape.height]
    }

    pub fn advance(&mut self, rule: Rule, generations: u64) {
        let buffers = [&mut self.current, &mut self.spare].map(|b| bytemuck::cast_slice_mut(b));
        narrow::advance(self.instructions, rule, self.shape, buffers, generations);
        if generations % 2 == 1 {
            core::mem::swap(&mut self.current, &mut self.spare);
        }
    }
}
