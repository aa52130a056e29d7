//! Runs the `console` examples of the manual. Each page has one folder, and its examples run in
//! order; what follows a `$` line is that command's standard output and standard error.

use crate::shell::*;

fn check_examples(page: &str) {
    let path = repository("docs").join(page);
    let markdown = std::fs::read_to_string(path).unwrap();
    let shell = Shell::with_examples();
    let mut examples = 0;
    for block in markdown.split("```console").skip(1) {
        let (block, _) = block.split_once("\n```").unwrap();
        for example in block.split("\n$ ").skip(1) {
            let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
            let output = shell.run(&format!("exec 2>&1; {command}"));
            assert_eq!(text(&output.stdout).trim_end(), expected, "{page}: {command}");
            assert_eq!(output.status.success(), !expected.starts_with("error"), "{command}");
            examples += 1;
        }
    }
    assert!(examples > 0, "{page} has no examples");
}

#[test]
fn command_line() {
    check_examples("cli.md");
}

#[test]
fn formats() {
    check_examples("formats.md");
}

#[test]
fn analysis() {
    check_examples("analysis.md");
}

#[test]
fn pictures() {
    check_examples("pictures.md");
}
