from textwrap import dedent

import pytest

RECORD = """
from harness.tracing import Recorder

class Full(BaseException): pass
def on_full(): raise Full

recorder = Recorder({"/home/learner/main.py": "main.py"}, on_full)
ended = None
recorder.start()
try:
    exec(compile(SOURCE, "/home/learner/main.py", "exec"), {"__name__": "__main__", "__print": recorder.printed})
except BaseException as error:
    ended = type(error).__name__
trace = recorder.stop() | {"ended": ended}
"""


@pytest.fixture
def record(evaluate):
    return lambda source: evaluate(f"SOURCE = {dedent(source).strip()!r}\n{RECORD}", "trace")


def stack(trace, step):
    scopes = [trace["scopes"][index] for index in trace["steps"][step]["stack"]]
    return [(scope["function"], dict(scope["variables"])) for scope in scopes]


def test_steps_show_lines_calls_returns_and_output_so_far(record):
    trace = record("""
        def grow(items):
            items.append(1)
            return len(items)
        import textwrap; __print(textwrap.dedent("é"))
        mine = []
        grow(mine)
    """)
    steps = [(step["line"], step["printed"], step["returned"]) for step in trace["steps"]]
    assert steps[:3] == [(1, 0, None), (4, 0, None), (5, 2, None)]
    assert steps[3:] == [(6, 2, None), (2, 2, None), (3, 2, None), (3, 2, "1"), (6, 2, "None")]
    assert stack(trace, 5) == [("<module>", {"mine": "[1]"}), ("grow", {"items": "[1]"})]
    assert (trace["output"], trace["truncated"]) == ("é", False)


def test_a_function_that_raises_does_not_seem_to_return(record):
    trace = record("def f():\n    1 / 0\nf()")
    assert (trace["steps"][-1]["line"], trace["steps"][-1]["returned"]) == (2, None)
    assert trace["ended"] == "ZeroDivisionError"


def test_an_endless_loop_ends_with_its_trace(record):
    trace = record("n = 0\nwhile True:\n    n = 1 - n")
    assert (len(trace["steps"]), trace["truncated"], trace["ended"]) == (10_000, True, "Full")
    assert len(trace["scopes"]) == 3


def test_endless_recursion_keeps_the_top_level_and_the_innermost_calls(record):
    trace = record("def f(n):\n    f(n + 1)\nf(0)")
    assert (trace["ended"], trace["truncated"]) == ("RecursionError", True)
    assert stack(trace, 101) == [("<module>", {})] + [("f", {"n": str(n)}) for n in range(91, 100)]


def test_many_large_values_end_the_recording_early(record):
    trace = record("""
        for n in range(50): globals()[f"v{n}"] = "x" * 10**6
        while True: n += 1
    """)
    assert trace["truncated"]
    assert len(str(trace)) < 3_000_000


def test_the_learners_own_methods_are_never_called(record):
    trace = record("""
        def spin(*_):
            while True: pass
        class Point:
            __repr__ = __getattribute__ = __len__ = spin
            def __init__(self): self.x = 1
        class Slotted:
            __slots__ = "a", "unset"
            def __init__(self): self.a = [Point()]
        class Items(list):
            __repr__ = __iter__ = spin
        value = Slotted(), Items([1])
    """)
    assert stack(trace, -1)[0][1] == {"value": "(Slotted(a=[Point(x=1)]), Items([1]))"}


def test_ordinary_values_look_as_python_prints_them(evaluate):
    program = """
        from collections import Counter, deque
        from datetime import date
        from fractions import Fraction
        from harness.previews import preview
        import numpy
        values = [1, -2.5, True, None, "a'\\n", b"a", (), (1,), {1}, set(), frozenset({1})]
        values += [{"a": [1, (2, {})]}, Counter("a"), deque([1]), date(2020, 1, 2), Fraction(1, 3)]
        values += [KeyError("a"), numpy.arange(3), len, range(3)]
    """
    previews, reprs = evaluate(program, "[list(map(preview, values)), list(map(repr, values))]")
    assert previews == reprs


def test_huge_and_circular_values_are_cut_short(evaluate):
    program = """
        from harness.previews import preview
        circle = []
        circle += [circle] * 1000
        values = [circle, list(range(10**6)), "x" * 10**7, 1 << 10**7, dict.fromkeys(range(10**5))]
    """
    previews = evaluate(program, "list(map(preview, values))")
    assert [text[:6] for text in previews] == ["[[[[…,", "[0, 1,", "'xxxxx", "<huge ", "{0: No"]
    assert max(map(len, previews)) == 201
