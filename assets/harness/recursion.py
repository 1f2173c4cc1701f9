"""Lets memoised recursion go as deep as it does in CPython.

`functools.cache` is written in C, so each level takes room on the browser's stack, which is full
after about 700. Its Python twin takes none but is slower, so a job gets it only after an overflow.
"""

import functools
import sys
from importlib.util import module_from_spec

_get_limit, _set_limit = sys.getrecursionlimit, sys.setrecursionlimit


def flatten() -> None:
    if sys.setrecursionlimit is not _set_limit:
        return
    assert functools.__spec__ and functools.__spec__.loader
    twin = module_from_spec(functools.__spec__)
    accelerator = sys.modules["_functools"]
    sys.modules["_functools"] = None  # type: ignore[assignment]
    functools.__spec__.loader.exec_module(twin)
    sys.modules["_functools"] = accelerator
    vars(functools)["_lru_cache_wrapper"] = twin._lru_cache_wrapper
    # The twin's wrapper is a frame of its own at each level.
    vars(sys).update(setrecursionlimit=lambda limit: _set_limit(2 * limit), getrecursionlimit=lambda: _get_limit() // 2)
    _set_limit(2 * _get_limit())
