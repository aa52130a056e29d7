//! A universe in a few figures, for scripts and for people.

use gliderun::{Bounds, Size, Universe};

/// The members of the summary's JSON object, without its braces.
pub fn json_members(universe: &Universe) -> String {
    let size = universe.size().map_or("null".to_owned(), |Size { width, height }| {
        format!(r#"{{"width": {width}, "height": {height}}}"#)
    });
    format!(
        r#""generation": {}, "population": {}, "rule": "{}", "edge": "{}", "size": {size}, "bounds": {}"#,
        universe.generation(),
        universe.population(),
        universe.rule(),
        edge_name(universe),
        json_bounds(universe),
    )
}

pub fn json(universe: &Universe) -> String {
    format!("{{{}}}\n", json_members(universe))
}

pub fn json_bounds(universe: &Universe) -> String {
    universe.bounds().map_or("null".to_owned(), |Bounds { x, y, width, height }| {
        format!(r#"{{"x": {x}, "y": {y}, "width": {width}, "height": {height}}}"#)
    })
}

/// One labelled line for each figure.
pub fn text(universe: &Universe) -> String {
    let size = universe.size().map(|Size { width, height }| format!("{width}x{height}"));
    let bounds = universe.bounds();
    let bounds = bounds.map(|at| format!("{}x{} at ({}, {})", at.width, at.height, at.x, at.y));
    [
        line("rule", universe.rule()),
        line("edge", edge_name(universe)),
        line("size", size.as_deref().unwrap_or("unbounded")),
        line("generation", universe.generation()),
        line("population", universe.population()),
        line("bounds", bounds.as_deref().unwrap_or("empty")),
    ]
    .concat()
}

pub fn line(label: &str, value: impl std::fmt::Display) -> String {
    format!("{}\n", format!("{label:12}{value}").trim_end())
}

fn edge_name(universe: &Universe) -> String {
    universe.edge().map_or("none".to_owned(), |edge| edge.to_string())
}
