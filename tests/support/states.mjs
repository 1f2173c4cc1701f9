// Every state of the element, each reached from the one before, for accessibility checks.

import { checked, scriptEngine, visible } from "./scripted-engine.mjs";

const CODE = `def median(numbers):
    """The middle value."""
    ordered = sorted(numbers)  # smallest first
    middle = len(ordered) // 2
    return ordered[middle]
`;

const EXERCISE = {
  title: "Find the median",
  instructions:
    "Write `median(numbers)`, which returns the **middle** value of a list.\n\n- With an even count, return the mean of the two middle values.\n- See [the docs](https://docs.python.org/3/).",
  estimatedTimeInMinutes: 10,
  hints: ["Sort the list first with `sorted`.", "Is `len(numbers) % 2` zero?"],
  starterCode: CODE,
  starterFiles: { "helpers.py": "" },
  fixtures: [{ path: "scores.csv", content: "name,score\nAda,9\nLin,7\n" }],
  visibleTests: [{ name: "odd count", code: "pass" }],
};

const phrase = { id: "none", args: {} };
const crash = {
  kind: "runtime",
  message: "IndexError: list index out of range",
  line: 5,
  traceback: [7, 5].map((line) => ({
    file: "student_solution.py",
    line,
    function: line === 5 ? "median" : "<module>",
  })),
  explanation: {
    message: "The list is empty, so `ordered[middle]` has nothing to give.",
    phrase,
    fix: { "student_solution.py": "" },
  },
};
const diff = [
  ["both", "Count: 4"],
  ["expected", "Median: 2.5"],
  ["actual", "Median: 3·"],
].map(([side, text]) => ({ side, text }));
const partly = checked({
  grade: "PARTIALLY_CORRECT",
  score: 0.4,
  code: CODE,
  stdout: "debug\n",
  tests: [
    visible("odd count", "passed"),
    visible("even count", "failed", {
      hint: "Average the **two** middle values.",
      comparison: { call: "median([1, 2, 3, 4])", input: null, expected: "2.5", actual: "3", diff: [] },
    }),
    visible("report", "failed", {
      message: "The output differs on line 2.",
      phrase,
      comparison: { call: null, input: "1 2 3 4", expected: "", actual: "", diff },
    }),
    visible("empty list", "errored", {
      message: crash.message,
      error: crash,
      explanation: { ...crash.explanation, fix: undefined },
    }),
    { hidden: true, weight: 1, status: "failed", hint: "What about negative numbers?" },
    { hidden: true, weight: 1, status: "passed" },
  ],
});
const judged = checked({
  grade: "INCORRECT",
  score: 0,
  tests: [visible("odd count", "timeout"), visible("later", "skipped")],
  feedback: [{ message: "You have the odd case. Now think about **even** counts.", group: null }],
  constraints: [true, false].map((passed) => ({
    passed,
    weight: null,
    rule: phrase,
    message: "Do not use `sorted`.",
    line: 3,
    places: [{ file: "student_solution.py", line: 3 }],
  })),
  learnerTests: {
    items: [
      { name: "An empty list", faulty: false, weight: 1, passed: true, message: null },
      { name: "Forgets to sort", faulty: true, weight: 1, passed: false, message: "Try an unsorted list." },
    ],
    message: null,
    ignored: [{ line: 4, message: "This assert is not true.", phrase }],
  },
  style: {
    strategy: "warn",
    violations: [
      { file: "student_solution.py", line: 4, column: 1, code: "E225", message: "missing whitespace around operator" },
    ],
  },
  points: [{ name: "1.1", earned: false }],
});
const trace = {
  steps: [3, 4, 5].map((line, index) => ({
    file: "student_solution.py",
    line,
    stack: [0, Math.min(index + 1, 2)],
    printed: 6,
    returned: line === 5 ? "3" : null,
  })),
  scopes: [
    { function: "<module>", variables: [] },
    { function: "median", variables: [["numbers", "[4, 1, 3, 2]"]] },
    {
      function: "median",
      variables: [
        ["numbers", "[4, 1, 3, 2]"],
        ["ordered", "[1, 2, 3, 4]"],
      ],
    },
  ],
  output: "debug\n",
  truncated: false,
};
const picture = {
  format: "svg",
  data: '<svg xmlns="http://www.w3.org/2000/svg" width="120" height="80"><path d="M10 70L60 10l50 60z" fill="gold"/></svg>',
};

/** Yields the name of each state while the element is in it. */
export async function* everyState({ page, site, mount }, attributes) {
  const engine = scriptEngine({ page, site });
  const { element } = await mount(EXERCISE, attributes);
  const press = (name) => element.getByRole("button", { name, exact: true }).click();
  const appears = (text) => element.getByText(text).first().waitFor();

  await element.locator(".cm-content").waitFor();
  yield "fresh";
  await press("Check");
  await engine.tell({ type: "loading", what: "python", fraction: 0.4 });
  await appears("Loading Python");
  yield "loading";
  const tests = ["odd count", "even count", null].map((name) => ({
    name,
    hidden: !name,
    weight: 1,
    points: [],
    file: null,
  }));
  await engine.tell(
    { type: "started" },
    { type: "planned", tests },
    { type: "tested", index: 0, test: visible("odd count", "passed") },
  );
  await element.getByText("Passed", { exact: true }).waitFor();
  yield "checking";
  await engine.end(partly);
  await element.getByText("report").click();
  await element.getByText("empty list").click();
  yield "partly correct";
  await element.getByRole("button", { name: "Step through this test" }).first().click();
  await engine.end({ type: "traced", trace, result: { stdout: "", stderr: "", error: null } });
  await press("Next step");
  await appears("Step 2 of 3");
  yield "debugger";
  await press("Check");
  await engine.end(judged);
  await appears("Not correct yet");
  yield "rules";
  await press("Run");
  await engine.tell(
    { type: "output", stream: "stdout", text: "Hello\n" },
    { type: "output", stream: "stderr", text: "careful\n" },
    { type: "output", stream: "prompt", text: "Name? " },
    { type: "inputWanted" },
  );
  await element.getByRole("textbox", { name: "Name?" }).fill("Ada");
  yield "input";
  await page.keyboard.press("Enter");
  await engine.end({ type: "ran", result: { stdout: "", stderr: "", error: crash, pictures: [picture] } });
  await appears("IndexError");
  yield "crash";
  await press("Check");
  await engine.end(
    checked({
      grade: "GRADING_ERROR",
      score: null,
      error: { kind: "infrastructure", message: "Could not load data.csv: HTTP 404", line: null },
    }),
  );
  await press("Hint");
  await press("More tools");
  await press("scores.csv");
  await appears("Ada,9");
  yield "failure, hint and fixture";
  await press("student_solution.py");
  await press("Find");
  await element.locator(".cm-content").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type("pri");
  await element.getByRole("listbox").waitFor();
  yield "search and completion";
  await element.getByRole("button", { name: "Close" }).click();
  await press("More tools");
  await press("Reset");
  await press("Check");
  await engine.end(checked({ code: CODE, tests: [visible("odd count", "passed")] }));
  await appears("Well done");
  yield "correct";
  await element.evaluate((self) => self.setAttribute("locked", "Solve “Greeting” first."));
  await appears("first.");
  yield "locked";
  await element.evaluate((self) => self.setAttribute("src", "missing.json"));
  await appears("missing.json");
  yield "not loaded";
}
