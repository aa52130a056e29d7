//! The caller's own matrix, and rules.

use gliderun::{Cell, Edge, Flat, Matrix, MatrixError, Row, Rule, RuleError, Stepper};

const ACROSS: [[u8; 3]; 3] = [[0, 0, 0], [1, 1, 1], [0, 0, 0]];
const DOWN: [[u8; 3]; 3] = [[0, 1, 0]; 3];

#[test]
fn generic_code_steps_with_the_released_bounds() -> Result<(), MatrixError> {
    fn by_cell<T: Cell>(rows: &mut [Vec<T>], flat: &mut [T]) -> Result<(), MatrixError> {
        gliderun::step(rows)?;
        gliderun::step(&mut Flat::<T>::new(flat, 3))
    }
    fn by_row<R: Row>(rows: &mut [R]) -> Result<(), MatrixError> {
        gliderun::step::<[R]>(rows)
    }
    fn by_matrix<M: Matrix + ?Sized>(mut matrix: &mut M) -> Result<(), MatrixError> {
        Stepper::default().step::<&mut M>(&mut matrix)
    }
    let (mut rows, mut flat) = (ACROSS.map(Vec::from), ACROSS.concat());
    by_cell(&mut rows, &mut flat)?;
    assert_eq!((rows.concat(), flat), (DOWN.concat(), DOWN.concat()));
    by_row(&mut rows)?;
    assert_eq!(rows, ACROSS);
    by_matrix(&mut rows)?;
    assert_eq!(rows, DOWN);

    // The type of these cells is inferred.
    let mut literal = vec![vec![1, 1], vec![1, 0]];
    gliderun::step(&mut literal)?;
    assert_eq!(literal, [[1, 1], [1, 1]]);
    Ok(())
}

#[test]
fn a_stepper_takes_its_options() -> Result<(), Box<dyn std::error::Error>> {
    let stepper = Stepper::new().generations(1).rule("B3/S".parse()?).edge(Edge::Wrap).threads(2);
    let mut padded = [0_i64, 0, 0, 7, 1, 1, 1, 7, 0, 0, 0, 7];
    stepper.step(&mut Flat::with_stride(&mut padded, 3, 4))?;
    assert_eq!(padded, [1, 1, 1, 7, 0, 0, 0, 7, 1, 1, 1, 7]);

    let mut batch = [ACROSS, DOWN].concat();
    let done: u64 = Stepper::new().generations(3).batch(3).step_while(&mut batch, |_: u64| true)?;
    assert_eq!((done, batch), (3, [DOWN, ACROSS].concat()));
    Ok(())
}

#[test]
fn errors_have_their_fields() {
    use MatrixError::{NotBinary, Overlapping, Ragged, UnevenBatch};
    let bad = gliderun::step(&mut [[0, 2]]);
    assert!(matches!(bad, Err(NotBinary { row: 0_usize, column: 1_usize, .. })));
    let bad = gliderun::step(&mut [vec![0, 1], vec![1]]);
    assert!(matches!(bad, Err(Ragged { row: 1, column: 1, length: 1, width: 2_usize, .. })));
    let bad = gliderun::step(&mut Flat::with_stride(&mut [0; 6], 3, 2));
    assert!(matches!(bad, Err(Overlapping { width: 3_usize, stride: 2_usize, .. })));
    let bad = Stepper::new().batch(2).step(&mut { ACROSS });
    assert!(matches!(bad, Err(UnevenBatch { rows: 3_usize, height: 2_usize, .. })));
}

#[test]
fn rules_and_edges_parse_and_print() {
    const LIFE: Rule = Rule::LIFE;
    for text in ["B3/S23", "b3s23", "23/3", "S23/B3", "Life"] {
        assert!(matches!(text.parse(), Ok(LIFE)), "{text}");
    }
    assert_eq!(Rule::default().to_string(), "B3/S23");
    assert!("B0/S".parse::<Rule>().unwrap().births_from_nothing() && !LIFE.births_from_nothing());
    let cause: &'static str = match "B9/S23".parse::<Rule>() {
        Err(RuleError::Malformed { cause, .. }) => cause,
        Err(RuleError::Unsupported { family, .. }) => family,
        other => panic!("{other:?}"),
    };
    assert!(!cause.is_empty());
    assert_eq!(format!("{} {}", Edge::default(), Edge::Wrap), "dead wrap");
    assert_eq!([Edge::Dead as u8, Edge::Wrap as u8], [0, 1]);
}
