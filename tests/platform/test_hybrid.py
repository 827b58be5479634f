"""A CPU with two kinds of core, the efficiency core first, as hwloc reads one from files."""
import json
import platform

import pytest

KIB = 1024


def core(cpu, l1, l2):
    sets = (f'cpuset="{1 << cpu:#x}" complete_cpuset="{1 << cpu:#x}" '
            'nodeset="0x1" complete_nodeset="0x1"')
    return (f'<object type="L2Cache" {sets} cache_size="{l2 * KIB}" depth="2" cache_type="0">'
            f'<object type="L1Cache" {sets} cache_size="{l1 * KIB}" depth="1" cache_type="1">'
            f'<object type="Core" os_index="{cpu}" {sets}>'
            f'<object type="PU" os_index="{cpu}" {sets}/></object></object></object>')


@pytest.fixture
def hybrid(tmp_path):
    sets = 'cpuset="0x7" complete_cpuset="0x7" nodeset="0x1" complete_nodeset="0x1"'
    kinds = "".join(f'<cpukind cpuset="{cpus}"><info name="CoreType" value="{name}"/></cpukind>'
                    for cpus, name in [("0x3", "IntelAtom"), ("0x4", "IntelCore")])
    (tmp_path / "hybrid.xml").write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE topology SYSTEM "hwloc2.dtd">\n'
        f'<topology version="2.0"><object type="Machine" os_index="0" {sets} '
        'allowed_cpuset="0x7" allowed_nodeset="0x1">'
        f'<object type="NUMANode" os_index="0" {sets}/>'
        f'{core(0, 32, 512)}{core(1, 32, 512)}{core(2, 48, 1280)}</object>{kinds}</topology>\n')
    return {"HWLOC_XMLFILE": "hybrid.xml"}


@pytest.mark.parametrize("choice, sizes", [
    ("", [48, 1280]), ("--pin none", [48, 1280]), ("--pin 2,0", [48, 1280]),
    ("--core-kind efficiency", [32, 512]), ("--pin 1", [32, 512])])
def test_the_caches_are_those_of_the_core_that_runs(lode, hybrid, choice, sizes):
    info = json.loads(lode("info", "--json", *choice.split(), env=hybrid).stdout)
    context = json.loads(lode("bench", "gold", "--size", "9x9", "--benchmark_dry_run", "-o", "-",
                              *choice.split(), env=hybrid).stdout)["context"]
    assert [cache["size"] / KIB for cache in context["caches"]] == sizes
    for machine in info["machine"], context["lode"]["machine"]:
        assert [machine["l1_bytes"] / KIB, machine["l2_bytes"] / KIB] == sizes


@pytest.mark.skipif(platform.machine() != "x86_64", reason="hwloc reads CPUID only on x86")
def test_core_types_are_found_in_cpuid(lode, tmp_path):
    """No clock or rank tells these cores apart: only leaf 0x1a does."""
    (tmp_path / "hwloc-cpuid-info").write_text("Architecture: x86\n")
    for cpu, core_type in enumerate([0x20, 0x40]):
        leaves = {0: (0x1a, 0x756e6547, 0x6c65746e, 0x49656e69),  # "GenuineIntel"
                  1: (0x90672, cpu << 24 | 2 << 16, 0, 1 << 28),
                  4: (1 << 26, 0, 0, 0),
                  7: (0, 0, 0, 1 << 15),
                  0x1a: (core_type << 24, 0, 0, 0),
                  0x80000000: (0x80000000, 0, 0, 0)}
        (tmp_path / f"pu{cpu}").write_text("".join(
            f"1 {leaf:x} 0 0 0 => {' '.join(f'{word:x}' for word in words)}\n"
            for leaf, words in leaves.items()))
    dump = {"HWLOC_CPUID_PATH": str(tmp_path), "HWLOC_COMPONENTS": "x86,stop"}
    for kind, cpus in ("efficiency", [0]), ("performance", [1]):
        info = json.loads(lode("info", "--json", "--core-kind", kind, env=dump).stdout)
        assert info["placement"]["cpus"] == cpus
