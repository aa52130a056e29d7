//! The options for threads, memory and engine.

use crate::numbers;
use clap::{Args, ValueEnum};
use gliderun::{Engine, Resources};

#[derive(Args)]
#[command(next_help_heading = "Resources")]
pub struct ResourceArgs {
    /// Threads to use [default: fits the machine]
    #[arg(long, value_name = "N", value_parser = numbers::threads, allow_negative_numbers = true)]
    threads: Option<usize>,

    /// Memory limit, such as 512M or 2G [default: fits the machine]
    #[arg(long, value_name = "SIZE", value_parser = numbers::memory)]
    memory: Option<u64>,
}

impl ResourceArgs {
    pub fn resources(&self) -> Resources {
        let all = Resources::default();
        let limited = self.threads.map_or(all, |threads| all.with_threads(threads));
        self.memory.map_or(limited, |bytes| limited.with_memory(bytes))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Resources")]
pub struct EngineArgs {
    /// The algorithm, which never changes the result
    #[arg(long, value_enum, default_value = "auto", ignore_case = true)]
    engine: EngineName,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineName {
    Auto,
    Dense,
    Sparse,
    Hashlife,
}

impl EngineArgs {
    pub fn engine(&self) -> Engine {
        match self.engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Dense => Engine::Dense,
            EngineName::Sparse => Engine::Sparse,
            EngineName::Hashlife => Engine::HashLife,
        }
    }
}
