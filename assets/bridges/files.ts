// Every file that the bundle fetches at run time. Each is spelt out as `new URL(…)` because that
// is the form which a host's bundler recognises and copies.

const files = {
  "element.wasm": new URL("./element.wasm", import.meta.url),
  "de.ftl": new URL("./locales/de.ftl", import.meta.url),
  "es.ftl": new URL("./locales/es.ftl", import.meta.url),
  "fr.ftl": new URL("./locales/fr.ftl", import.meta.url),
  "engine.js": new URL("./engine.js", import.meta.url),
  "engine.wasm": new URL("./engine.wasm", import.meta.url),
  "sandbox.html": new URL("./pyodide/sandbox.html", import.meta.url),
  "worker.js": new URL("./pyodide/worker.js", import.meta.url),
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
