// `workbook.js`: all of the workbook but its element's class.

import init from "../generated/workbook/python-exercise-workbook.js";

export { Controller } from "./controller";

let loading: Promise<unknown> | undefined;

export function load(url: string): Promise<unknown> {
  loading ??= init({ module_or_path: url }).catch((error: unknown) => {
    loading = undefined;
    throw new Error(`${url} did not load: ${error}`);
  });
  return loading;
}
