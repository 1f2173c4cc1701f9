// Makes `target/runtime/site/pyodide/`: Pyodide's interpreter, the standard library as bytecode,
// the snapshots that browsers start from, and the sandbox's scripts.

import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync, writeSync } from "node:fs";
import { relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { unzipSync } from "fflate";
import { loadPyodide } from "pyodide";
import xxhash from "xxhash-wasm";
import { trimmedScript } from "./trim.mjs";

const PYODIDE = "node_modules/pyodide";
const WORK = "target/runtime";
const OUT = `${WORK}/site/pyodide`;
const SITE_PACKAGES = "/lib/python3.14/site-packages";

// The snapshot keeps the time zone that it was made in.
process.env.TZ = "UTC";

function filesUnder(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith(".py"))
    .map((entry) => resolve(entry.parentPath, entry.name))
    .map((path) => [relative(folder, path).replaceAll("\\", "/"), readFileSync(path)]);
}

function wheelFiles(...packages) {
  return readdirSync("target/wheels")
    .filter((wheel) => packages.includes(wheel.split("-")[0].toLowerCase()))
    .flatMap((wheel) => Object.entries(unzipSync(readFileSync(`target/wheels/${wheel}`))))
    .filter(([path]) => path.endsWith(".py"));
}

async function bundle(entry, options) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    write: false,
    target: "es2022",
    alias: { "pyodide/pyodide.asm.mjs": `./${WORK}/pyodide.asm.mjs` },
    external: ["node:*", "ws"],
    logLevel: "error",
    ...options,
  });
  return outputFiles[0].text;
}

async function writeSandbox() {
  const worker = await bundle("assets/sandbox/worker.ts", { minify: true, define: { "import.meta.url": '""' } });
  const define = { WORKER_SOURCE: JSON.stringify(worker) };
  const script = (await bundle("assets/sandbox/frame.ts", { minify: true, define })).trim();
  writeFileSync(`${OUT}/frame.js`, script);
  const hash = `sha256-${createHash("sha256").update(script).digest("base64")}`;
  const page = readFileSync("assets/sandbox/sandbox.html", "utf8");
  writeFileSync(
    `${OUT}/sandbox.html`,
    page.replace("%HASH%", hash).replace("<script>", () => `<script>${script}`),
  );
}

/** Also returns where Pyodide's own loader looks for packages. */
async function compileStdlib() {
  // Columns are a tenth of the bytecode, and there is no source for them to point into.
  const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
  for (const [path, contents] of [...filesUnder("assets/python"), ...wheelFiles("pycodestyle")]) {
    pyodide.FS.mkdirTree(`/extra/${path}`.replace(/\/[^/]*$/, ""));
    pyodide.FS.writeFile(`/extra/${path}`, contents);
  }
  pyodide.runPython(readFileSync("xtask/scripts/runtime/compile_stdlib.py", "utf8"));
  return { stdlib: pyodide.FS.readFile("/stdlib.zip"), distributionUrl: pyodide._api.config.cdnUrl };
}

/** What was freed would otherwise be downloaded too. */
function zeroFreeMemory({ malloc, free, sbrk }, memory) {
  const [end, taken] = [sbrk(0), []];
  for (let size = 1 << 16; size >= 32; size >>= 1) {
    do {
      taken.push(malloc(size));
      memory.fill(0, taken.at(-1), taken.at(-1) + size);
    } while (taken.at(-1) + size < end - (1 << 17));
  }
  for (const address of taken) free(address);
}

async function writeSnapshots(stdlib) {
  writeFileSync(`${WORK}/machine.mjs`, await bundle("xtask/scripts/runtime/machine.ts", { format: "esm" }));
  const { Machine, HeapCopy, HOME, STDLIB } = await import(pathToFileURL(`${WORK}/machine.mjs`));
  let before;
  const machine = await Machine.start(
    WebAssembly.compile(readFileSync(`${PYODIDE}/pyodide.asm.wasm`)),
    ({ interpreter, disk }) => {
      disk.add(STDLIB, stdlib);
      Object.assign(interpreter.emscripten.ENV, {
        HOME,
        USER: "learner",
        LOGNAME: "learner",
        LANG: "C.UTF-8",
        PYTHONHASHSEED: "0",
        LD_LIBRARY_PATH: `/usr/lib:${SITE_PACKAGES}`,
      });
      before = new HeapCopy(interpreter);
      before.save();
    },
  );
  const { emscripten, exports } = machine.interpreter;
  // Makes CPython poll for signals, which is when the worker looks at its clock.
  emscripten.HEAPU8[exports.Py_EMSCRIPTEN_SIGNAL_HANDLING.value] = 1;
  for (const [path, contents] of filesUnder("assets/harness")) machine.disk.add(`/lib/harness/${path}`, contents);
  for (const [path, contents] of wheelFiles("pytest", "pluggy", "iniconfig", "packaging", "pygments"))
    machine.disk.add(`${SITE_PACKAGES}/${path}`, contents);

  emscripten.FS.streams[2].stream_ops = { write: (_, memory, offset, length) => writeSync(2, memory, offset, length) };
  const python = (source) => {
    if (exports.PyRun_SimpleString(emscripten.stringToNewUTF8(source)) !== 0)
      throw new Error("Python failed while making a snapshot");
  };
  python(readFileSync("xtask/scripts/runtime/snapshot.py", "utf8"));
  for (const name of ["python", "pytest"]) {
    python(`prepare_${name}()`);
    zeroFreeMemory(exports, emscripten.HEAPU8);
    if (emscripten.FS.streams.filter(Boolean).length !== 4) throw new Error(`a file is open in the ${name} snapshot`);
    writeFileSync(`${OUT}/${name}.snapshot`, gzipSync(before.difference(), { level: 9 }));
    before.save();
  }
  return JSON.parse(emscripten.FS.readFile("/entry-points.json", { encoding: "utf8" }));
}

rmSync(OUT, { recursive: true, force: true });
mkdirSync(OUT, { recursive: true });
for (const name of ["pyodide.asm.wasm", "pyodide-lock.json"]) copyFileSync(`${PYODIDE}/${name}`, `${OUT}/${name}`);
writeFileSync(`${WORK}/pyodide.asm.mjs`, await trimmedScript(`${PYODIDE}/pyodide.asm.mjs`));
await writeSandbox();
const { stdlib, distributionUrl } = await compileStdlib();
writeFileSync(`${OUT}/python_stdlib.zip`, stdlib);
const entryPoints = await writeSnapshots(stdlib);
const { h32Raw } = await xxhash();
const files = readdirSync(OUT).map((name) => {
  const bytes = readFileSync(`${OUT}/${name}`);
  return [name, { size: bytes.length, xxh32: h32Raw(bytes) }];
});
const indexUrl = process.argv[2];
writeFileSync(
  `${OUT}/manifest.json`,
  JSON.stringify({ files: Object.fromEntries(files), entryPoints, distributionUrl, indexUrl }, null, 2),
);
// Emscripten keeps Node's event loop alive.
process.exit(0);
