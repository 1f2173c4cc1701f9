import type { Exercise, Files, State } from "./types";

/** Answers for `value`, `files` and `state` until the WebAssembly, which owns them, is here. */
export class EarlyWork {
  code: string | undefined;
  files: Files = {};
  state: State | null = null;

  over(exercise: Exercise | null): Files {
    const entry = entryFileOf(exercise);
    const files = { [entry]: exercise?.starterCode ?? "", ...exercise?.starterFiles, ...this.files };
    return this.code === undefined ? files : { ...files, [entry]: this.code };
  }
}

export function entryFileOf(exercise: Exercise | null): string {
  return exercise?.entryFile ?? "student_solution.py";
}
