// Runs in the page, with no driver: goes through the main flow and posts what it saw to the server.

const DOUBLE = {
  timeoutMs: 60_000,
  memoryLimitMb: 32,
  visibleTests: [1, 2, 3].map((n) => ({ name: `double(${n})`, code: `assert double(${n}) == ${2 * n}` })),
};
const HURRIED = { ...DOUBLE, timeoutMs: 1500 };
const RIGHT = "def double(n):\n    return n * 2\n";
const rightExceptForTwo = (statement) => `def double(n):\n    if n == 2:\n        ${statement}\n    return n * 2\n`;

const ASKING = `import random, time
secret, start = random.random(), time.time()
print("secret", secret, start)
def ask():
    return input("name? ")
print("hello", ask())
print(sum([int(input("number? ")) for _ in range(2)]))
while (word := input("word? ")) != "end":
    print(word.upper())
print("secret", secret, start)
`;

const PYTEST = `import pytest
from student_solution import double

@pytest.mark.parametrize("n", [2, 3])
def test_double(n):
    assert double(n) == 2 * n
`;

function add(exercise) {
  const element = document.createElement("python-exercise");
  // Drawing progress without a graphics card takes longer than the grading.
  element.hidden = true;
  element.withoutDrafts = true;
  element.exercise = { id: "main-flow", ...exercise };
  return document.body.appendChild(element);
}

async function check(exercise, ...attempts) {
  const element = add(exercise);
  const results = [];
  for (const code of attempts) {
    element.value = code;
    const { grade, tests, error } = await element.check();
    results.push(grade === "GRADING_ERROR" ? error.message : tests.map((test) => test.status).join(" "));
  }
  return results;
}

const pause = () => new Promise((resolve) => setTimeout(resolve, 20));

async function runAnswering(code, answers) {
  const element = add({});
  element.hidden = false;
  element.value = code;
  let result;
  element.run().then((ran) => {
    result = ran;
  });
  const shown = [];
  while (!result) {
    const field = element.shadowRoot.querySelector("[part~=console] input");
    if (field) {
      shown.push(field.closest("[part~=console]").textContent.trim());
      field.value = answers.shift();
      field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
    }
    await pause();
  }
  return { shown, stdout: result.stdout, error: result.error };
}

const STEPS = {
  grades: () => check(DOUBLE, RIGHT, "def double(n):\n    return n + 2\n", "def double(n):\n    return 1 / 0\n"),
  loop: () => check(HURRIED, rightExceptForTwo("while True: pass"), RIGHT),
  memory: () => check(DOUBLE, rightExceptForTwo("[bytearray(2**20) for _ in range(10**6)]"), RIGHT),
  recursion: () =>
    check(
      DOUBLE,
      `import functools\n@functools.cache\ndef down(n): return down(n + 1)\n${rightExceptForTwo("down(0)")}`,
      `def down(n): return n and down(n - 1)\n${rightExceptForTwo("down(900)")}`,
    ),
  input: () => runAnswering(ASKING, ["Zoë", "3", "4", "hi", "end"]),
  numpy: async () =>
    check(
      { ...DOUBLE, memoryLimitMb: 128, packages: [document.body.dataset.numpy] },
      "import numpy as np\ndef double(n):\n    return np.linalg.norm([n, n, n, n])\n",
    ),
  pytest: () =>
    check({ visibleTests: [{ file: "test_double.py", source: PYTEST }] }, "def double(n):\n    return n + 2\n", RIGHT),
  // Last, because WebKit cannot end such a worker: it keeps a core busy until the page closes.
  loopInC: () => check(HURRIED, rightExceptForTwo("sum(range(10**12))"), RIGHT),
};

for (const [name, step] of Object.entries(STEPS)) {
  const seen = await step().catch(String);
  await fetch(`/seen/${name}`, { method: "POST", body: JSON.stringify(seen) });
}
