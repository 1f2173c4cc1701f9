// An engine that the test drives by hand, for states that real Python is slow or unable to reach.

function createEngine() {
  const tasks = [];
  window.scripted = { tasks, released: 0 };
  return {
    release: () => window.scripted.released++,
    start(_exercise, json, onProgress) {
      const task = { ...JSON.parse(json), stopped: false, tell: (progress) => onProgress(JSON.stringify(progress)) };
      const outcome = new Promise((resolve) => {
        task.end = (outcome) => resolve(JSON.stringify(outcome));
      });
      if (task.action.type === "prepare") task.end({ type: "ready", error: null });
      else tasks.push(task);
      const stop = () => {
        task.stopped = true;
        task.end({
          type: "ran",
          result: { stdout: "", stderr: "", error: { kind: "cancelled", message: "", line: null } },
        });
      };
      return { outcome, stop, answer() {} };
    },
  };
}

/** `tell` and `end` wait for the next task that has not ended, then give it progress or its outcome. */
export function scriptEngine({ site, page }) {
  site.routes.set("/engine.js", `export ${createEngine}`);
  const send = async (method, messages) => {
    await page.waitForFunction(() => window.scripted?.tasks.some((task) => !task.ended && !task.stopped));
    await page.evaluate(
      ([method, messages]) => {
        const task = window.scripted.tasks.find((task) => !task.ended && !task.stopped);
        task.ended = method === "end";
        for (const message of messages) task[method](message);
      },
      [method, messages],
    );
  };
  return { tell: (...progress) => send("tell", progress), end: (outcome) => send("end", [outcome]) };
}

export const visible = (name, status, rest = {}) => ({
  name,
  hidden: false,
  weight: 1,
  status,
  message: null,
  durationMs: 1,
  ...rest,
});

export const checked = (fields) => ({
  type: "checked",
  result: {
    exerciseId: "exercise-1",
    grade: "CORRECT",
    score: 1,
    code: "",
    tests: [],
    constraints: [],
    feedback: [],
    stdout: "",
    stderr: "",
    error: null,
    ...fields,
  },
});
