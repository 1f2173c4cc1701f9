// An exercise written as the element's `<script>` children.

import type { Files } from "./types";

/** The exercise as JSON text, or `undefined` if no child gives one. Throws for a mistyped child. */
export function readChildren(element: HTMLElement): string | undefined {
  const json = element.querySelector(':scope > script[type="application/json" i]');
  if (json) return json.textContent;
  const scripts = element.querySelectorAll<HTMLScriptElement>(
    ':scope > script:is([data-role], [type="text/python" i])',
  );
  if (scripts.length === 0) return undefined;

  const exercise = {
    id: element.id || element.getAttribute("name") || automaticId(element),
    starterCode: "",
    setupCode: "",
    solution: undefined as string | undefined,
    starterFiles: {} as Files,
    hints: [] as string[],
    fixtures: [] as object[],
    visibleTests: [] as object[],
    hiddenTests: [] as object[],
    packages: element.getAttribute("packages")?.match(/\S+/g) ?? undefined,
    requires: element.getAttribute("requires")?.match(/\S+/g) ?? undefined,
  };
  for (const script of scripts) {
    const text = dedent(script.text);
    const { role, path, ...options } = script.dataset;
    if (role === "starter" && path) exercise.starterFiles[path] = text;
    else if (role === "starter") exercise.starterCode += text;
    else if (role === "setup") exercise.setupCode += text;
    else if (role === "solution") exercise.solution = text;
    else if (role === "hint") exercise.hints.push(text);
    else if (role === "fixture") exercise.fixtures.push({ path, content: text, hidden: isOn(options.hidden) });
    else if (role === "test")
      exercise[isOn(options.hidden) ? "hiddenTests" : "visibleTests"].push(testOf(text, script.dataset));
    else
      throw new Error(`a <script> has data-role="${role ?? ""}"; use starter, setup, test, solution, hint or fixture`);
  }
  return JSON.stringify(exercise);
}

function testOf(text: string, { name, hint, weight, showHint, path }: DOMStringMap): object {
  return {
    name,
    hint,
    // What is not a number stays text, for the exercise's parser to refuse by name.
    weight: weight?.trim() && Number.isFinite(Number(weight)) ? Number(weight) : weight,
    showHint: showHint === undefined ? undefined : isOn(showHint),
    ...(path ? { file: path, source: text } : { code: text }),
  };
}

function isOn(flag: string | undefined): boolean {
  return flag !== undefined && flag !== "false";
}

const numbers = new WeakMap<HTMLElement, number>();
let unnamed = 0;

/** Counts in the page's order, and stays the same when the element moves. */
function automaticId(element: HTMLElement): string {
  if (!numbers.has(element)) numbers.set(element, ++unnamed);
  return `exercise-${numbers.get(element)}`;
}

/** Removes the indent that all lines share, and the line breaks that only set the tags apart. */
function dedent(text: string): string {
  const lines = text
    .replace(/^[ \t]*\n/, "")
    .replace(/\n[ \t]*$/, "\n")
    .split("\n");
  let common: string | undefined;
  for (const line of lines) {
    const indent = /^[ \t]*(?=\S)/.exec(line)?.[0];
    if (indent === undefined) continue;
    common ??= indent;
    while (!indent.startsWith(common)) common = common.slice(0, -1);
  }
  const shared = common ?? "";
  return lines.map((line) => (line.startsWith(shared) ? line.slice(shared.length) : "")).join("\n");
}
