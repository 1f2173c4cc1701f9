import { expect, statuses, test } from "./support/fixtures.mjs";

const requiredCases = [
  { name: "empty", when: "lambda items: items == []", message: "Test an empty list." },
  { name: "several", when: "lambda items: len(items) > 1", message: "Test a longer list." },
];
const exercise = (more = {}) => ({
  timeoutMs: 400,
  visibleTests: [{ functionName: "total", args: [[1, 2]], expectedResult: 3, weight: 2 }],
  constraints: [{ type: "forbidden", target: "builtin", value: "eval" }],
  learnerTests: { functionName: "total", valid: "lambda items: isinstance(items, list)", requiredCases, ...more },
});
const RIGHT = "def total(numbers):\n    return sum(numbers)\n";
const ASSERTS = "assert total([]) == 0\nassert 3 == total([1, 2])\n";
const earned = (result) => result.learnerTests.items.map(({ passed }) => passed);

test("a syntax error or a failure outside the asserts loses both marks", async ({ mount }) => {
  const { check } = await mount(exercise());
  for (const fault of ["def (", "1 / 0", "while True: pass"]) {
    const result = await check(RIGHT + ASSERTS + fault);
    expect([result.score, result.error.line, earned(result)]).toEqual([0, 5, [false, false]]);
    expect(result.learnerTests.message).toContain("could not be assessed");
  }
  expect((await check(RIGHT + ASSERTS)).grade).toBe("CORRECT");
});

test("a disallowed function, even unused, loses correctness and not the marks for cases", async ({ mount }) => {
  const { check } = await mount(exercise());
  for (const use of ["def unused(): eval('1')", "assert eval('1')"]) {
    const result = await check(RIGHT + ASSERTS + use);
    expect([result.score, earned(result)]).toEqual([0.5, [true, true]]);
  }
});

test("an assert that fails or never ends costs nothing and still counts", async ({ mount }) => {
  const { check } = await mount(exercise());
  const forever = "def forever():\n    while True: pass\n";
  expect((await check(`${RIGHT + forever}assert total([]) == 99\nassert forever() == total([1, 2])`)).score).toBe(1);
  expect((await check(`${RIGHT + forever}assert total(forever())\n${ASSERTS}`)).score).toBe(1);
  expect((await check(`def total(numbers):\n    while not numbers: pass\n    return 3\n${ASSERTS}`)).score).toBe(1);
});

test("asserts on a function that is not yet written still count", async ({ mount }) => {
  const { check } = await mount(exercise());
  const result = await check(ASSERTS);
  expect([statuses(result), earned(result)]).toEqual([["errored"], [true, true]]);
  expect((await check(`${RIGHT + ASSERTS}assert later(1) == 2`)).score).toBe(1);
});

test("an assert with invalid arguments or no call is ignored without penalty", async ({ mount }) => {
  const { check } = await mount(exercise());
  const ignored =
    "assert total('ab') == 0\nassert total([], []) == 0\nassert len([]) == 0, total([])\n# assert total([])\n";
  const alone = await check(RIGHT + ignored);
  expect([earned(alone), alone.learnerTests.ignored.map(({ line }) => line)]).toEqual([
    [false, false],
    [3, 4, 5],
  ]);
  expect((await check(RIGHT + ignored + ASSERTS)).score).toBe(1);
});

test("a missing case loses its own marks, with its message", async ({ mount }) => {
  const result = await (await mount(exercise())).check(`${RIGHT}assert total([1, 2]) == 3`);
  expect([result.score, result.learnerTests.items.map(({ message }) => message)]).toEqual([
    0.75,
    ["Test an empty list.", null],
  ]);
});

test("arguments are evaluated where the assert stands", async ({ mount }) => {
  const { check } = await mount(exercise());
  for (const asserts of [
    "data = []\nassert total(data) == 0\ndata += [1, 2]\nassert total(numbers=data) == 3",
    "for data in [], [1, 2]:\n    assert total(data) == sum(data)",
    "assert all(total([0] * n) == 0 for n in range(3))",
    "if __name__ == '__main__':\n    assert total([total([]), 1]) == 1\n    input()",
  ]) {
    expect(earned(await check(RIGHT + asserts)), asserts).toEqual([true, true]);
  }
});

test("a faulty implementation earns its marks when an assert catches it and all accept the right one", async ({
  mount,
}) => {
  const faultyImplementations = [
    "sum(items[1:])",
    "items[0] + sum(items[1:])",
    "sum(items if items != [7] else iter(lambda: 0, 1))",
  ].map((value) => ({
    name: value,
    code: `def total(items): return ${value}`,
  }));
  const { check } = await mount(exercise({ requiredCases: [], publishedSolution: RIGHT, faultyImplementations }));
  expect(earned(await check("assert total([0, 2]) == 2\nassert total('') == 1"))).toEqual([false, false, false]);
  expect(earned(await check(ASSERTS))).toEqual([true, true, false]);
  expect(earned(await check("assert total([7]) == 7"))).toEqual([true, false, true]);
  const guessing = await check(`${ASSERTS}assert total([1]) == 2`);
  expect(earned(guessing)).toEqual([false, false, false]);
  expect(guessing.learnerTests.message).toContain("line 3 rejects a correct function");
});
