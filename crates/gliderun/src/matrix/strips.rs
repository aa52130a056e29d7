//! One pass over a packed matrix: several generations from one plane to the other.
//!
//! The matrix is cut into upright strips one vector wide, which overlap by as many cells as a
//! pass has generations, and into eight level bands. One row of each band, transposed, makes a
//! line of eight vectors for the shift-free kernel: bit `b` of byte `a` of vector `j` is cell
//! `8a + j` of band `b`. A strip's lines stream through a ring on the stack.

use core::ops::Range;

use super::packed::{MARGIN, Planes};
use super::plan::Plan;
use super::rows::Grid;
use crate::kernel::circuit::Circuit;
use crate::kernel::line::{self, Slots};
use crate::kernel::shift::{byte_down, byte_up, transpose_bytes};
use crate::kernel::{Aligned, InstructionSet, Isa, RuleJob};

const BANDS: usize = 8;
/// Vectors in a line, with its halo.
const LINE: usize = 10;
const RING: usize = 64;
/// Lines that arrive together.
const BLOCK: usize = 8;

/// What lies above or below the rows of a pass.
#[derive(Clone, Copy)]
pub enum Beyond<'a> {
    Dead,
    Wrap,
    /// The planes of as many rows as the pass has generations, the nearest first.
    #[cfg_attr(not(feature = "std"), expect(dead_code, reason = "only threads supply rows"))]
    Rows(&'a [u8]),
}

/// Bytes at either side of a strip that only feed the rest. Wider ones mean fewer passes.
const fn overlap(lanes: usize) -> usize {
    match lanes {
        8.. => MARGIN,
        4.. => 2,
        _ => 1,
    }
}

/// The best number of generations for a pass over `height` rows.
pub fn depth(plan: &Plan, height: usize) -> usize {
    // Each generation of depth adds a line to every band, and spreads the cost of loading a line.
    (height / 2).isqrt().clamp(1, 8 * overlap(plan.instructions.lanes()))
}

/// Advances `rows` of plane `source` by `depth` generations into the other plane.
pub fn pass(
    grid: &mut Grid<'_>,
    plan: &Plan,
    rows: Range<usize>,
    beyond: [Beyond<'_>; 2],
    source: usize,
    depth: usize,
) {
    let mut ring = [[Aligned::ZERO; LINE]; RING];
    let planes = Planes::new(grid, plan);
    let band_height = rows.len().div_ceil(BANDS);
    let pass = Pass { grid, planes, rows, band_height, beyond, wraps: plan.wraps(), source, depth };
    plan.instructions.run_rule(plan.rule, Start(pass, ring.as_flattened_mut()));
}

struct Pass<'a, 'g> {
    grid: &'a mut Grid<'g>,
    planes: Planes,
    rows: Range<usize>,
    band_height: usize,
    beyond: [Beyond<'a>; 2],
    wraps: bool,
    source: usize,
    depth: usize,
}

impl Pass<'_, '_> {
    #[inline(always)]
    fn row_of(&self, band: usize, line: usize) -> usize {
        self.rows.start + band * self.band_height + line
    }

    /// The bytes of row `y` from the start of its source plane, or `None` if it is always dead.
    #[inline(always)]
    fn source_row(&mut self, y: isize) -> Option<&[u8]> {
        let height = self.grid.height;
        let mut inside = y as usize;
        if inside >= height {
            let (side, distance) = if y < 0 { (0, !y as usize) } else { (1, inside - height) };
            inside = match self.beyond[side] {
                Beyond::Wrap if distance < self.depth => y.rem_euclid(height as isize) as usize,
                Beyond::Rows(planes) if distance < self.depth => {
                    return Some(&planes[distance * self.planes.length..]);
                }
                _ => return None,
            };
        }
        Some(&self.grid.rows.row(inside)[self.planes.start(inside, self.source)..])
    }
}

struct Start<'a, 'g>(Pass<'a, 'g>, &'a mut [Aligned]);

impl RuleJob for Start<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa, C: Circuit<I>>(self, isa: I, circuit: &C) {
        let Start(pass, ring) = self;
        let ring = bytemuck::cast_slice_mut::<_, I::Words>(ring).as_chunks_mut().0;
        let ring = ring.first_chunk_mut().expect("the ring is sized for the widest vector");
        let (width, depth) = (pass.grid.width, pass.depth);
        let (count, is_distant) = (pass.band_height + 2 * depth, pass.rows.len() > 1024);
        let mut strip = Strip {
            isa,
            circuit,
            pass,
            ring,
            dead_bands: [0; RING],
            first_byte: 0,
            walls: [None; 2],
            is_distant,
        };
        for first_byte in (0..width.div_ceil(8)).step_by(Strip::<I, C>::USEFUL) {
            strip.first_byte = first_byte;
            if !strip.pass.wraps {
                let first_cell = 8 * (first_byte as isize - overlap(I::LANES) as isize);
                strip.walls = [wall(isa, -1 - first_cell), wall(isa, width as isize - first_cell)];
            }
            line::sweep(&mut strip, count, depth, BLOCK);
        }
    }
}

/// The vector of a line, and the mask for it, that keep column `x` of a strip dead.
#[inline(always)]
fn wall<I: Isa>(isa: I, x: isize) -> Option<(usize, I::Vector)> {
    let x = usize::try_from(x).ok().filter(|&x| x < 64 * I::LANES)?;
    let mut keep = [u64::MAX; 8];
    keep[x / 64] = !(0xFF << (x % 64 / 8 * 8));
    Some((1 + x % 8, isa.load_slice(&keep)))
}

struct Strip<'a, 'g, I: Isa, C> {
    isa: I,
    circuit: &'a C,
    pass: Pass<'a, 'g>,
    ring: &'a mut [[I::Words; LINE]; RING],
    /// For each line, by the slot it arrived in, the bands where it lies outside a dead edge.
    dead_bands: [u8; RING],
    /// The first byte of cells that this strip writes.
    first_byte: usize,
    walls: [Option<(usize, I::Vector)>; 2],
    /// Whether the rows are too many to stay in the cache from one strip to the next.
    is_distant: bool,
}

impl<I: Isa, C> Strip<'_, '_, I, C> {
    const BYTES: usize = 8 * I::LANES;
    const USEFUL: usize = Self::BYTES - 2 * overlap(I::LANES);

    /// Fetches one of the 16 pieces of rows that line `line` will be read from and written to.
    /// Each is on a page of its own, where the processor would not look for it in time.
    #[inline(always)]
    fn prefetch(&mut self, line: usize, piece: usize) {
        let pass = &mut self.pass;
        let (lag, plane) = if piece < BANDS {
            (pass.depth, pass.source)
        } else {
            (2 * pass.depth, 1 - pass.source)
        };
        let y = pass.row_of(piece % BANDS, line).wrapping_sub(lag);
        if y < pass.grid.height {
            let start = pass.planes.start(y, plane) + self.first_byte;
            let row = pass.grid.rows.row(y);
            for byte in [row.get(start), row.get(start + Self::BYTES - 1)].into_iter().flatten() {
                InstructionSet::prefetch(byte);
            }
        }
    }

    /// Clears a line's cells outside dead edges, and fills its halo.
    #[inline(always)]
    fn seal(&mut self, slot: usize, arrival_slot: usize) {
        let (isa, line) = (self.isa, &mut self.ring[slot % RING]);
        let dead_bands = self.dead_bands[arrival_slot % RING];
        if dead_bands != 0 {
            line::mask(isa, &mut line[1..9], isa.splat(u64::from_ne_bytes([!dead_bands; 8])));
        }
        for (index, keep) in self.walls.iter().flatten() {
            line[*index] = isa.to_words(isa.load(&line[*index]) & *keep);
        }
        line[0] = isa.to_words(byte_up(isa, isa.load(&line[8])));
        line[9] = isa.to_words(byte_down(isa, isa.load(&line[1])));
    }
}

/// Planes are little-endian, so that bytes and words agree on the order of cells.
#[inline(always)]
fn little_endian<W: AsMut<[u64]>>(mut words: W) -> W {
    if cfg!(target_endian = "big") {
        words.as_mut().iter_mut().for_each(|word| *word = word.swap_bytes());
    }
    words
}

impl<I: Isa, C: Circuit<I>> Slots for Strip<'_, '_, I, C> {
    #[inline(always)]
    fn arrive(&mut self, slot: usize) {
        let isa = self.isa;
        let start = MARGIN + self.first_byte - overlap(I::LANES);
        let mut dead_bands = 0;
        for band in 0..BANDS {
            let y = self.pass.row_of(band, slot) as isize - self.pass.depth as isize;
            let staged = bytemuck::bytes_of_mut(&mut self.ring[slot % RING][1 + band]);
            // Whatever follows a plane is loaded with it, but is too far out to matter.
            match self.pass.source_row(y).map(|row| &row[start..]) {
                Some(bytes) if bytes.len() >= Self::BYTES => {
                    staged.copy_from_slice(&bytes[..Self::BYTES]);
                }
                Some(bytes) => staged[..bytes.len()].copy_from_slice(bytes),
                None => dead_bands |= 1 << band,
            }
        }
        let line = &mut self.ring[slot % RING][1..9];
        let mut vectors = [isa.splat(0); BANDS];
        for (vector, words) in vectors.iter_mut().zip(&*line) {
            *vector = isa.load(&little_endian(*words));
        }
        transpose_bytes(isa, &mut vectors);
        for (words, vector) in line.iter_mut().zip(vectors) {
            *words = isa.to_words(vector);
        }
        self.dead_bands[slot % RING] = dead_bands;
        self.seal(slot, slot);
    }

    #[inline(always)]
    fn step(&mut self, slot: usize, generation: usize) {
        let slots = [slot % RING, (slot + 1) % RING, (slot + 2) % RING];
        let [above, middle, below] = self.ring.get_disjoint_mut(slots).expect("distinct slots");
        line::step(self.isa, self.circuit, above, middle, below);
        self.seal(slot, slot + generation);
        if self.is_distant && generation <= 2 * BANDS {
            self.prefetch(slot + 2 * generation + BLOCK, generation - 1);
        }
    }

    #[inline(always)]
    fn depart(&mut self, slot: usize) {
        let (isa, pass, line) = (self.isa, &mut self.pass, &mut self.ring[slot % RING][1..9]);
        let mut vectors = [isa.splat(0); BANDS];
        for (vector, words) in vectors.iter_mut().zip(&*line) {
            *vector = isa.load(words);
        }
        transpose_bytes(isa, &mut vectors);
        for (words, vector) in line.iter_mut().zip(vectors) {
            *words = little_endian(isa.to_words(vector));
        }
        let left = pass.grid.width.div_ceil(8) - self.first_byte;
        for (band, words) in line.iter().enumerate() {
            let y = pass.row_of(band, slot);
            if y >= pass.rows.end {
                break;
            }
            let useful = &bytemuck::bytes_of(words)[overlap(I::LANES)..][..Self::USEFUL];
            let plane = &mut pass.grid.rows.row(y)[pass.planes.start(y, 1 - pass.source)..];
            let target = &mut plane[MARGIN + self.first_byte..];
            if left > Self::USEFUL {
                target[..Self::USEFUL].copy_from_slice(useful);
            } else {
                target[..left].copy_from_slice(&useful[..left]);
                if pass.wraps {
                    pass.planes.wrap(plane);
                }
            }
        }
    }
}
