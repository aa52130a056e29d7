//! Where the cells of an array lie.
//!
//! The engine wants rows that run forwards through memory. So a view that is reversed or
//! transposed is stepped in the order of its memory, under a rule that is turned in the same way.

use crate::rule_and_grid::Orientation;

#[derive(Clone, Copy, Debug)]
pub struct Axis {
    pub length: usize,
    /// In bytes. It is 0 if the length is 1.
    pub stride: usize,
    /// Whether index 0 has the highest address.
    is_reversed: bool,
}

impl Axis {
    /// Bytes from the first cell to the last.
    fn extent(self) -> usize {
        (self.length - 1).saturating_mul(self.stride)
    }

    /// Bytes from the lowest address.
    pub fn offset(self, index: usize) -> usize {
        (if self.is_reversed { self.length - 1 - index } else { index }) * self.stride
    }

    pub fn offsets(self) -> impl Iterator<Item = usize> {
        (0..self.length).map(move |index| self.offset(index))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ArrayLayout {
    pub boards: Axis,
    pub rows: Axis,
    pub columns: Axis,
    pub cell_size: usize,
    /// Bytes from the cell with the lowest address to the cell with index 0.
    pub origin: usize,
}

impl ArrayLayout {
    /// The layout of an array that has 2 or 3 dimensions and at least one cell.
    pub fn new(shape: &[usize], strides: &[isize], cell_size: usize) -> Self {
        let mut axes = [Axis { length: 1, stride: 0, is_reversed: false }; 3];
        let mut origin = 0_usize;
        for ((axis, &length), &stride) in axes[3 - shape.len()..].iter_mut().zip(shape).zip(strides)
        {
            let stride = if length == 1 { 0 } else { stride };
            *axis = Axis { length, stride: stride.unsigned_abs(), is_reversed: stride < 0 };
            origin = origin.saturating_add(if stride < 0 { axis.extent() } else { 0 });
        }
        let [boards, rows, columns] = axes;
        ArrayLayout { boards, rows, columns, cell_size, origin }
    }

    /// What [`in_memory_order`](Self::in_memory_order) does to each board.
    pub fn orientation(&self) -> Orientation {
        let ArrayLayout { rows, columns, .. } = self;
        Orientation {
            flips_x: columns.is_reversed,
            flips_y: rows.is_reversed,
            transposes: rows.length > 1 && (columns.length == 1 || rows.stride < columns.stride),
        }
    }

    /// The same cells with no axis reversed, and the shorter stride for the columns.
    pub fn in_memory_order(self) -> Self {
        let [boards, mut rows, mut columns] =
            self.axes().map(|it| Axis { is_reversed: false, ..it });
        if self.orientation().transposes {
            std::mem::swap(&mut rows, &mut columns);
        }
        ArrayLayout { boards, rows, columns, ..self }
    }

    pub fn axes(&self) -> [Axis; 3] {
        [self.boards, self.rows, self.columns]
    }

    /// Rows in all the boards.
    pub fn row_count(&self) -> usize {
        self.boards.length * self.rows.length
    }

    pub fn cells(&self) -> usize {
        self.row_count() * self.columns.length
    }

    /// Bytes in all the cells.
    pub fn bytes(&self) -> usize {
        self.cells() * self.cell_size
    }

    /// Bytes from the lowest address to the highest, gaps included.
    pub fn span(&self) -> usize {
        self.axes().iter().fold(self.cell_size, |span, axis| span.saturating_add(axis.extent()))
    }

    /// Whether cells that do not overlap leave no gap.
    pub fn is_one_block(&self) -> bool {
        self.span() == self.bytes()
    }

    /// Whether each row runs forwards, without gaps.
    pub fn has_whole_rows(&self) -> bool {
        self.columns.length == 1
            || (self.columns.stride == self.cell_size && !self.columns.is_reversed)
    }

    /// Whether rows have no gaps, and in a single block the boards come one after another.
    pub fn is_directly_steppable(&self) -> bool {
        let board_bytes = self.rows.length * self.columns.length * self.cell_size;
        let is_stacked = self.boards.length == 1 || self.boards.stride == board_bytes;
        self.has_whole_rows() && (is_stacked || !self.is_one_block())
    }

    /// Where each row starts, board by board.
    pub fn row_offsets(self) -> impl Iterator<Item = usize> {
        self.boards.offsets().flat_map(move |board| self.rows.offsets().map(move |row| board + row))
    }

    /// Whether any two cells share a byte.
    pub fn overlaps(&self) -> bool {
        let mut axes = self.axes();
        axes.sort_unstable_by_key(|axis| axis.stride);
        let nests = |inner: usize, axis: &Axis| {
            (axis.length == 1 || axis.stride >= inner).then(|| inner.saturating_add(axis.extent()))
        };
        if axes.iter().try_fold(self.cell_size, nests).is_some() {
            return false;
        }
        if self.span() < self.bytes() || axes.iter().any(|a| a.length > 1 && a.stride == 0) {
            return true;
        }
        // No slicing gives such strides, only `as_strided`: look at every cell.
        let cells = self.row_offsets().flat_map(|row| self.columns.offsets().map(move |x| row + x));
        let mut offsets: Vec<usize> = cells.collect();
        offsets.sort_unstable();
        offsets.windows(2).any(|pair| pair[1] - pair[0] < self.cell_size)
    }
}
