//! How much memory this process may use.

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// Assumed where the system will not say.
const UNKNOWN_MEMORY: u64 = 4 << 30;

/// The least of the machine's memory, its container's, the process's cgroup's, and its address space.
pub(crate) fn memory() -> u64 {
    let mut limits = vec![address_space()];
    if let Ok(mut system) = System::new() {
        system.refresh_memory();
        limits.push(Some(system.total_memory()));
        limits.push(system.cgroup_limits().map(|root| root.total_memory));
        limits.push(own_cgroup(&mut system));
    }
    limits.into_iter().flatten().filter(|&bytes| bytes > 0).min().unwrap_or(UNKNOWN_MEMORY)
}

/// The tightest limit on the process's cgroup or any above it. `System::cgroup_limits` reads only the root, and
/// schedulers such as Slurm set theirs lower down.
fn own_cgroup(system: &mut System) -> Option<u64> {
    let pid = sysinfo::get_current_pid().ok()?;
    let nothing_more = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing_more);
    Some(system.process(pid)?.cgroup_limits()?.total_memory)
}

#[cfg(unix)]
fn address_space() -> Option<u64> {
    rlimit::Resource::AS.get_soft().ok().filter(|&bytes| bytes != rlimit::INFINITY)
}

#[cfg(not(unix))]
fn address_space() -> Option<u64> {
    None
}
