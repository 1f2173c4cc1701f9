// Cuts Pyodide's Emscripten script down to what the sandbox uses. Most of it is graphics, sound and
// the bridge to JavaScript, and every worker would spend a quarter of its start on evaluating them.

import { readFileSync } from "node:fs";
import createModule from "pyodide/pyodide.asm.mjs";
import { minify } from "terser";

/** Imports that touch nothing but the heap, the files, or a calendar; `machine.ts` guards `_dlopen_js`. */
const HARMLESS = new RegExp(
  [
    "__syscall_|fd_|environ_|clock_res_get|ffi_|strptime|_maybe_|_try_",
    "_(tzset|localtime|gmtime|mktime|timegm|mmap|munmap|msync|dlsym|dlopen)_js",
    "emscripten_(get_heap_max|runtime_keepalive)|_emscripten_(get_progname|runtime_keepalive)",
    "_Py_emscripten_runtime|_PyEM_TrampolineCall_JS|__call_sighandler|__hiwire_deduplicate_new",
  ]
    .map((names) => `^(${names})`)
    .join("|"),
);

/** `Emscripten` in `assets/sandbox/interpreter.ts`, and what the harmless imports read back. */
const MEMBERS = [
  ...["ENV", "FS", "MEMFS", "wasmTable", "updateGOT", "growMemory", "stackRestore"],
  ...["stringToNewUTF8", "UTF8ToString", "SOCKFS", "getSocketAddress"],
];
const ifMember = (text, name) => (MEMBERS.includes(name) ? text : "");

function replace(source, pattern, replacement) {
  const replaced = source.replaceAll(pattern, replacement);
  if (replaced === source) throw new Error(`pyodide.asm.mjs no longer has ${pattern}`);
  return replaced;
}

/** In place of each import that is not harmless stands its signature, from which `seal` makes a stub. */
export async function trimmedScript(path) {
  const imports = await new Promise((resolve) => {
    createModule({ API: { config: {}, runtimeEnv: {} }, instantiateWasm: ({ env }) => resolve(env) });
  });
  const kept = new Set();
  const entry = (text) => {
    const [name, variable = name] = text.split(":");
    if (typeof imports[name] === "function" && !HARMLESS.test(name)) return `${name}:"${imports[name].sig ?? ""}"`;
    kept.add(variable);
    return text;
  };
  const steps = [
    [/(?<=var wasmImports=\{)[^}]+/g, (entries) => entries.split(",").map(entry).join()],
    [/(?<![\w$.])([\w$]+)\.sig="\w*";/g, (statement, variable) => (kept.has(variable) ? statement : ";")],
    [/(?<=;)Module\["(\w+)"\]=[\w$]+;/g, ifMember],
    [/=Module\["(\w+)"\](?==(\w+=)?wasmExports\[)/g, ifMember],
    [/pyodide_js_init\(\);/g, ""],
    // Giving each export an address is slow, and only `loadLibraries` needs it.
    [/updateGOT\(origExports\);/g, ""],
    // A direct `eval` could name any variable, so none could be dropped.
    [/\beval\(/g, "(0,eval)("],
  ];
  const source = steps.reduce((source, step) => replace(source, ...step), readFileSync(path, "utf8"));
  const compress = { defaults: false, unused: true, side_effects: true, pure_getters: true, passes: 2 };
  return (await minify(source, { module: true, mangle: false, compress })).code;
}
