//! The formats that spell out every cell: JSON, tables, NumPy and `.cells`.

use super::{Job, Region, too_large};
use crate::comments::BANG_MARKERS;
use crate::document::Document;
use crate::error::Result;
use crate::limits::{EXPANDED_CELLS, MATRIX_SIDE};
use gliderun::Size;
use std::io::{self, Write};

/// How a format spells a row.
#[derive(Clone, Copy)]
struct Spelling {
    dead: u8,
    live: u8,
    between_cells: Option<u8>,
    row_start: &'static [u8],
    row_end: &'static [u8],
    between_rows: &'static [u8],
}

const DIGIT_LINES: Spelling = Spelling {
    dead: b'0',
    live: b'1',
    between_cells: None,
    row_start: b"",
    row_end: b"\n",
    between_rows: b"",
};

pub fn json(document: &Document) -> Result<Job<'_>> {
    let region = region(document)?;
    let spelling = Spelling {
        between_cells: Some(b','),
        row_start: b"[",
        row_end: b"]",
        between_rows: b",",
        ..DIGIT_LINES
    };
    Ok(Box::new(move |out| {
        out.write_all(b"[")?;
        write_rows(out, region, spelling)?;
        out.write_all(b"]\n")
    }))
}

pub fn table(document: &Document, between_cells: Option<u8>) -> Result<Job<'_>> {
    let region = region(document)?;
    Ok(Box::new(move |out| write_rows(out, region, Spelling { between_cells, ..DIGIT_LINES })))
}

pub fn npy(document: &Document) -> Result<Job<'_>> {
    // With the ten bytes before it, the header ends on the 64-byte boundary that NumPy asks for.
    const HEADER_BYTES: u8 = 118;
    let region = region(document)?;
    Ok(Box::new(move |out| {
        let Size { width, height } = region.size;
        let header =
            format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({height}, {width}), }}");
        out.write_all(b"\x93NUMPY")?;
        out.write_all(&[1, 0, HEADER_BYTES, 0])?;
        writeln!(out, "{header:0$}", usize::from(HEADER_BYTES) - 1)?;
        write_rows(out, region, Spelling { dead: 0, live: 1, row_end: b"", ..DIGIT_LINES })
    }))
}

pub fn cells(document: &Document) -> Result<Job<'_>> {
    let region = region(document)?;
    Ok(Box::new(move |out| {
        if document.comments.is_empty() {
            // Golly knows the format by its first character.
            out.write_all(b"!\n")?;
        }
        document.comments.write(out, &BANG_MARKERS)?;
        write_rows(out, region, Spelling { dead: b'.', live: b'O', ..DIGIT_LINES })
    }))
}

fn region(document: &Document) -> Result<Region<'_>> {
    let region = Region::of(&document.universe)?;
    let Size { width, height } = region.size;
    let limit = if width.max(height) > MATRIX_SIDE {
        format!("{MATRIX_SIDE} a side")
    } else if document.universe.size().is_none() && width * height > EXPANDED_CELLS {
        format!("{EXPANDED_CELLS} cells")
    } else {
        return Ok(region);
    };
    Err(too_large(format_args!("{width}x{height} cells, and the limit is {limit}")))
}

fn write_rows(out: &mut dyn Write, region: Region<'_>, spelling: Spelling) -> io::Result<()> {
    let mut blank = spelling.row_start.to_vec();
    for x in 0..region.size.width {
        blank.extend(spelling.between_cells.filter(|_| x > 0));
        blank.push(spelling.dead);
    }
    blank.extend(spelling.row_end);
    let stride = if spelling.between_cells.is_some() { 2 } else { 1 };

    let mut row = blank.clone();
    let mut runs = region.runs.peekable();
    for y in 0..region.size.height {
        if y > 0 {
            out.write_all(spelling.between_rows)?;
            row.copy_from_slice(&blank);
        }
        while let Some(run) = runs.next_if(|run| run.y == y) {
            for x in run.x..run.x + run.length {
                row[spelling.row_start.len() + stride * x as usize] = spelling.live;
            }
        }
        out.write_all(&row)?;
    }
    Ok(())
}
