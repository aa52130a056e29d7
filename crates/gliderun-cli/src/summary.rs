//! A universe in a few figures, for scripts and for people.

use gliderun::analysis::{Cycle, Tally};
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

/// The JSON members that say how a pattern settled, or that it did not.
pub fn json_cycle_members(cycle: Option<&Cycle>, is_plane: bool) -> String {
    let Some(Cycle { start, period, dx, dy, census, .. }) = cycle else {
        let census = if is_plane { r#", "census": null"# } else { "" };
        return format!(
            r#""settled": false, "start": null, "period": null, "dx": null, "dy": null{census}"#
        );
    };
    let census = census.as_ref().map_or(String::new(), |census| {
        let members = census.iter().map(|tally| format!(r#""{}": {}"#, tally.apgcode, tally.count));
        format!(r#", "census": {{{}}}"#, members.collect::<Vec<_>>().join(", "))
    });
    format!(
        r#""settled": true, "start": {start}, "period": {period}, "dx": {dx}, "dy": {dy}{census}"#
    )
}

pub fn cycle_text(cycle: Option<&Cycle>) -> String {
    let Some(Cycle { start, period, dx, dy, census, .. }) = cycle else {
        return line("settled", "no");
    };
    let mut text = line("settled", "yes") + &line("start", start) + &line("period", period);
    if !(dx.is_zero() && dy.is_zero()) {
        text += &line("moves", format_args!("({dx}, {dy}) each period"));
    }
    text + &census.as_deref().map(census_text).unwrap_or_default()
}

/// `census` has the commonest first.
pub fn census_text(census: &[Tally]) -> String {
    let Some(commonest) = census.first() else { return line("census", "empty") };
    let digits = commonest.count.to_string().len();
    let row = |(index, Tally { apgcode, name, count, .. }): (usize, &Tally)| {
        let object = name.map_or(apgcode.clone(), |name| format!("{name} ({apgcode})"));
        line(if index == 0 { "census" } else { "" }, format_args!("{count:digits$} {object}"))
    };
    census.iter().enumerate().map(row).collect()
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
