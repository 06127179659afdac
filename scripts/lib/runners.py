"""Running glyphfit and its peers for the benchmark, each in a process of its own."""

import ctypes.util
import functools
import json
import os
import subprocess
import sys
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from .peers import Figures

Environment = dict[str, str]

ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
OPENBLAS_CORES = {"avx512vl": "SkylakeX", "avx2": "Haswell"}  # by CPU flag, best first


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str

    def figure(self, name: str) -> float:
        return float(json.loads(self.output)[name])


def execute(command: list[str], environment: Environment) -> "subprocess.CompletedProcess[str]":
    done = subprocess.run(command, env={**os.environ, **environment}, capture_output=True,
                          text=True)
    if done.returncode != 0:
        sys.exit(f"bench: {' '.join(command)} failed:\n{done.stderr}")
    return done


def measure(*command: object) -> Run:
    """The whole process's time and peak memory. GNU time measures the memory, because a child
    of this process would start with this one's peak."""
    start = perf_counter()
    done = execute(["time", "--format", "%M", *map(str, command)], {})
    kibibytes = int(done.stderr.splitlines()[-1])
    return Run(perf_counter() - start, kibibytes * 1024 / 1e6, done.stdout)


def run_peer(name: str, *paths: Path, environment: Environment) -> Figures:
    done = execute([sys.executable, "-m", "lib.peers", name, *map(str, paths)], environment)
    figures: Figures = json.loads(done.stdout)
    return figures


def cpu_field(name: str) -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    return next((line.partition(":")[2].strip() for line in lines if line.startswith(name)), "")


@functools.cache
def fastest_blas() -> Environment:
    """OpenBLAS takes old kernels on a CPU newer than itself, and so does MKL on AMD's. This times
    Python's own BLAS, the same told what the CPU can do, and the system's OpenBLAS told so."""
    candidates: list[Environment] = [{}]
    flags = cpu_field("flags").split()
    cores = [core for flag, core in OPENBLAS_CORES.items() if flag in flags]
    if cores:
        candidates.append({"OPENBLAS_CORETYPE": cores[0]})
    if system_blas := ctypes.util.find_library("openblas"):
        candidates.append({**candidates[-1], "LD_PRELOAD": system_blas})
    return min(candidates, key=lambda c: run_peer("gemm", environment=c | ONE_THREAD)["seconds"])
