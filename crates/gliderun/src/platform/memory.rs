//! How much memory there is.

/// The bytes of the machine, or of the container if that has fewer.
pub fn installed() -> u64 {
    const IF_UNKNOWN: u64 = 4 << 30;
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    match system.total_memory() {
        0 => IF_UNKNOWN,
        total => system.cgroup_limits().map_or(total, |limits| limits.total_memory.min(total)),
    }
}
