"""Values as text of a bounded length."""


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[:limit]}…"


def safe_repr(value: object, limit: int = 2000) -> str:
    try:
        return shorten(repr(value), limit)
    except Exception:  # The learner's `__repr__`, or an integer too long to print.
        return f"<{type(value).__name__} object>"
