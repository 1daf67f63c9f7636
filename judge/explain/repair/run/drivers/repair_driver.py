"""Compiles and runs one patched source after another. driver.h has the protocol.

The settings are the source, work is lines run, and a place is a line.
"""
import os
import signal
import struct
import sys
import threading
import warnings

SOCKET = 4
FINISHED, CRASHED, OUT_OF_WORK = range(3)
NAME = "<candidate>"
MOST_OUTPUT = 1 << 20


class OutOfWork(BaseException):
    pass


def receive(size):
    data = b""
    while len(data) < size:
        more = os.read(SOCKET, size - len(data))
        if not more:
            os._exit(0)
        data += more
    return data


def redirect(file, descriptor, content):
    """Real descriptors, as a program may well read open(0)."""
    os.ftruncate(file, 0)
    os.pwrite(file, content, 0)
    os.lseek(file, 0, os.SEEK_SET)
    os.dup2(file, descriptor)


def run(code, limit):
    work = 0
    lines = set()
    failures = []

    def on_line(frame, event, argument):
        nonlocal work
        work += 1
        if work > limit:
            raise OutOfWork
        lines.add(frame.f_lineno)
        return on_line

    def on_call(frame, event, argument):
        return on_line if frame.f_code.co_filename == NAME else None

    def on_failure(error):
        if not isinstance(error, SystemExit) or error.code not in (None, 0):
            failures.append(True)

    sys.stdin = open(0, closefd=False)
    output = sys.stdout = open(1, "w", closefd=False)
    threading.excepthook = lambda thrown: on_failure(thrown.exc_value)
    threading.settrace(on_call)
    # Ends this process if the program swallows OutOfWork, or spins inside a library.
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.5 + limit * 2e-6)
    variables = {"__name__": "__main__"}
    sys.settrace(on_call)
    try:
        exec(code, variables)
    except BaseException as error:
        on_failure(error)
    sys.settrace(None)
    for thread in threading.enumerate():
        if thread is not threading.current_thread():
            thread.join()
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    sys.setrecursionlimit(1000)
    for stream in (sys.stdout, output):
        try:
            stream.flush()
        except (OSError, ValueError):
            pass  # the program closed it
    variables.clear()
    return OUT_OF_WORK if work > limit else CRASHED if failures else FINISHED, work, lines


def main():
    warnings.simplefilter("ignore")
    sys.stderr = open(os.devnull, "w")
    given, written = (os.open(name, os.O_RDWR | os.O_CREAT) for name in (".given", ".written"))
    compiled, code = None, None
    os.write(SOCKET, b"!")
    while True:
        limit, source_size, input_size = struct.unpack(">III", receive(12))
        source = receive(source_size)
        redirect(given, 0, receive(input_size))
        redirect(written, 1, b"")
        if source != compiled:
            compiled = source
            try:
                code = compile(source, NAME, "exec")
            except (SyntaxError, ValueError):
                code = None
        ending, work, lines = run(code, limit) if code else (CRASHED, 0, ())
        lines = [line for line in lines if line]
        output = os.pread(written, min(os.fstat(written).st_size, MOST_OUTPUT), 0)
        reply = struct.pack(f">{4 + len(lines)}I", ending, work, len(lines), len(output), *lines)
        reply += output
        while reply:
            reply = reply[os.write(SOCKET, reply):]


main()
