// Measures each wait beside its reference: alternating, in one browser, as medians of five.
// Arguments pick rows by their id. Prints a Markdown table.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { cpus } from "node:os";
import { BROWSERS, launch } from "../tests/browsers/launch.mjs";
import * as native from "./native.mjs";
import { startServer } from "./server.mjs";

const SAMPLES = Number(process.env.BENCH_SAMPLES ?? 5);
const MBIT_20 = 2.5e6;

const server = await startServer();
const wheels = (pattern) =>
  readdirSync("target/wheels")
    .filter((name) => pattern.test(name))
    .join();
const PYTEST = { wheels: wheels(/^(pytest|pluggy|iniconfig|packaging|pygments)-/i) };
let browser;
let sites = 0;

async function closeBrowser() {
  await browser?.close();
  browser = undefined;
}

/** Sends the browser to a page, and resolves to what that page measured. */
async function go(engine, site, page, query) {
  if (browser?.engine !== engine) await closeBrowser();
  const url = `${server.origin}/${site}/pages/${page}.html?${new URLSearchParams(query)}`;
  return new Promise((resolve, reject) => {
    server.onResult = ({ value, error }, next) => {
      browser.next = next;
      if (error) reject(new Error(`${url}: ${error}`));
      else resolve(value);
    };
    if (browser) browser.next(url);
    else browser = { engine, close: launch(BROWSERS[engine], url) };
  });
}

/** A later visit by default: the same measurement has been made on that site before. */
function visit(
  page,
  measure,
  { engine = "Chromium", first = false, bytesPerSecond = Number.POSITIVE_INFINITY, ...query } = {},
) {
  let visits = 0;
  const sample = async () => {
    await go(engine, "idle", "idle", { measure: "rest" });
    Object.assign(server, { bytesPerSecond, sentBytes: 0 });
    const value = await go(engine, first ? `first${sites++}` : "known", page, { measure, ...query });
    server.bytesPerSecond = Number.POSITIVE_INFINITY;
    return value;
  };
  return async () => {
    // Not counted: it fills the browser's caches, and the server's.
    if (visits++ === 0) await sample();
    return sample();
  };
}

/** In MB: the proportional set size of every process under this one, in a new browser. Linux only. */
const memory = (sample) => async () => {
  await closeBrowser();
  await sample();
  const table = execFileSync("ps", ["-eo", "pid=,ppid=,comm="], { encoding: "utf8" }).trim().split("\n");
  const family = new Set([`${process.pid}`]);
  for (const [pid, parent, name] of table.map((line) => line.trim().split(/\s+/)))
    if (family.has(parent) && name !== "ps") family.add(pid);
  const kilobytes = (pid) =>
    Number(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8").match(/^Pss:\s+(\d+)/m)?.[1] ?? 0);
  return [...family].slice(1).reduce((sum, pid) => sum + kilobytes(pid), 0) / 1024;
};

const transferred = (sample) => () => sample().then(() => server.sentBytes / 1024);
const beside = (measure, options) => [visit("ours", measure, options), visit("pyscript", measure, options)];
const plainLoad = () => visit("plain", "load");
const pytestAfter = (size) => ["ours", "plain"].map((page) => visit(page, "warmPytest", { size, ...PYTEST }));
const editors = (size) => visit("ours", "manyEditors", { size });
const tenfold = (measure, size) => [visit("ours", measure, { size: size * 10 }), visit("ours", measure, { size })];

/** id, what is measured, unit, ours, the reference. */
const ROWS = [
  ["later", "Later visit, Run to first output; PyScript", "ms", ...beside("firstOutput")],
  ["first", "First visit, the same", "ms", ...beside("firstOutput", { first: true })],
  ["slow", "First visit at 20 Mbit/s", "ms", ...beside("firstOutput", { first: true, bytesPerSecond: MBIT_20 })],
  ["editor", "Page load to an editor; PyScript", "ms", ...beside("editor", { first: true })],
  ["size", "Downloaded by then", "KB", ...beside("editor", { first: true }).map(transferred)],
  ["check", "Warm check of 20 tests; `loadPyodide()`", "ms", visit("ours", "warmCheck"), plainLoad()],
  ["repytest", "A 25-case pytest suite after 2 checks; repeated `pytest.main`", "ms", ...pytestAfter(2)],
  ["repytest-hot", "The same after 30 checks", "ms", ...pytestAfter(30)],
  [
    "pytest",
    "Later visit, first pytest check; load, install, `pytest.main`",
    "ms",
    visit("ours", "firstPytest"),
    visit("plain", "firstPytest", PYTEST),
  ],
  [
    "numpy",
    "Warm check with numpy; without",
    "ms",
    visit("ours", "warmNumpy", { wheels: wheels(/^numpy-/) }),
    visit("ours", "warmCheck"),
  ],
  ["stop", "Stop, then a run; `loadPyodide()`", "ms", visit("ours", "afterStop"), plainLoad()],
  ["cpu", "A CPU-bound program; plain Pyodide", "ms", visit("ours", "busy"), visit("plain", "busy")],
  ["fifty", "50 exercises to the first editor; one", "ms", editors(50), editors(1)],
  ["fifty-memory", "The browser's memory then", "MB", memory(editors(50)), memory(editors(1))],
  [
    "memory",
    "The browser's memory with Python loaded; without",
    "MB",
    memory(visit("ours", "loaded")),
    memory(editors(1)),
  ],
  ["loading", "Later visit, `run()`; nothing", "ms", visit("ours", "loading")],
  ["tests", "First check of 2,000 tests; 200", "ms", ...tenfold("tests", 200)],
  ["lines", "Check of a 5,000-line file; 500", "ms", ...tenfold("lines", 500)],
  ["fixture", "First check with a 20 MB inline fixture; 2 MB", "ms", ...tenfold("fixture", 2)],
  ["printing", "200,000 printed lines; 20,000", "ms", ...tenfold("printing", 20_000)],
  ["tracing", "A 10,000-step trace; 1,000", "ms", ...tenfold("tracing", 1000)],
  ["drawing", "A 20,000-stroke drawing; 2,000", "ms", ...tenfold("drawing", 2000)],
  [
    "firefox",
    "Later visit in Firefox, Run to first output; PyScript",
    "ms",
    ...beside("firstOutput", { engine: "Firefox" }),
  ],
  [
    "grade",
    "`grade`, 1,000 submissions of 10 tests; CPython",
    "ms",
    () => closeBrowser().then(() => native.grade(1000)),
    () => native.gradeWithCPython(1000),
  ],
  [
    "cli-check",
    "`check` on 500 exercises; 50",
    "ms",
    () => closeBrowser().then(() => native.check(500)),
    () => native.check(50),
  ],
  ["cli-build", "`build` on 500 exercises; 50", "ms", () => native.build(500), () => native.build(50)],
];

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
/** A sample is a number, or that and the longest time for which the page's thread was held. */
const part = (samples, index) => median(samples.map((sample) => [sample].flat()[index]));
const figure = (value, unit) =>
  value === undefined ? "" : `${Number(value.toPrecision(3)).toLocaleString("en")} ${unit}`;

const wanted = process.argv.slice(2);
console.log(`${cpus().length} × ${cpus()[0].model}; medians of ${SAMPLES}\n`);
console.log(
  "| Row | Ours; the reference | Ours | Reference | Reference ÷ ours | Longest block |\n|---|---|---|---|---|---|",
);
try {
  for (const [id, title, unit, ...sides] of ROWS.filter(([id]) => wanted.length === 0 || wanted.includes(id))) {
    const samples = [[], []];
    for (let round = 0; round < SAMPLES; round++) {
      for (const [side, sample] of sides.entries()) samples[side].push(await sample());
    }
    const [ours, reference] = samples.map((side) => part(side, 0));
    const cells = [
      figure(ours, unit),
      figure(reference, unit),
      figure(reference && reference / ours, "×"),
      figure(part(samples[0], 1), "ms"),
    ];
    console.log(`| ${id} | ${title} | ${cells.join(" | ")} |`);
  }
} finally {
  await closeBrowser();
  rmSync(native.scratch, { recursive: true });
}
process.exit(0);
