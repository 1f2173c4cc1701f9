import manifest from "../../target/runtime/site/pyodide/manifest.json";
import type { Engine } from "../bridges/engine";
import type { FileName } from "../bridges/files";
import init, { Engine as RustEngine } from "../generated/engine/python-exercise-engine.js";
import { Frame } from "./frame";

/** The hash of `engine.wasm`, which the build puts here. A damaged one could still run, and grade wrongly. */
declare const ENGINE_INTEGRITY: string;

/** After a failure the browser's cache may hold the damage. */
let cache: RequestCache = "default";

const files: Partial<Record<FileName, { xxh32: number }>> = manifest.files;

export async function createEngine(fileUrl: (name: FileName) => string): Promise<Engine> {
  // The checksum is in the URL, so that no cache can mix the files of two releases.
  const pinnedUrl = (name: FileName): string => {
    const [url, checksum] = [fileUrl(name), files[name]?.xxh32];
    return checksum && /^http[^?]*$/.test(url) ? `${url}?v=${checksum.toString(16)}` : url;
  };
  const open = (): Promise<Frame> => Frame.open(pinnedUrl("sandbox.html"), pinnedUrl("frame.js"));
  // Opened now, because it would be slow beside Python's downloads. A failure is told when it is asked for.
  const first = open();
  first.catch(() => {});
  const unused = [first];

  const url = fileUrl("engine.wasm");
  await init({ module_or_path: fetch(url, { integrity: ENGINE_INTEGRITY, cache }) }).catch((error: unknown) => {
    cache = "reload";
    first.then((frame) => frame.close()).catch(() => {});
    throw new Error(`${url} did not load, or is damaged or from another release: ${error}`);
  });
  const openFrame = (): Promise<Frame> => unused.pop() ?? open();
  return new RustEngine(pinnedUrl, openFrame, JSON.stringify(manifest), navigator.hardwareConcurrency);
}
