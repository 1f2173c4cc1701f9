import { expect, statuses, test } from "./support/fixtures.mjs";

const ADDER = "a = int(input('First? '))\nb = int(input('Second? '))\nprint(a + b, '')";

test("an input/output test ignores prompts and trailing space unless asked not to", async ({ mount }) => {
  const cases = [
    { expectedOutput: "7" },
    { expectedOutput: "First? Second? 7", includePrompts: true },
    { expectedOutput: "7\n", match: "exact" },
    { expectedOutput: "First? Second? 7" },
  ];
  const { check } = await mount({ visibleTests: cases.map((fields) => ({ input: "3\r\n4", ...fields })) });
  const result = await check(ADDER);
  expect(statuses(result)).toEqual(["passed", "passed", "failed", "failed"]);
  expect(result.error).toBeNull();
  expect(result.tests[2].comparison).toMatchObject({
    input: "3\n4",
    diff: [
      { side: "expected", text: "7↵" },
      { side: "actual", text: "7·↵" },
    ],
  });
});

test("a program that reads three lines of two is told so", async ({ mount }) => {
  const { check } = await mount({ visibleTests: [{ input: "3\n4\n", expectedOutput: "7" }] });
  const [outcome] = (await check(`${ADDER}\ninput()`)).tests;
  expect(outcome.message).toBe("This test supplies 2 lines of input, but your program asked for another.");
  expect(outcome.error.line).toBe(4);
  expect((await check(ADDER)).grade).toBe("CORRECT");
});

test("right output counts only if the program then ends well", async ({ mount }) => {
  const { check } = await mount({ timeoutMs: 500, visibleTests: [{ expectedOutput: "7" }] });
  for (const [ending, status] of [
    ["1 / 0", "errored"],
    ["raise SystemExit(1)", "errored"],
    ["while True: pass", "timeout"],
    ["print(' ' * 3_000_000, 8)", "failed"],
    ["raise SystemExit(0)", "passed"],
  ]) {
    expect(statuses(await check(`if __name__ == '__main__':\n  print(7)\n  ${ending}`)), ending).toEqual([status]);
  }
});

test("a crash on import costs the function tests and not the input/output tests", async ({ mount }) => {
  const { check } = await mount({
    visibleTests: [
      { functionName: "f", expectedResult: 1 },
      { input: "3\n4\n", expectedOutput: "7" },
    ],
  });
  expect(statuses(await check(`def f(): return 1\n${ADDER}`))).toEqual(["errored", "passed"]);
});

test("a returned value is judged by its contents and its type", async ({ mount }) => {
  const rows = [
    ["None", "None", "passed"],
    ["print('noise') or 2.0", "2", "passed"],
    ["Counter('aab')", "{'b': 1, 'a': 2}", "passed"],
    ["namedtuple('P', 'x y')(1, {2})", "(1, {2})", "passed"],
    ["[Fraction(1, 2), Decimal(3), bytearray(b'a'), 1j, float('-inf')]", "[0.5, 3, b'a', 1j, float('-inf')]", "passed"],
    ["10 ** 5000", `1${"0".repeat(5000)}`, "passed"],
    ["[[0]] * 2", "[[0], [0]]", "passed"],
    ["list(range(50_000))", `[${[...Array(50_000).keys()]}]`, "passed"],
    ["nested(100)", `${"[".repeat(101)}${"]".repeat(101)}`, "passed"],
    ["10 ** 30 + 1", `1${"0".repeat(30)}`, "failed"],
    ["True", "1", "failed"],
    ["[1, [2]]", "[[1], 2]", "failed"],
    ["Always()", "1", "failed"],
    ["[Always()]", "[1]", "failed"],
    ["Liar(5)", "1", "failed"],
    ["(n for n in [1])", "[1]", "failed"],
    ["cyclic", "[[]]", "failed"],
    ["nested(100_000)", "[]", "failed"],
    ["['x' * 10_000] * 10_000", "[]", "failed"],
    ["'\\ud800'", "'a'", "failed"],
    ["sys.exit(0)", "None", "errored"],
    ["os._exit(0)", "None", "errored"],
  ];
  const cases = rows.map(([code, expectedLiteral]) => ({ id: code, args: [code], expectedLiteral }));
  const { check } = await mount({ visibleTests: [{ functionName: "f", cases }] });
  const result = await check(`
import os, sys
from collections import Counter, namedtuple
from decimal import Decimal
from fractions import Fraction
class Always:
    __class__ = int
    def __eq__(self, other): return True
    def __repr__(self): return "1"
class Liar(int):
    __eq__, __repr__ = Always.__eq__, Always.__repr__
cyclic = []
cyclic.append(cyclic)
def nested(depth):
    global kept
    kept = []
    for _ in range(depth): kept = [kept]
    return kept
def f(code): return eval(code)
`);
  expect(result.tests.map(({ name, status }) => [name, status])).toEqual(
    rows.map(([code, , status]) => [`f[${code}]`, status]),
  );
});

test("arguments arrive as the author wrote them, whatever names the learner has taken", async ({ mount }) => {
  const { check } = await mount({
    visibleTests: [
      { functionName: "show", args: [null, { a: [true, 1.5] }, "'\"\\\n é"], expectedResult: "NoneType dict str 6" },
      { functionName: "show", argsLiteral: "(1,), float('inf'), last=set()", expectedResult: "tuple float set 0" },
    ],
  });
  const code =
    "set = float = None\ndef show(a, b, last): return ' '.join([*(type(x).__name__ for x in (a, b, last)), str(len(last))])";
  expect(statuses(await check(code))).toEqual(["passed", "passed"]);
});

test("a builtin does not stand in for a function that was never written", async ({ mount }) => {
  const { check } = await mount({ visibleTests: [{ functionName: "abs", args: [-1], expectedResult: 1 }] });
  expect(statuses(await check(""))).toEqual(["errored"]);
  expect(statuses(await check("def abs(n): return -n"))).toEqual(["passed"]);
});

test("each row of a table is a test with its own name, weight and fate", async ({ mount }) => {
  const cases = [{ variables: { n: 1 } }, { id: "loops", variables: { n: 0 }, weight: 2 }, { variables: { n: 3 } }];
  const { check } = await mount({ timeoutMs: 300, visibleTests: [{ name: "same", code: "assert f(n) == n", cases }] });
  const result = await check("def f(x):\n  while not x: pass\n  return x");
  expect(result.tests.map(({ name, status }) => `${name} ${status}`)).toEqual([
    "same[1] passed",
    "same[loops] timeout",
    "same[3] passed",
  ]);
  expect(result.score).toBe(0.5);
});

test("hidden tests of every kind leak nothing into the result, the DOM or the console", async ({ mount, page }) => {
  const logged = [];
  page.on("console", (message) => logged.push(message.text()));
  page.on("pageerror", (error) => logged.push(error.message));
  const unittest =
    "import unittest, student_solution as s\nclass SECRET(unittest.TestCase):\n  def test_SECRET(self): self.assertEqual(s.f('SECRET'), 'SECRET!')";
  const pytest =
    "import pytest, student_solution as s\n@pytest.mark.parametrize('x', ['SECRET'])\ndef test_SECRET(x): assert s.f(x) == 'SECRET!'";
  const hiddenTests = [
    { code: "assert f('SECRET') == 'SECRET!', 'SECRET'" },
    { input: "SECRET", expectedOutput: "SECRET!" },
    { functionName: "f", args: ["SECRET"], expectedResult: "SECRET!" },
    { functionName: "f", cases: [{ id: "SECRET", argsLiteral: "'SECRET'", expectedLiteral: "'SECRET!'" }] },
    { code: "f(x) + 1", cases: [{ id: "SECRET", variables: { x: "SECRET" } }] },
    { file: "test_SECRET_a.py", source: unittest },
    { file: "test_SECRET_b.py", source: pytest },
  ].map((fields, index) => ({ name: `SECRET ${index}`, hint: "SECRET", ...fields }));
  const { check, element } = await mount({
    timeoutMs: 300,
    visibleTests: [{ code: "print(open('seen').read())" }],
    hiddenTests,
    feedback: [{ when: ["SECRET 0::failed"], message: "Look again." }],
  });
  for (const ending of ["return x", "raise ValueError(x)", "sys.exit(x)", "while True: pass"]) {
    const result = await check(
      `import sys\ndef f(x):\n  print(x); print(x, file=sys.stderr); open('seen', 'w').write(x)\n  ${ending}\nif __name__ == '__main__': f(input())`,
    );
    expect(result.tests.filter(({ hidden }) => hidden).map((outcome) => Object.keys(outcome).sort().join())).toEqual(
      Array(7).fill("hidden,status,weight"),
    );
    expect(result).toMatchObject({ score: 0, feedback: [{ message: "Look again." }] });
    await expect(element.getByText("Look again.").first()).toBeVisible();
    const dom = await element.evaluate((self) => document.documentElement.outerHTML + self.shadowRoot.innerHTML);
    expect([JSON.stringify(result), dom, ...logged].join()).not.toContain("SECRET");
  }
});
