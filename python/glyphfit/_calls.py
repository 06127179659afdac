"""Calling the library: errors become exceptions, notes become warnings, and Ctrl-C cancels."""

import numbers
import os
import sys
import threading
import warnings
import weakref
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from ctypes import byref, c_size_t, c_void_p, string_at
from typing import Any, TypeVar

from sklearn.utils import check_random_state

from ._library import lib
from ._structs import Context, Error, Note, Progress

Path = str | os.PathLike[str]
Self = TypeVar("Self", bound="Stored")

_EXCEPTIONS = {3: OSError, 4: MemoryError}


class GlyphfitWarning(UserWarning):
    """Something that a person should know, such as images that were skipped."""


def warn(message: str) -> None:
    warnings.warn(message, GlyphfitWarning, stacklevel=3)


def choice(name: str, word: Any, words: Sequence[Any]) -> int:
    """The value of a C enum whose members are `words`."""
    if word not in words:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, words))}, not {word!r}")
    return words.index(word)


def positive(name: str, value: Any, kind: Any = numbers.Integral) -> Any:
    """An option that the library takes as 0 when it is not given."""
    if value is not None and not (isinstance(value, kind) and 0 < value < 2**31):
        raise ValueError(f"{name} must be None or a positive {kind.__name__}, not {value!r}")
    return value or 0


def c_string(text: str) -> bytes:
    if "\0" in text:
        raise ValueError(f"{text!r} holds a null character")
    return os.fsencode(text)


def c_path(path: Path) -> bytes:
    return c_string(os.fspath(path))


def check(function: Callable[..., int], *arguments: Any) -> None:
    """Calls a function whose last parameter is the error."""
    error = Error()
    status = function(*arguments, byref(error))
    if status:
        raise _EXCEPTIONS.get(status, ValueError)(error.message.decode(errors="replace"))


class _SerialBlas:
    """Gives BLAS one thread while any call runs, as the library asks."""

    def __init__(self) -> None:
        self.reset()
        os.register_at_fork(after_in_child=self.reset)

    def reset(self) -> None:
        self.lock, self.calls, self.threads = threading.Lock(), 0, 1

    def __enter__(self) -> None:
        with self.lock:
            if self.calls == 0:
                self.threads = lib.openblas_get_num_threads()
                lib.openblas_set_num_threads(1)
            self.calls += 1

    def __exit__(self, *exception: object) -> None:
        with self.lock:
            self.calls -= 1
            if self.calls == 0:
                lib.openblas_set_num_threads(self.threads)


_serial_blas = _SerialBlas()


class Runner:
    """Makes long calls. Among their arguments, it stands for their context."""

    def __init__(self, n_jobs: int | None = None, verbose: Any = False, seed: Any = None) -> None:
        if n_jobs is not None and n_jobs < 0:
            n_jobs = None if n_jobs == -1 else max((os.cpu_count() or 1) + 1 + n_jobs, 1)
        if seed is not None and not isinstance(seed, numbers.Integral):
            seed = check_random_state(seed).randint(2**31)
        self.threads, self.seed, self.verbose = positive("n_jobs", n_jobs), int(seed or 0), verbose

    @classmethod
    def of(cls, estimator: Any) -> "Runner":
        return cls(estimator.n_jobs, estimator.verbose, getattr(estimator, "random_state", None))

    def __call__(self, function: Callable[..., int], *arguments: Any) -> None:
        notes: list[str] = []
        cancelled = threading.Event()
        shown = ""

        def progress(user: int, stage: bytes, done: int, total: int) -> bool:
            nonlocal shown
            line = f"{stage.decode()} {f'{100 * done // total}%' if total else done}"
            if self.verbose and line != shown:
                print(line.ljust(len(shown)), end="\r", file=sys.stderr, flush=True)
                shown = line
            return not cancelled.is_set()

        context = Context(
            threads=self.threads,
            seed=self.seed,
            progress=Progress(progress),
            note=Note(lambda user, message: notes.append(message.decode(errors="replace"))),
        )
        arguments = tuple(byref(context) if given is self else given for given in arguments)
        # A thread of its own leaves this one free to take Ctrl-C.
        with _serial_blas, ThreadPoolExecutor(1) as thread:
            try:
                thread.submit(check, function, *arguments).result()
            finally:
                cancelled.set()
        if shown:
            print(file=sys.stderr)
        for note in notes:
            warn(note)


class Handle:
    """An object of the library, which `out` receives and which is freed with this one."""

    def __init__(self, free: Callable[[c_void_p], None], address: int | None = None) -> None:
        self._as_parameter_ = self.pointer = c_void_p(address)
        self.out = byref(self.pointer)
        weakref.finalize(self, free, self.pointer).atexit = False


class Stored(Handle):
    """A model or a density. It is pickled as the bytes of its file."""

    kind: str

    def __init__(self, contents: bytes | None = None) -> None:
        super().__init__(self._function("free"))
        if contents is not None:
            check(self._function("load_bytes"), contents, len(contents), self.out)

    def _function(self, name: str) -> Any:
        return getattr(lib, f"gfit_{self.kind}_{name}")

    @classmethod
    def load(cls: type[Self], path: Path) -> Self:
        loaded = cls()
        check(loaded._function("load"), c_path(path), loaded.out)
        return loaded

    def save(self, path: Path) -> None:
        check(self._function("save"), self, c_path(path))

    def __reduce__(self) -> tuple[type, tuple[bytes]]:
        contents, size = Handle(lib.gfit_bytes_free), c_size_t()
        check(self._function("save_bytes"), self, contents.out, byref(size))
        return type(self), (string_at(contents.pointer, size.value),)
