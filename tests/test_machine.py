"""Limits on memory and cores, read from stand-ins for Linux's control groups."""

import os
from types import SimpleNamespace

import psutil
import pytest

from solitaire_lab._common import machine
from solitaire_lab.runs.workers import worker_count

GIB = 2**30


@pytest.fixture
def linux(tmp_path, monkeypatch):
    """A host with 64 GiB free and 32 cores, in which the test lays out the groups."""
    monkeypatch.setattr(machine, "PROC", tmp_path)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=64 * GIB))
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(32), raising=False)

    def lay_out(cgroup, mounts, files):
        lines = [
            f"30 20 0:26 {top} {tmp_path / at} rw shared:4 - {kind}" for top, at, kind in mounts
        ]
        for name, text in {"cgroup": cgroup, "mountinfo": "\n".join(lines), **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")

    return lay_out


def test_without_groups_the_host_is_the_limit(linux):
    assert (machine.free_memory(), machine.cores()) == (64 * GIB, 32)


def test_version_2_is_bound_by_the_tightest_group_above(linux):
    linux(
        "0::/hub/ana/lab",
        [("/", "v2", "cgroup2 cgroup2 rw")],
        {
            "v2/hub/memory.max": 40 * GIB,
            "v2/hub/memory.current": 10 * GIB,
            "v2/hub/cpu.max": "800000 100000",
            "v2/hub/ana/memory.max": 4 * GIB,
            "v2/hub/ana/memory.current": 3 * GIB,
            "v2/hub/ana/memory.stat": f"anon {GIB}\nactive_file {GIB}\ninactive_file {GIB}",
            "v2/hub/ana/cpu.max": "150000 100000",
            "v2/hub/ana/lab/memory.max": "max",
            "v2/hub/ana/lab/cpu.max": "max 100000",
        },
    )
    assert (machine.free_memory(), machine.cores(), worker_count(None)) == (3 * GIB, 2, 2)


def test_version_1_in_a_container_that_sees_only_its_own_group(linux):
    linux(
        "5:memory:/pods/binder/lab\n4:cpu,cpuacct:/pods/binder\n0::/",
        [
            ("/pods/binder", "memory", "cgroup cgroup rw,memory"),
            ("/pods/binder", "cpu", "cgroup cgroup rw,cpu,cpuacct"),
        ],
        {
            "memory/memory.limit_in_bytes": 2 * GIB,
            "memory/memory.usage_in_bytes": GIB,
            "memory/memory.stat": f"inactive_file 5\ntotal_inactive_file {GIB // 2}",
            "memory/lab/memory.limit_in_bytes": 2**63 - 4096,
            "memory/lab/memory.usage_in_bytes": GIB,
            "cpu/cpu.cfs_quota_us": 20_000,
            "cpu/cpu.cfs_period_us": 100_000,
        },
    )
    assert (machine.free_memory(), machine.cores()) == (1.5 * GIB, 1)


def test_version_1_without_a_quota(linux):
    files = {"cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100_000}
    linux("4:cpu:/", [("/", "cpu", "cgroup cgroup rw,cpu")], files)
    assert machine.cores() == 32
