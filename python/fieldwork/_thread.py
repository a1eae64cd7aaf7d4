"""The one thread that calls the library. An OpenGL context belongs to its thread, so this lets any
thread use the package, leaves a host program's own context alone, and keeps Ctrl-C alive."""

import atexit
import functools
import logging
import os
import queue
import sys
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, ParamSpec, TypeVar

from . import _c
from ._errors import ResourceError
from ._library import call, library

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class _Worker:
    def __init__(self) -> None:
        self.process = os.getpid()
        self.jobs: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self.abandoned = threading.Event()  # That of the job in hand.
        self.gpu: int | None = None
        self.thread = threading.Thread(target=self._serve, name="fieldwork", daemon=True)
        self.thread.start()
        atexit.register(self._finish)

    def _finish(self) -> None:
        """The driver's own exit handlers must not meet work in progress."""
        if os.getpid() == self.process:
            self.run(lambda: None)

    def _serve(self) -> None:
        while True:
            self.jobs.get()()

    def run(self, work: Callable[[], Result]) -> Result:
        if os.getpid() != self.process:
            raise ResourceError("an OpenGL context does not survive a fork; start processes with "
                                "multiprocessing.get_context('spawn')")
        if threading.current_thread() is self.thread:
            return work()
        outcome: Future[Result] = Future()
        abandoned = threading.Event()

        def job() -> None:
            self.abandoned = abandoned
            try:
                outcome.set_result(work())
            except BaseException as failure:
                outcome.set_exception(failure)

        try:
            self.jobs.put(job)
            return outcome.result()
        finally:
            abandoned.set()


_starting = threading.Lock()
_started = functools.cache(_Worker)


def _worker() -> _Worker:
    with _starting:
        return _started()


def on_worker(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    @functools.wraps(function)
    def wrapper(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        return _worker().run(lambda: function(*args, **kwargs))
    return wrapper


def destroy_with(owner: object, noun: str, pointer: int) -> None:
    destroy = functools.partial(getattr(library(), f"fw_{noun}_destroy"), pointer)
    weakref.finalize(owner, _worker().jobs.put, destroy).atexit = False


def gpu() -> int:
    worker = _worker()
    worker.gpu = worker.gpu or int(call("fw_gpu_create", None))
    return worker.gpu


def _lend(_: int, error: Any) -> int | None:
    worker = _worker()
    worker.gpu = worker.gpu or library().fw_gpu_create(None, error)
    return worker.gpu


def _advance(_: int, fraction: float, error: Any) -> bool:
    abandoned = _worker().abandoned.is_set()
    if abandoned and error:
        error[0] = _c.fw_error(_c.FW_ERROR["system"], b"it was interrupted")
    return not abandoned


def _note(_: int, line: bytes) -> None:
    logging.getLogger("fieldwork").warning("%s", line.decode(errors="replace"))


def _print(_: int, line: bytes) -> None:
    print(line.decode(errors="replace"), file=sys.stderr)


GPU_SOURCE = _c.fw_gpu_source(_c.Lend(_lend))
PROGRESS = _c.fw_progress(_c.Advance(_advance))
NOTES = _c.fw_notes(_c.Say(_note))
PRINTS = _c.fw_notes(_c.Say(_print))
