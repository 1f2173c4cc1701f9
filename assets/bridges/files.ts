// Every file that the bundle fetches at run time. Each is spelt out as `new URL(…)` because that
// is the form which a host's bundler recognises and copies.

const files = {
  "element.wasm": new URL("./element.wasm", import.meta.url),
  "de.ftl": new URL("./locales/de.ftl", import.meta.url),
  "es.ftl": new URL("./locales/es.ftl", import.meta.url),
  "fr.ftl": new URL("./locales/fr.ftl", import.meta.url),
  "engine.js": new URL("./engine.js", import.meta.url),
  "engine.wasm": new URL("./engine.wasm", import.meta.url),
  "workbook.js": new URL("./workbook.js", import.meta.url),
  "workbook.wasm": new URL("./workbook.wasm", import.meta.url),
  "sandbox.html": new URL("./pyodide/sandbox.html", import.meta.url),
  "frame.js": new URL("./pyodide/frame.js", import.meta.url),
  "pyodide.asm.wasm": new URL("./pyodide/pyodide.asm.wasm", import.meta.url),
  "pyodide-lock.json": new URL("./pyodide/pyodide-lock.json", import.meta.url),
  "python_stdlib.zip": new URL("./pyodide/python_stdlib.zip", import.meta.url),
  "python.snapshot": new URL("./pyodide/python.snapshot", import.meta.url),
  "pytest.snapshot": new URL("./pyodide/pytest.snapshot", import.meta.url),
};

export type FileName = keyof typeof files;

export function fileUrl(name: FileName): string {
  return files[name].href;
}

let failures = 0;

/** Imports one of the scripts that load on demand. After a failure, the next call tries afresh. */
export async function importFile<Module>(name: FileName): Promise<Module> {
  // A browser remembers a failed import by its URL.
  const url = fileUrl(name) + (failures ? `#${failures}` : "");
  try {
    return await import(/* @vite-ignore */ /* webpackIgnore: true */ url);
  } catch (error) {
    failures += 1;
    throw error;
  }
}
