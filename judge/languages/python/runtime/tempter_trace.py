"""The tracing runtime for Python, which starts the program itself.

judge/explain/trace/protocol.h has the file's layout.
"""
import builtins
import mmap
import os
import sys
import types

with open("tempter-trace", "r+b") as file:
    WORDS = memoryview(mmap.mmap(file.fileno(), 0)).cast("q")
SIZE, _, STOP_WHEN_FULL, COUNTERS_AT, _, FORCED_AT = WORDS[:6]
ENTER, LEAVE, STATEMENT, CHANGE, VALUE = range(5)
# Each call that is under way, with the node of its function.
calls = []
last_seen = {}


def report(kind, node, value=0):
    at = WORDS[1]
    if at < SIZE:
        WORDS[at] = 5 * node + kind
        WORDS[at + 1] = value
    WORDS[1] = at + 2
    if at >= SIZE and STOP_WHEN_FULL:
        os._exit(0)


def return_to(frame):
    """Nothing can be put after a `return`, so the end of a call is noticed at the next event."""
    under_way = set()
    while frame:
        under_way.add(frame)
        frame = frame.f_back
    while calls and calls[-1][0] not in under_way:
        report(LEAVE, calls.pop()[1])


def as_number(value):
    if isinstance(value, int):
        return value if -2**63 <= value < 2**63 else None
    return ord(value) if isinstance(value, str) and len(value) == 1 else None


def part_of(value, selector):
    """Runs none of the program's code, and adds no key to a defaultdict."""
    if isinstance(selector, int):
        is_short = type(value) in (tuple, list) and selector < len(value) <= 3
        return value[selector] if is_short else None
    return getattr(value, "__dict__", {}).get(selector)


def statement(node, function, slots):
    if WORDS[1] > SIZE:
        return True
    frame = sys._getframe(1)
    if not calls or calls[-1][0] is not frame:
        return_to(frame)
        if function and (not calls or calls[-1][0] is not frame):
            calls.append((frame, function))
            report(ENTER, function)
    own, shared = frame.f_locals, frame.f_globals
    for slot, name, is_global, selector in slots:
        value = (shared if is_global else own).get(name)
        number = as_number(value if selector is None else part_of(value, selector))
        if number is not None and last_seen.get(slot) != number:
            last_seen[slot] = number
            report(CHANGE, slot, number)
    report(STATEMENT, node)
    return True


def value(node, given, is_condition=False):
    count = WORDS[COUNTERS_AT + node]
    if not count and WORDS[1] > SIZE:
        return given
    if calls and calls[-1][0] is not sys._getframe(1):
        return_to(sys._getframe(1))
    number = as_number(given)
    if number is None and is_condition:
        number = bool(given)
    if number is None:
        return given
    if count:
        WORDS[COUNTERS_AT + node] = count + 1
        at = FORCED_AT
        while WORDS[at]:
            if WORDS[at] == node and WORDS[at + 1] in (-1, count - 1):
                number = WORDS[at + 2]
                given = chr(number) if isinstance(given, str) else number
            at += 3
    report(VALUE, node, number)
    return given


builtins._tempter_statement = statement
builtins._tempter_value = value
path = os.path.join(os.path.dirname(__file__), "main.py")
with open(path, "rb") as file:
    code = compile(file.read(), path, "exec")
runtime = sys.modules["__main__"]
sys.modules["__main__"] = program = types.ModuleType("__main__")
program.__file__ = path
exec(code, program.__dict__)
