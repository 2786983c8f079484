"""What the pool's tests run in workers, which must be able to import it."""

import ctypes
import os
import signal
import sys
import time


class Obedient:
    """Does what its task names."""

    def run(self, task, emit, stopped):
        getattr(self, task)(emit, stopped)

    heard = None

    def hear(self, message):
        self.heard = message

    def echo(self, emit, stopped):
        emit("listening")
        while self.heard is None and not stopped():
            time.sleep(0.01)
        emit(self.heard)

    def count(self, emit, stopped):
        for number in range(3):
            emit(number)

    def describe(self, emit, stopped):
        emit({"pid": os.getpid(), "path": sys.path, "cwd": os.getcwd()})  # noqa: PTH109

    def chatter(self, emit, stopped):
        print("noise" * 50_000, flush=True)
        os.write(2, b"more noise\n")
        emit("said")

    def wait(self, emit, stopped):
        emit(os.getpid())
        while not stopped():
            time.sleep(0.01)
        emit("stopped")

    def hang(self, emit, stopped):
        emit(os.getpid())
        ctypes.PyDLL(None).sleep(120)  # Holds the interpreter, as native code does.

    def crash(self, emit, stopped):
        os.write(2, b"out of memory\n")
        os.kill(os.getpid(), signal.SIGKILL)

    def panic(self, emit, stopped):
        raise BaseException("panicked")


def broken():
    raise RuntimeError("no engine")
