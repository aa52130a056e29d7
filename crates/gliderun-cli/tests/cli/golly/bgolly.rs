//! Golly as an oracle, with a naive reader for its answers, so that a fault in our own readers
//! cannot cancel itself out.

use crate::shell::{Shell, text};
use std::path::{Path, PathBuf};
use std::process::Command;

pub fn home() -> PathBuf {
    let home = PathBuf::from(std::env::var_os("GOLLY_HOME").unwrap_or("/usr/share/golly".into()));
    assert!(
        home.join("Patterns").is_dir(),
        "install Golly, or set GOLLY_HOME: no {home:?}/Patterns"
    );
    home
}

/// Runs `file` to absolute generation `until`, and saves it as `output` in the shell's folder.
#[track_caller]
pub fn run(shell: &Shell, algorithm: &str, file: &Path, until: i128, output: &str) {
    // Golly would copy the comments of an old file into the new one.
    shell.ok(&format!("rm -f {output}"));
    let mut command = Command::new("bgolly");
    command.args(["-a", algorithm, "-M", "2000", "-q", "-q", "-m", &until.to_string()]);
    command.arg("-s").arg(home().join("Rules/")).arg("-o").arg(shell.path(output)).arg(file);
    let result = command.output().expect("these tests need bgolly, from the golly package");
    let said = text(&result.stdout);
    assert!(result.status.success() && !said.contains("Warning"), "{file:?}: {said}");
}

/// The cells of `file` after `generations` under QuickLife, which alone takes every rule with B0, and
/// its spelling of the rule. Only a script tells where the cells lie.
pub fn quick_life(
    shell: &Shell,
    file: &Path,
    from: i128,
    generations: i128,
) -> (Vec<(i64, i64)>, String) {
    run(shell, "QuickLife", file, from + generations, "golly.rle");
    // On a grid, a script's step is one generation, whatever it asks for.
    shell.write("script", &format!("{}edges\n", "step 1\n".repeat(generations as usize)));
    let said = shell.ok(&format!("bgolly --exec script '{}'", file.display())).replace(',', "");
    let (_, corner) = said.split_once("Bounding box ").expect(&said);
    let mut corner = corner.split(' ').map(|number| number.parse::<i64>().unwrap());
    let (left, top) = (corner.next().unwrap(), corner.next().unwrap());

    let rle = shell.read("golly.rle");
    let (rule, data) = rle.split_once("rule = ").unwrap().1.split_once('\n').unwrap();
    let (mut cells, mut x, mut y) = (Vec::new(), left, top);
    for token in data.replace('\n', "").split_inclusive(['b', 'o', '$']) {
        let count = token[..token.len() - 1].parse().unwrap_or(1);
        if token.ends_with('o') {
            cells.extend((x..x + count).map(|x| (x, y)));
        }
        (x, y) = if token.ends_with('$') { (left, y + count) } else { (x + count, y) };
    }
    (cells, rule.to_owned())
}

/// The cells of a two-state macrocell file, in Golly's coordinates and row-major order.
pub fn cells_of_macrocell(macrocell: &str) -> Vec<(i64, i64)> {
    fn level(node: &str) -> u32 {
        node.split(' ').next().unwrap().parse().unwrap_or(3)
    }
    fn expand(nodes: &[&str], number: usize, left: i64, top: i64, cells: &mut Vec<(i64, i64)>) {
        let node = nodes[number - 1];
        if level(node) == 3 {
            for (row, y) in node.split('$').zip(top..) {
                cells.extend(row.match_indices('*').map(|(x, _)| (left + x as i64, y)));
            }
            return;
        }
        let half = 1 << (level(node) - 1);
        for (child, index) in node.split(' ').skip(1).zip(0..).filter(|(child, _)| *child != "0") {
            let (x, y) = (left + index % 2 * half, top + index / 2 * half);
            expand(nodes, child.parse().unwrap(), x, y, cells);
        }
    }
    let nodes: Vec<_> = macrocell.lines().filter(|line| !line.starts_with(['[', '#'])).collect();
    let mut cells = Vec::new();
    if let Some(root) = nodes.last() {
        let half = 1 << (level(root) - 1);
        expand(&nodes, nodes.len(), -half, 1 - half, &mut cells);
    }
    cells.sort_by_key(|&(x, y)| (y, x));
    cells
}

pub fn cells_of_life106(listing: &str) -> Vec<(i64, i64)> {
    let points = listing.lines().skip(1).map(|line| line.split_once(' ').unwrap());
    points.map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).collect()
}
