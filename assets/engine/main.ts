import manifest from "../../target/runtime/site/pyodide/manifest.json";
import type { Engine } from "../bridges/engine";
import type { FileName } from "../bridges/files";
import init, { Engine as RustEngine } from "../generated/engine/python-exercise-engine.js";

export async function createEngine(fileUrl: (name: FileName) => string): Promise<Engine> {
  const url = fileUrl("engine.wasm");
  await init({ module_or_path: url }).catch((error: unknown) => {
    throw new Error(`${url} did not load: ${error}`);
  });
  return new RustEngine(fileUrl, JSON.stringify(manifest), navigator.hardwareConcurrency);
}
