"""Runs the program that its argument names, or a changed source, again and again.

judge/run/runtime_worker.h has the protocol. Work is lines run, and a mark is a line.
"""
import atexit
import os
import signal
import struct
import sys
import threading
import time
import warnings
from types import CodeType

SOCKET = 4
EXITED, OUT_OF_WORK = range(2)
NAME = "<candidate>"
MOST_OUTPUT = 8 << 20


class OutOfWork(BaseException):
    pass


def receive(size: int) -> bytes:
    data = b""
    while len(data) < size:
        more = os.read(SOCKET, size - len(data))
        if not more:
            os._exit(0)
        data += more
    return data


def receive_number() -> int:
    return int.from_bytes(receive(4), "big")


def redirect(file: int, descriptor: int, content: bytes) -> None:
    """Real descriptors, as a program may well read open(0)."""
    os.ftruncate(file, 0)
    os.pwrite(file, content, 0)
    os.lseek(file, 0, os.SEEK_SET)
    os.dup2(file, descriptor)


def status_of(error: BaseException) -> int:
    if not isinstance(error, SystemExit):
        return 1
    return error.code & 0xFF if isinstance(error.code, int) else int(error.code is not None)


def run(code: CodeType, limit: int, seconds: float) -> tuple[int, int, int, set[int]]:
    work = 0
    is_stopped = False
    lines = set()
    statuses = [0]

    def stop(*_: object) -> None:
        nonlocal is_stopped
        is_stopped = True
        raise OutOfWork

    def on_line(frame, event: str, argument: object):
        nonlocal work
        work += 1
        if work > limit:
            stop()
        lines.add(frame.f_lineno)
        return on_line

    def on_call(frame, event: str, argument: object):
        return on_line if frame.f_code.co_filename == NAME else None

    def on_clock(*_: object) -> None:
        # The timer is finer than one of CPU time, but runs on while others have the core.
        left = seconds - (time.process_time() - began)
        if left <= 0:
            stop()
        signal.setitimer(signal.ITIMER_REAL, left)

    sys.stdin = sys.__stdin__ = open(0, closefd=False)
    output = sys.stdout = sys.__stdout__ = open(1, "w", closefd=False)
    threading.excepthook = lambda thrown: statuses.append(1)
    threading.settrace(on_call if limit else None)
    # Ends this process if the program swallows OutOfWork, or spins inside a library.
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.5 + seconds + limit * 2e-6)
    signal.signal(signal.SIGALRM, on_clock)
    variables = {"__name__": "__main__"}
    began = time.process_time()
    try:
        try:
            signal.setitimer(signal.ITIMER_REAL, seconds)
            sys.settrace(on_call if limit else None)
            exec(code, variables)
        finally:
            sys.settrace(None)
            signal.signal(signal.SIGALRM, signal.SIG_IGN)
    except BaseException as error:
        statuses.append(status_of(error))
    for thread in threading.enumerate():
        if thread is not threading.current_thread():
            thread.join()
    atexit._run_exitfuncs()
    for timer in (signal.ITIMER_REAL, signal.ITIMER_VIRTUAL):
        signal.setitimer(timer, 0)
    sys.setrecursionlimit(1000)
    for stream in (sys.stdout, output):
        try:
            stream.flush()
        except (OSError, ValueError):
            pass  # the program closed it
    variables.clear()
    return OUT_OF_WORK if is_stopped else EXITED, max(statuses), work, lines


def main() -> None:
    warnings.simplefilter("ignore")
    sys.stderr = open(os.devnull, "w")
    program = sys.argv[1]
    with open(program, "rb") as file:
        own_source = file.read()
    given, written = (os.open(name, os.O_RDWR | os.O_CREAT) for name in (".given", ".written"))
    compiled, code = None, None
    os.write(SOCKET, b"!")
    while True:
        limit, seconds = receive_number(), receive_number() / 1e6
        source, arguments, _, text = (receive(receive_number()) for _ in range(4))
        sys.argv = [program, *arguments.decode().split("\0")[:-1]]
        redirect(given, 0, text)
        redirect(written, 1, b"")
        if source != compiled:
            compiled = source
            try:
                code = compile(source or own_source, NAME, "exec")
            except (SyntaxError, ValueError):
                code = None
        began = time.process_time()
        ending, status, work, lines = run(code, limit, seconds) if code else (EXITED, 1, 0, ())
        microseconds = int((time.process_time() - began) * 1e6)
        lines = [line for line in lines if line]
        size = os.fstat(written).st_size
        output = os.pread(written, min(size, MOST_OUTPUT), 0)
        head = (OUT_OF_WORK if size > MOST_OUTPUT else ending, status, work, microseconds)
        reply = struct.pack(f">{6 + len(lines)}I", *head, len(lines), len(output), *lines) + output
        while reply:
            reply = reply[os.write(SOCKET, reply):]


main()
