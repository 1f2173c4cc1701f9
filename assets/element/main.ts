import { PythonExercise } from "./element";
import { loadWasm } from "./link";
import type { PythonExerciseEventMap } from "./types";

export type * from "./types";
export { PythonExercise };

declare global {
  interface HTMLElementTagNameMap {
    "python-exercise": PythonExercise;
  }
  interface GlobalEventHandlersEventMap extends PythonExerciseEventMap {}
}

if (!customElements.get("python-exercise")) {
  // Each element reports a failure, and tries again.
  loadWasm().catch(() => {});
  customElements.define("python-exercise", PythonExercise);
}
