// Pyodide as its own documentation loads it.

import { expect, measure, source, time, warm } from "./shared.mjs";

async function load() {
  const { loadPyodide } = await import("../pyodide/pyodide.mjs");
  return loadPyodide({ stdout() {} });
}

/** Resolves to a function that runs the suite. */
async function withPytest() {
  const wheels = new URLSearchParams(location.search).get("wheels").split(",");
  const pyodide = await load();
  await pyodide.loadPackage(wheels.map((wheel) => new URL(`../wheels/${wheel}`, location.href).href));
  pyodide.FS.writeFile("student_solution.py", "def double(n): return 2 * n");
  pyodide.FS.writeFile("test_cases.py", await source("test_cases.py"));
  const pytest = pyodide.pyimport("pytest");
  return () => expect(Number(pytest.main(pyodide.toPy(["-q", "test_cases.py"]))) === 0, "pytest");
}

measure({
  load: () => time(load),
  firstPytest: () => time(async () => (await withPytest())()),
  warmPytest: async (rehearsals) => warm(await withPytest(), { rehearsals }),
  async busy() {
    const [pyodide, code] = [await load(), await source("busy.py")];
    return warm(() => pyodide.runPython(code), { runs: 3 });
  },
});
