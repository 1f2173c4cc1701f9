// The tags for React 19's JSX: `import type {} from "python-exercise/react"`.

import type { DetailedHTMLProps, HTMLAttributes } from "react";
import type {
  PythonExercise,
  PythonExerciseEventMap,
  PythonWorkbook,
  PythonWorkbookEventMap,
} from "./python-exercise.js";

type Events = PythonExerciseEventMap & PythonWorkbookEventMap;
type Listeners = { [Name in keyof Events as `on${Name}`]?: (event: Events[Name]) => void };
type Props<Element> = DetailedHTMLProps<HTMLAttributes<Element>, Element> & Listeners;
type Settable<Element> = Partial<Omit<Element, keyof HTMLElement>>;

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "python-exercise": Props<PythonExercise> & Settable<PythonExercise> & { theme?: "light" | "dark" | "auto" };
      "python-workbook": Props<PythonWorkbook> & { name?: string; learner?: string; scoring?: "best" | "latest" };
    }
  }
}
