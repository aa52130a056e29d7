//! Cells as characters.

use super::camera::{BLOCKS, BRAILLE, Camera, HALF_BLOCKS, Point, whole_board};
use super::simulation::Snapshot;
use gliderun::Size;
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::Modifier;

/// The bit of a braille character for each of its dots, in reading order.
const BRAILLE_BITS: [u32; 8] = [0, 3, 1, 4, 2, 5, 6, 7];
const SHADES: [char; 5] = ['·', '░', '▒', '▓', '█'];

/// Draws a snapshot, which may be of a terminal that has been resized since.
pub fn draw(buffer: &mut Buffer, snapshot: &Snapshot, cursor: Option<&Point>) {
    let camera = &snapshot.camera;
    let width = camera.viewport().width as usize;
    let density = |x: usize, y: usize| snapshot.densities[y * width + x];
    for row in 0..camera.rows {
        for column in 0..camera.columns {
            if let Some(place) = buffer.cell_mut((column, row)) {
                place.set_char(character(camera.level, column.into(), row.into(), density));
            }
        }
    }
    if let Some(size) = snapshot.summary.size {
        draw_border(buffer, camera, size);
    }
    if let Some(cursor) = cursor.filter(|_| camera.level == BLOCKS) {
        let [column, row] = camera.character_of(cursor);
        for (column, bracket) in [(column, '['), (column + 1, ']')] {
            if let Some(place) = place(buffer, column, row) {
                let is_live = place.symbol() == "█";
                place.set_char(bracket).modifier.set(Modifier::REVERSED, is_live);
            }
        }
    }
}

fn character(level: i32, x: usize, y: usize, density: impl Fn(usize, usize) -> f32) -> char {
    let live = |x: usize, y: usize| usize::from(density(x, y) > 0.0);
    match level {
        BLOCKS => [' ', '█'][live(x / 2, y)],
        HALF_BLOCKS => [' ', '▀', '▄', '█'][live(x, 2 * y) + 2 * live(x, 2 * y + 1)],
        BRAILLE => {
            let dots = BRAILLE_BITS.iter().enumerate();
            let bits =
                dots.map(|(dot, bit)| (live(2 * x + dot % 2, 4 * y + dot / 2) as u32) << bit);
            char::from_u32('⠀' as u32 + bits.sum::<u32>()).filter(|&it| it != '⠀').unwrap_or(' ')
        }
        _ => shade(f64::from(density(x, 2 * y) + density(x, 2 * y + 1)) / 2.0, level),
    }
}

/// Shades follow the logarithm of the count, from one cell to all, as they do in a picture.
fn shade(density: f64, level: i32) -> char {
    if density == 0.0 {
        return ' ';
    }
    let lone_cell = f64::from(-2 * level - 1).max(f32::MIN_POSITIVE.log2().into());
    let share = 1.0 - density.log2() / lone_cell;
    SHADES[((share * SHADES.len() as f64) as usize).min(SHADES.len() - 1)]
}

/// A line just outside a bounded board.
fn draw_border(buffer: &mut Buffer, camera: &Camera, size: Size) {
    let ([left, top], [right, bottom]) = camera.characters_of(&whole_board(size));
    let [left, top, right, bottom] = [left - 1, top - 1, right + 1, bottom + 1];
    let across = (left.max(0)..right.min(camera.columns.into()))
        .flat_map(|column| [(column, top, '─'), (column, bottom, '─')]);
    let down = (top.max(0)..bottom.min(camera.rows.into()))
        .flat_map(|row| [(left, row, '│'), (right, row, '│')]);
    let corners = [(left, top, '┌'), (right, top, '┐'), (left, bottom, '└'), (right, bottom, '┘')];
    for (column, row, line) in across.chain(down).chain(corners) {
        if let Some(place) = place(buffer, column, row) {
            place.set_char(line).modifier.insert(Modifier::DIM);
        }
    }
}

fn place(buffer: &mut Buffer, column: i32, row: i32) -> Option<&mut Cell> {
    buffer.cell_mut((u16::try_from(column).ok()?, u16::try_from(row).ok()?))
}
