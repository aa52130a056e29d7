//! `gliderun completions`

use crate::exit::Outcome;
use crate::output;
use clap::Args;
use clap_complete::Shell;

#[derive(Args)]
pub struct Completions {
    /// The shell that will load the script
    shell: Shell,
}

impl Completions {
    pub fn execute(&self, syntax: &mut clap::Command) -> Outcome {
        // The generator panics on a failed write, so it gets one that cannot fail.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, syntax, syntax.get_name().to_owned(), &mut script);
        output::print(script)
    }
}
