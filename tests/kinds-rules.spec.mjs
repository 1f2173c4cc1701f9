import { expect, statuses, test } from "./support/fixtures.mjs";

const visibleTests = [{ name: "one", functionName: "f", expectedResult: 1 }];
const TIDY = "def f():\n    return 1\n";
const LOOPING = "def f():\n    while True:\n        return 1\n";

test("a broken constraint forfeits the marks of tests that still run", async ({ mount }) => {
  const { check } = await mount({
    visibleTests,
    constraints: [{ type: "forbidden", target: "while", value: true, message: "No loops." }],
  });
  const result = await check(LOOPING);
  expect(result).toMatchObject({
    grade: "INCORRECT",
    score: 0,
    constraints: [{ passed: false, line: 2, message: "No loops." }],
  });
  expect(statuses(result)).toEqual(["passed"]);
  expect((await check(`# while\n${TIDY}`)).grade).toBe("CORRECT");
});

test("a broken constraint forfeits named points too", async ({ mount }) => {
  const { check } = await mount({
    visibleTests: [{ ...visibleTests[0], points: ["1.1"] }],
    constraints: [{ type: "max", target: "loop", value: 0 }],
  });
  expect(await check(LOOPING)).toMatchObject({ score: 0, points: [{ name: "1.1", earned: false }] });
});

test("a weighted constraint counts like a test, and earns nothing after a syntax error", async ({ mount }) => {
  const { check } = await mount({ visibleTests, constraints: [{ type: "forbidden", target: "while", weight: 3 }] });
  expect((await check(LOOPING)).score).toBe(0.25);
  expect(await check("return 1")).toMatchObject({ score: 0, error: { kind: "syntax" } });
  expect((await check(TIDY)).score).toBe(1);
});

test("code too deep for the constraints' parser is the learner's fault and breaks nothing", async ({ mount }) => {
  const { check } = await mount({ visibleTests, constraints: [{ type: "forbidden", target: "recursion" }] });
  expect((await check(`${TIDY}x = 1${"+1".repeat(590)}\ny = ${"[".repeat(190)}${"]".repeat(190)}`)).grade).toBe(
    "CORRECT",
  );
  expect((await check(`${TIDY}x = 1${"+1".repeat(700)}`)).grade).toBe("INCORRECT");
  expect((await check(TIDY)).grade).toBe("CORRECT");
});

test("a style fault costs all marks, none, or is not looked for, by strategy", async ({ mount }) => {
  const untidy = "def f():\r\n    x=1\r\n    return x  # a long comment \r\n";
  const outcome = async (style) => {
    const result = await (await mount({ visibleTests, style })).check(untidy);
    return [result.score, result.style?.violations.map(({ line, column, code }) => `${line}:${column} ${code}`)];
  };
  expect(await outcome({ strategy: "fail" })).toEqual([0, ["2:6 E225", "3:31 W291"]]);
  expect(await outcome({ strategy: "fail", ignore: ["E2", "W291"] })).toEqual([1, []]);
  expect(await outcome({ strategy: "warn", ignore: ["W"], maxLineLength: 20 })).toEqual([1, ["2:6 E225", "3:21 E501"]]);
  expect(await outcome({ strategy: "off" })).toEqual([1, undefined]);
});

test("feedback follows the outcomes of inline tests and of a suite's cases", async ({ mount }) => {
  const source =
    "import pytest, student_solution as s\n@pytest.mark.parametrize('n', [1, 2])\ndef test_is(n): assert s.f() == n";
  const { check } = await mount({
    visibleTests: [...visibleTests, { file: "test_f.py", source }],
    feedback: [
      { when: ["one::passed", "test_f::test_is[?]::failed"], message: "some" },
      { when: ["test_is[*]::failed"], message: "all" },
      { default: true, message: "other" },
    ],
  });
  const said = async (value) => (await check(`def f(): return ${value}`)).feedback.map(({ message }) => message);
  expect([await said(1), await said(2), await said(3)]).toEqual([["some"], ["other"], ["all"]]);
});

test("an author's mistake in a rule is a grading error that gives its path", async ({ mount }) => {
  const faulty = {
    functionName: "f",
    publishedSolution: TIDY,
    faultyImplementations: [{ name: "n", code: "def g(): pass" }],
  };
  for (const [fields, message] of [
    [
      { feedback: [{ when: ["onr::failed"], message: "m" }] },
      "feedback[0].when[0]: no test is named `onr`; did you mean `one`?",
    ],
    [
      { hiddenTests: [{ functionName: "f", expectedLiteral: "2**9" }] },
      "hiddenTests[0].expectedLiteral: not a literal",
    ],
    [{ learnerTests: faulty }, "learnerTests.faultyImplementations[0].code: NameError"],
  ]) {
    const result = await (await mount({ visibleTests, ...fields })).check(TIDY);
    expect(result).toMatchObject({
      grade: "GRADING_ERROR",
      error: { kind: "exercise", message: expect.stringContaining(message) },
    });
  }
});
