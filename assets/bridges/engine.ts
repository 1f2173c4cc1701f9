// The way into the engine: the grader and the Python runtime, fetched on first use.
// Tasks, progress and outcomes are the JSON of the types in `crates/core/src/task.rs`.

import { fileUrl, importFile } from "./files";

/** A task under way. */
export interface RunningTask {
  /** Resolves once, also after `stop`. */
  readonly outcome: Promise<string>;
  /** Answers `inputWanted` with a line, without its line end; `undefined` ends the input. */
  answer(line: string | undefined): void;
  stop(): void;
}

export interface Engine {
  /** The engine keeps what it prepared for the same `exercise` text. */
  start(exercise: string, task: string, onProgress: (progress: string) => void): RunningTask;
  /** Ends every idle worker, for when the page's last exercise goes away. */
  release(): void;
  /** How many workers may run at once. */
  setMaxWorkers(count: number): void;
}

let loading: Promise<Engine> | undefined;

/** Rejects with an error that names the file; the next call then tries again. */
export function loadEngine(): Promise<Engine> {
  loading ??= importEngine().catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function importEngine(): Promise<Engine> {
  const module = await importFile<typeof import("../engine/main")>("engine.js");
  return module.createEngine(fileUrl);
}
