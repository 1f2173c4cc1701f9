def median(numbers: list[float]) -> float:
    return 0
