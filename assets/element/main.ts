import { PythonWorkbook } from "../hosting/element";
import type { PythonWorkbookEventMap } from "../hosting/types";
import { PythonExercise } from "./element";
import { loadWasm } from "./link";
import type { PythonExerciseEventMap } from "./types";

export type * from "../hosting/types";
export type * from "./types";
export { PythonExercise, PythonWorkbook };

declare global {
  interface HTMLElementTagNameMap {
    "python-exercise": PythonExercise;
    "python-workbook": PythonWorkbook;
  }
  interface GlobalEventHandlersEventMap extends PythonExerciseEventMap, PythonWorkbookEventMap {}
}

if (!customElements.get("python-exercise")) {
  // Each element reports a failure, and tries again.
  loadWasm().catch(() => {});
  customElements.define("python-exercise", PythonExercise);
  customElements.define("python-workbook", PythonWorkbook);
}
