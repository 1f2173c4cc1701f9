import unittest

from student_solution import median


class EdgeTest(unittest.TestCase):
    def test_one_number_is_its_own_median(self):
        self.assertEqual(median([-7]), -7)
