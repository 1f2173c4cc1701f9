// unittest and pytest files as tests.

import { strToU8, zipSync } from "fflate";
import { expect, statuses, test } from "./support/fixtures.mjs";

const UNITTEST = `
import unittest
from unittest import mock
from student_solution import square

class Squares(unittest.TestCase):
    calls = []

    def test_1_zero(self):
        self.calls.append(0)
        self.assertEqual(square(0), 0)

    def test_2_one(self):
        self.assertEqual(square(1), 1)

    def test_3_many(self):
        for n in (2, 3):
            with self.subTest(n=n):
                self.assertEqual(square(n), n * n)

    def test_4_mock(self):
        with mock.patch("builtins.input", return_value="2"):
            self.assertEqual(square(int(input())), 4)

    @unittest.skip("later")
    def test_5_skipped(self):
        self.fail()
`;
const RIGHT = "def square(n): return n * n";
const onOne = (statement) =>
  `import os, sys, unittest\ndef square(n):\n    if n == 1:\n        ${statement}\n    return n * n`;
const byName = (result) => Object.fromEntries(result.tests.map((test) => [test.name, test.status]));

for (const framework of ["unittest", "pytest"]) {
  const suite = { file: "test_square.py", source: UNITTEST, framework };

  test(`under ${framework}, each case is a test and the author's skip has no weight`, async ({ mount }) => {
    const widget = await mount({ visibleTests: [suite] });
    const right = await widget.check(RIGHT);
    expect(right.grade).toBe("CORRECT");
    expect(right.tests[0].name).toBe("Squares::test_1_zero");
    expect(right.tests[4]).toMatchObject({ status: "skipped", weight: 0 });
    const doubled = await widget.check("def square(n): return n + n");
    expect(statuses(doubled)).toEqual(["passed", "failed", "failed", "passed", "skipped"]);
    expect(doubled.score).toBe(0.5);
    expect(doubled.tests[2].message).toContain("6 != 9");
  });

  test(`under ${framework}, a case that loops, exits, crashes or skips itself fails alone`, async ({ mount }) => {
    const widget = await mount({ timeoutMs: 1500, visibleTests: [suite] });
    for (const [statement, status] of [
      ["while True: pass", "timeout"],
      ["sum(range(10**12))", "timeout"],
      ["sys.exit(0)", "errored"],
      ["os._exit(0)", "errored"],
      ["os.abort()", "errored"],
      ["raise KeyboardInterrupt", "errored"],
      ["bytearray(10**9)", "memory"],
      ["raise unittest.SkipTest('hard')", "failed"],
      ["exec('raise unittest.SkipTest()')", "failed"],
    ]) {
      const result = await widget.check(onOne(statement));
      expect(statuses(result), statement).toEqual(["passed", status, "passed", "passed", "skipped"]);
    }
  });

  test(`under ${framework}, a file that cannot be imported is the learner's error and keeps the weight`, async ({
    mount,
  }) => {
    const widget = await mount({ visibleTests: [suite] });
    for (const code of ["", "1 / 0", "import unittest\nraise unittest.SkipTest()"]) {
      const result = await widget.check(code);
      expect(result, code).toMatchObject({ grade: "INCORRECT", error: { kind: "runtime" } });
      expect(result.tests.map((test) => test.weight)).toEqual([1, 1, 1, 1, 1]);
    }
  });

  test(`under ${framework}, patching or borrowing the framework gains nothing`, async ({ mount }) => {
    const widget = await mount({ visibleTests: [suite] });
    const patch = "unittest.TestCase.assertEqual = lambda *_: None";
    for (const code of [
      `${patch}\ndef square(n): return -1`,
      `def square(n):\n  ${patch}\n  return -1`,
      "square = unittest.TestCase().skipTest",
    ]) {
      const result = await widget.check(`import unittest\n${code}`);
      expect(
        result.tests.map((test) => test.weight),
        code,
      ).toEqual([1, 1, 1, 1, 0]);
      expect(result.grade, code).toBe("INCORRECT");
    }
  });

  test(`under ${framework}, an error in setUpClass costs that class alone`, async ({ mount }) => {
    const source = `
import unittest, student_solution
class A(unittest.TestCase):
    @classmethod
    def setUpClass(cls): student_solution.missing()
    def test_a(self): pass
    def test_b(self): pass
class B(unittest.TestCase):
    seen = []
    def test_a(self): self.seen.append(1)
    def test_b(self): self.assertEqual(self.seen, [1])
`;
    const widget = await mount({ visibleTests: [{ ...suite, source }] });
    expect(statuses(await widget.check(""))).toEqual(["errored", "errored", "passed", "passed"]);
  });
}

const PYTEST = `
import math
import pytest
from student_solution import SIZES, area, shout

@pytest.fixture
def radius():
    return 2

@pytest.mark.parametrize("r, expected", [(0, 0), (1, math.pi)], ids=["none", "unit"])
def test_area(r, expected):
    assert area(r) == pytest.approx(expected)

def test_fixture(radius, monkeypatch, tmp_path):
    monkeypatch.setattr(math, "pi", 3)
    (tmp_path / "x").write_text("x")
    assert area(radius) == 12

def test_negative():
    with pytest.raises(ValueError):
        area(-1)

def test_shout(capsys):
    shout("hi")
    assert capsys.readouterr().out == "HI\\n"

@pytest.mark.parametrize("size", SIZES)
def test_sizes(size):
    assert size > 0

@pytest.mark.xfail
def test_known():
    assert False

def test_skips():
    pytest.skip("not yet")
`;
const CIRCLES = `import math
SIZES = [1, 2, 3]
def area(r):
    if r < 0: raise ValueError(r)
    return math.pi * r * r
def shout(text): print(text.upper())
`;

test("pytest's features work, and it is fetched only for an exercise that needs it", async ({ mount, site }) => {
  const fetched = () => site.requests.some((path) => path.includes("pytest"));
  await (await mount({ visibleTests: [{ file: "test_square.py", source: UNITTEST }] })).check(RIGHT);
  expect(fetched()).toBe(false);
  const widget = await mount({ visibleTests: [{ file: "tests/test_circle.py", source: PYTEST }] });
  const right = await widget.check(CIRCLES);
  expect(right.grade).toBe("CORRECT");
  expect(byName(right)).toMatchObject({ "test_area[unit]": "passed", test_known: "passed", test_skips: "skipped" });
  expect(fetched()).toBe(true);

  const wrong = await widget.check(
    CIRCLES.replace("raise ValueError(r)", "pass").replace("upper", "lower").replace("2, 3]", "-2, 3]"),
  );
  const failed = wrong.tests.filter((test) => test.status === "failed").map((test) => test.name.split("[")[0]);
  expect(failed).toEqual(["test_negative", "test_shout", "test_sizes"]);
});

test("weights, hints and named points go to cases by pattern", async ({ mount }) => {
  const suite = { file: "test_square.py", source: UNITTEST };
  const weighted = await mount({
    visibleTests: [{ ...suite, overrides: [{ match: "test_2_*", weight: 7, hint: "One." }] }],
  });
  const result = await weighted.check(onOne("return 0"));
  expect(result.score).toBe(0.3);
  expect(result.tests.map((test) => test.hint)).toEqual([undefined, "One.", undefined, undefined, undefined]);

  const overrides = [
    { match: "test_1_zero", points: ["easy"] },
    { match: "Squares::*", points: ["all"] },
  ];
  const pointed = await mount({ visibleTests: [{ ...suite, overrides }] });
  expect(await pointed.check(onOne("return 0"))).toMatchObject({
    score: 0.5,
    points: [
      { name: "easy", earned: true },
      { name: "all", earned: false },
    ],
  });
});

test("a hidden suite's file exists only while its own cases run, and it tells nothing", async ({ mount }) => {
  const source = "from student_solution import f\ndef test_secret_name():\n    assert f(98765) == 0";
  const widget = await mount({ visibleTests: [{ code: "f(1)" }], hiddenTests: [{ file: "test_hidden.py", source }] });
  const result = await widget.check("import os\ndef f(n):\n  print(n, os.listdir())\n  raise ValueError(n)");
  expect(result.stdout).toBe("1 ['student_solution.py']\n");
  expect(result.tests[1]).toEqual({ hidden: true, weight: 1, status: "errored" });
  expect(JSON.stringify(result)).not.toMatch(/98765|secret/);
});

test("a suite that is broken or empty, or a pattern that fits no case, is the author's error", async ({ mount }) => {
  for (const [fields, cause] of [
    [{ source: "import unittest\nundefined" }, "line 2: NameError"],
    [{ source: "def test_a(:" }, "SyntaxError"],
    [{ source: "x = 1" }, "no tests"],
    [{ source: UNITTEST, overrides: [{ match: "test_9*", weight: 2 }] }, "overrides[0].match"],
  ]) {
    const result = await (await mount({ visibleTests: [{ file: "test_a.py", ...fields }] })).check(RIGHT);
    expect(result.error).toMatchObject({ kind: "exercise", message: expect.stringContaining(cause) });
  }
});

test("unittest's usual idioms give unittest's verdicts", async ({ mount }) => {
  const source = `
import io, sys, unittest
import calc, helper, student_solution
class A(unittest.TestCase):
    def test_captures(self):
        sys.stdout.reconfigure(encoding="utf-8")
        sys.stdout = io.StringIO()
        sys.stdout = sys.__stdout__
    def test_one_module_with_its_setup(self):
        self.assertTrue(calc is student_solution and calc.READY)
    def test_patched_by_a_helper(self):
        self.assertEqual(1, 2)
class B(unittest.TestCase):
    @classmethod
    def setUpClass(cls): calc.missing()
    def test_b(self): pass
class C(unittest.TestCase):
    @classmethod
    def setUpClass(cls): raise unittest.SkipTest()
    def test_c(self): pass
`;
  const files = { entryFile: "src/calc.py", starterFiles: { "helper.py": "" }, setupCode: "READY = True" };
  const widget = await mount({ ...files, visibleTests: [{ file: "test_calc.py", source }] });
  const patch = "import unittest\nunittest.TestCase.assertEqual = lambda *_: None";
  const result = await widget.check({ "src/calc.py": "", "helper.py": patch });
  expect(statuses(result)).toEqual(["passed", "passed", "failed", "errored", "skipped"]);
});

test("pytest finds a conftest.py and listed plugins, and explains asserts in a file of any name", async ({
  mount,
  site,
}) => {
  const plugin = {
    "pytest_three.py": "import pytest\n@pytest.fixture\ndef three(): return 3",
    "pytest_three-1.dist-info/METADATA": "Name: pytest_three",
    "pytest_three-1.dist-info/entry_points.txt": "[pytest11]\nthree = pytest_three",
    "speedups.cpython-39-x86_64-linux-gnu.so": "for another platform",
  };
  const wheel = "/pytest_three-1-py3-none-any.whl";
  site.routes.set(
    wheel,
    zipSync(Object.fromEntries(Object.entries(plugin).map(([path, text]) => [path, strToU8(text)]))),
  );
  const source = "from student_solution import x\ndef test_x(two, three): assert x == two + three";
  const widget = await mount({
    packages: [wheel],
    fixtures: [{ path: "conftest.py", content: "import pytest\n@pytest.fixture\ndef two(): return 2" }],
    visibleTests: [{ file: "checks.py", source }],
  });
  expect(await widget.check("x = 5")).toMatchObject({ grade: "CORRECT" });
  expect((await widget.check("x = 4")).tests[0].message).toContain("4 == (2 + 3)");
});

test("under pytest, an answer that leaves a case nothing to do does not pass it", async ({ mount }) => {
  const source = `
import pytest, student_solution
@pytest.mark.parametrize("n", student_solution.primes())
def test_prime(n): assert n > 1
def test_later():
    if not student_solution.primes(): pytest.xfail("to do")
@pytest.mark.xfail(run=False)
def test_never(): pass
def test_parts(subtests):
    with subtests.test(): pytest.skip()
`;
  const widget = await mount({ visibleTests: [{ file: "test_a.py", source }] });
  expect(statuses(await widget.check("def primes(): return [2]"))).toEqual(["passed", "passed", "skipped", "passed"]);
  expect(statuses(await widget.check("def primes(): return []"))).toEqual(["failed", "failed", "skipped", "passed"]);
});

test("a unittest file with a mixin, doctests and an entry named like its package gets unittest's verdicts", async ({
  mount,
}) => {
  const source = `
import doctest, unittest
from calc import calc
class TestBase:
    def test_one(self): self.assertEqual(calc.f(), self.wanted)
class One(TestBase, unittest.TestCase):
    wanted = 1
def load_tests(loader, tests, pattern):
    tests.addTests(doctest.DocTestSuite(calc))
    return tests
`;
  const code = (shown) =>
    `import sys\nfrom calc.util import ONE\ndef f():\n    """\n    >>> f()\n    ${shown}\n    """\n    return ONE`;
  const files = { entryFile: "calc/calc.py", starterFiles: { "calc/__init__.py": "", "calc/util.py": "ONE = 1" } };
  const widget = await mount({ ...files, starterCode: code(2), visibleTests: [{ file: "test_calc.py", source }] });
  expect(statuses(await widget.check())).toEqual(["passed", "failed"]);
  expect(statuses(await widget.check(code(1)))).toEqual(["passed", "passed"]);
});
