import pytest
from student_solution import double


@pytest.mark.parametrize("n", range(25))
def test_double(n):
    assert double(n) == n + n
