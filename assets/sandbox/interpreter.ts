// Starts Pyodide's WebAssembly build of CPython with its bridge to JavaScript cut off.
//
// With no JavaScript objects in Python's hands, the interpreter's whole state is its heap and its
// files, which is what lets us snapshot and rewind it. This file, `heap.ts`, `disk.ts` and the build's
// `trim.mjs` hold all that we know of Pyodide's and Emscripten's private interfaces; both are pinned.

import createModule from "pyodide/pyodide.asm.mjs";
import type { FileSystem, MemoryFileSystem } from "./disk";

export interface Emscripten {
  HEAPU8: Uint8Array<ArrayBuffer>;
  HEAPU32: Uint32Array;
  HEAP64: BigInt64Array;
  ENV: Record<string, string>;
  FS: FileSystem;
  MEMFS: MemoryFileSystem;
  wasmTable: WebAssembly.Table;
  /** Gives each export an address, for shared libraries. */
  updateGOT(exports: Exports): void;
  growMemory(bytes: number): 1 | undefined;
  stackRestore(pointer: number): void;
  stringToNewUTF8(text: string): number;
  UTF8ToString(pointer: number): string;
}

export interface Exports {
  memory: WebAssembly.Memory;
  __stack_low: WebAssembly.Global;
  __stack_high: WebAssembly.Global;
  _PyRuntime: WebAssembly.Global;
  _PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET: WebAssembly.Global;
  Py_EMSCRIPTEN_SIGNAL_HANDLING: WebAssembly.Global;
  sbrk(increment: number): number;
  dlopen(path: number, flags: number): number;
  dlerror(): number;
  PyRun_SimpleString(source: number): number;
  PyObject_CallNoArgs(callable: number): number;
}

export interface Interpreter {
  emscripten: Emscripten;
  exports: Exports;
}

export type Import = ((...args: never[]) => unknown) & { sig?: string | undefined };
/** The build leaves only the signature of an import that is not harmless: see `runtime/trim.mjs`. */
export type Imports = Record<string, Import | string>;
/** Given Emscripten's own imports, returns the ones to use in their place. */
export type Overrides = (originals: Imports) => Record<string, Import | object>;

const EACCES = 2;
const ENOSYS = 52;
const EAI_FAIL = -4;

/** Each of these would leave something outside the heap, so it fails as an ordinary `OSError`. */
const REFUSED: Record<string, Import> = {
  __syscall_socket: () => -EACCES,
  __syscall_pipe: () => -ENOSYS,
  __syscall_umask_js: () => 0,
  _emscripten_system: () => -ENOSYS,
  _setitimer_js: () => 0,
  getaddrinfo: () => EAI_FAIL,
};

export interface Startup {
  /** Emscripten's own script gets ready meanwhile. */
  wasm: Promise<WebAssembly.Module>;
  overrides: Overrides;
  /** Sets up files. Memory holds nothing but the module's static data yet. */
  beforeRun(interpreter: Interpreter): void;
  /** Whether to initialise CPython, which only the build does: everyone else restores a snapshot. */
  initialise: boolean;
}

export function startInterpreter({ wasm, overrides, beforeRun, initialise }: Startup): Promise<Interpreter> {
  return new Promise((resolve, reject) => {
    let exports: Exports;
    function instantiateWasm(
      { env }: { env: Imports },
      done: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
    ) {
      seal(env, overrides);
      // The module takes the addresses of some 280 graphics functions. Making them real is slow.
      const nowhere = new WebAssembly.Global({ value: "i32", mutable: true }, 0);
      const addresses = new Proxy({}, { get: () => nowhere });
      wasm
        .then(async (module) => {
          const sealed = env as WebAssembly.ModuleImports;
          const imports = { env: sealed, wasi_snapshot_preview1: sealed, "GOT.func": addresses };
          const instance = await WebAssembly.instantiate(module, imports);
          exports = instance.exports as unknown as Exports;
          done(instance, module);
        })
        .catch(reject);
    }
    createModule({
      API: { config: {}, runtimeEnv: {} },
      thisProgram: "python",
      noInitialRun: !initialise,
      // Nothing of a hidden test may reach the console.
      print() {},
      printErr() {},
      instantiateWasm,
      preRun: [(emscripten: Emscripten) => beforeRun({ emscripten, exports })],
    }).then((emscripten) => resolve({ emscripten: emscripten as Emscripten, exports }), reject);
  });
}

/** Changes the imports in place, because shared libraries link against the same object. */
function seal(imports: Imports, overrides: Overrides): void {
  const replacements: Record<string, Import | object> = { ...REFUSED, ...overrides({ ...imports }) };
  // Pyodide's loader would add these two.
  imports.Jsv_GetError_import = imports.JsvError_Check = () => 0;
  for (const [name, original] of Object.entries(imports)) {
    if (typeof original !== "string" && !(name in replacements)) continue;
    const sealed = () => {
      throw new Error(`Python tried to reach JavaScript through ${name}`);
    };
    const sig = typeof original === "string" ? original : original.sig;
    imports[name] = Object.assign(replacements[name] ?? sealed, { sig }) as Import;
  }
}

/** Where CPython keeps its function for calling C methods. It is 0 in browsers without Wasm GC. */
export function trampolineAddress({ emscripten, exports }: Interpreter): number {
  const offset = emscripten.HEAPU32[exports._PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET.value >>> 2] ?? 0;
  return exports._PyRuntime.value + offset;
}

const RTLD_NOW = 2;

/** From the same heap, the same libraries in the same order land at the same addresses. */
export function loadLibraries({ emscripten, exports }: Interpreter, paths: string[]): void {
  if (paths.length > 0) emscripten.updateGOT(exports);
  for (const path of paths) {
    if (!exports.dlopen(emscripten.stringToNewUTF8(path), RTLD_NOW)) {
      throw new Error(`${path} did not load: ${emscripten.UTF8ToString(exports.dlerror())}`);
    }
  }
}
