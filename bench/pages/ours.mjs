import { expect, measure, sleep, source, time, timeWithBlocks, until, warm } from "./shared.mjs";

const element = document.querySelector("python-exercise");
const inside = (selector) => element.shadowRoot?.querySelector(selector);
const editor = () => inside(".cm-content[contenteditable=true]");
const DOUBLE = "def double(n): return 2 * n";
const doubling = (count) => Array.from({ length: count }, (_, n) => ({ code: `assert double(${n}) == ${2 * n}` }));

/** Sets the exercise, and resolves to a function that checks it. */
async function checking(exercise, code) {
  await until(editor);
  element.exercise = { id: "bench", ...exercise };
  element.value = code;
  return async () => {
    const result = await element.check();
    expect(result.grade === "CORRECT", result);
  };
}

async function running(code, exercise = {}) {
  await checking({ timeoutMs: 60_000, ...exercise }, code);
  return async () => {
    const result = await element.run({ stdin: "" });
    expect(result.error === null, result.error);
  };
}

const pytest = async () =>
  checking({ visibleTests: [{ file: "test_cases.py", source: await source("test_cases.py") }] }, DOUBLE);

/** One run once Python is loaded. */
async function scaled(prepare) {
  await (await running("print(1)"))();
  const work = await prepare();
  // The page draws the new exercise first, as it would before anyone pressed a button.
  await sleep(1000);
  return timeWithBlocks(work);
}

measure({
  editor: () => until(editor).then(() => performance.now()),
  async firstOutput() {
    await until(editor);
    return time(() => {
      inside("[part~=run-button]").click();
      return until(() => inside("[part~=console]")?.textContent.includes("42"));
    });
  },
  async loaded() {
    await (await running("print(1)"))();
    await sleep(3000);
  },
  async manyEditors(count) {
    for (let n = 1; n < count; n++) document.body.append(Object.assign(element.cloneNode(true), { id: `copy-${n}` }));
    await until(editor);
    return performance.now();
  },
  warmCheck: async () => warm(await checking({ visibleTests: doubling(20) }, DOUBLE)),
  async warmNumpy() {
    const wheel = `../wheels/${new URLSearchParams(location.search).get("wheels")}`;
    return warm(
      await checking(
        { packages: [wheel], visibleTests: doubling(20) },
        "import numpy as np\ndef double(n): return np.array([n, n]).sum()",
      ),
    );
  },
  warmPytest: async (rehearsals) => warm(await pytest(), { rehearsals }),
  firstPytest: async () => time(await pytest()),
  busy: async () => warm(await running(await source("busy.py")), { runs: 3 }),
  async afterStop() {
    const run = await running("print(1)");
    await run();
    await sleep(3000);
    element.value = "while True: pass";
    element.run();
    await sleep(300);
    return time(() => {
      element.stop();
      element.value = "print(1)";
      return run();
    });
  },
  loading: async () => {
    await until(editor);
    return timeWithBlocks(() => element.run());
  },
  tests: (size) => scaled(() => checking({ visibleTests: doubling(size) }, DOUBLE)),
  lines: (size) =>
    scaled(() =>
      checking(
        { visibleTests: doubling(20) },
        `${"def other(a, b):\n    return [a + b for _ in a]\n".repeat(size / 2)}${DOUBLE}`,
      ),
    ),
  fixture: (size) =>
    scaled(() =>
      checking(
        { fixtures: [{ path: "data", content: "0123456789".repeat(size * 1e5) }], visibleTests: doubling(20) },
        `data = open("data").read()\n${DOUBLE}`,
      ),
    ),
  printing: (size) => scaled(() => running(`for n in range(${size}): print(n)`)),
  drawing: (size) =>
    scaled(() => running(`import turtle\nfor n in range(${size}):\n  turtle.forward(n % 200)\n  turtle.left(91)`)),
  tracing: (size) =>
    scaled(async () => {
      await checking({ timeoutMs: 60_000 }, `total = 0\nfor n in range(${size / 2 - 2}):\n  total += n`);
      (await until(() => inside("[aria-expanded=false]"))).click();
      const step = await until(() =>
        [...element.shadowRoot.querySelectorAll("button")].find((button) => /step/i.test(button.textContent)),
      );
      return () => {
        step.click();
        return until(() => inside("input[type=range]"));
      };
    }),
});
