//! Brings together the cells of each board of a batch whose boards are interleaved, as they are
//! in Fortran order.

/// Transposes a matrix of `rows` by `columns` equal pieces of 0s and 1s, with no other memory:
/// every cell arrives in bit 1 of its new place while bit 0 still holds the cell that is leaving.
pub fn transpose(cells: &mut [u8], rows: usize, columns: usize) {
    let piece = cells.len() / rows / columns;
    if piece == 1 {
        move_cells(cells, rows, columns);
    } else {
        move_pieces(cells, rows, columns, piece);
    }
    cells.iter_mut().for_each(|cell| *cell >>= 1);
}

fn move_pieces(cells: &mut [u8], rows: usize, columns: usize, piece: usize) {
    for row in 0..rows {
        for column in 0..columns {
            let (from, to) = ((row * columns + column) * piece, (column * rows + row) * piece);
            (0..piece).for_each(|i| cells[to + i] |= (cells[from + i] & 1) << 1);
        }
    }
}

/// Rows a power of two apart would evict each other from the cache, so squares of cells go by
/// way of the stack.
fn move_cells(cells: &mut [u8], rows: usize, columns: usize) {
    const SIDE: usize = 64;
    let mut square = [[0; SIDE]; SIDE];
    for top in (0..rows).step_by(SIDE) {
        for left in (0..columns).step_by(SIDE) {
            let (height, width) = (SIDE.min(rows - top), SIDE.min(columns - left));
            for (y, line) in square[..height].iter_mut().enumerate() {
                line[..width].copy_from_slice(&cells[(top + y) * columns + left..][..width]);
            }
            for x in 0..width {
                let target = &mut cells[(left + x) * rows + top..][..height];
                for (cell, line) in target.iter_mut().zip(&square) {
                    *cell |= (line[x] & 1) << 1;
                }
            }
        }
    }
}
