"""How the package lives in a process: the docs' examples, forks, signals and struct layouts."""

import ctypes
import multiprocessing
import re
import signal
import subprocess
import sys
from pathlib import Path

from samples import ROOT, X, y

from glyphfit import GlyphClassifier, _structs


def test_the_examples_of_the_docs_run(tmp_path: Path) -> None:
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)
    assert blocks
    subprocess.run([sys.executable, "-c", "".join(blocks)], check=True, cwd=tmp_path)


def fit_and_score(count: int) -> float:
    return float(GlyphClassifier(n_jobs=2).fit(X[:count], y[:count]).score(X, y))


def test_forked_workers_do_not_hang() -> None:
    score = fit_and_score(300)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(fit_and_score, [300, 300]).get(timeout=300) == [score, score]


def test_progress_is_shown_and_ctrl_c_stops_a_call() -> None:
    endless = (
        "import glyphfit, numpy, signal\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "images = numpy.random.default_rng(0).random((6000, 8, 8))\n"
        "glyphfit.pairwise_distances(images, n_jobs=1, verbose=True)"
    )
    command = [sys.executable, "-c", endless]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as run:
        assert run.stderr
        assert any(re.search(r"ing 1%", line) and "fram" not in line for line in run.stderr)
        run.send_signal(signal.SIGINT)
        rest = run.stderr.read()
    assert "KeyboardInterrupt" in rest and "50%" not in rest


def test_structs_are_laid_out_as_the_headers_say() -> None:
    lines = [f"#include <glyphfit/{header.name}>" for header in ROOT.glob("include/glyphfit/*.h")]
    for name, struct in vars(_structs).items():
        if isinstance(struct, type) and hasattr(struct, "_fields_"):
            c_name = "gfit" + re.sub("([A-Z])", r"_\1", name).lower()
            facts = [f"sizeof({c_name}) == {ctypes.sizeof(struct)}"]
            for member, _ in getattr(struct, "_fields_"):
                facts.append(f"offsetof({c_name}, {member}) == {getattr(struct, member).offset}")
            lines += [f'_Static_assert({fact}, "{fact}");' for fact in facts]
    command = ["cc", "-fsyntax-only", f"-I{ROOT}/include", "-xc", "-"]
    assert len(lines) > 100
    subprocess.run(command, input="\n".join(lines), text=True, check=True)
