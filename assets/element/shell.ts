// The shadow root, and what it shows until the WebAssembly draws the exercise.

import base from "../styles/base.css" with { type: "text" };
import buttons from "../styles/buttons.css" with { type: "text" };
import colours from "../styles/colours.css" with { type: "text" };
import editor from "../styles/editor.css" with { type: "text" };
import panels from "../styles/panels.css" with { type: "text" };
import { make } from "./make";
import { markdownToHtml } from "./markdown";
import { english } from "./messages";
import type { Exercise } from "./types";

// A constructed sheet is shared by every exercise and passes a policy without `unsafe-inline`.
const sheet = new CSSStyleSheet();
sheet.replaceSync(colours + base + buttons + editor + panels);

/** A page cannot see that the focus is in a text field here, so its one-key shortcuts would eat what is typed. */
function keepTyping(event: KeyboardEvent): void {
  const { target, key } = event;
  const isField = target instanceof HTMLInputElement || (target instanceof HTMLElement && target.isContentEditable);
  const isCommand = event.ctrlKey !== event.altKey || event.metaKey || key === "Escape" || key === "Tab";
  if (isField && !isCommand) event.stopPropagation();
}

function anyVersion(text: unknown): string {
  return String((typeof text === "object" && text ? Object.values(text)[0] : text) ?? "");
}

export class Shell {
  /** What the view is mounted in. */
  readonly frame = make("div", "frame");

  constructor(element: HTMLElement) {
    const root = element.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    this.frame.part.add("frame");
    root.append(this.frame);
    for (const type of ["keydown", "keypress", "keyup"] as const) this.frame.addEventListener(type, keepTyping);
  }

  /** Takes up the room that the exercise will, so that the page does not jump. */
  showOutline(exercise: Exercise | null, code: string, baseUrl: string): void {
    // An exercise that arrives after a failure must not take Retry away.
    if (this.frame.querySelector(".failure")) return;
    const { title: heading, instructions } = exercise ?? { title: "", instructions: "" };
    const hasTabs = [exercise?.starterFiles, exercise?.fixtures].some((files) => Object.keys(files ?? {}).length > 0);
    const title = Object.assign(
      make("slot", "", make("div", "title", (typeof heading === "string" && heading) || "\u00a0")),
      { name: "title" },
    );
    const prose = Object.assign(make("div", "prose"), { innerHTML: markdownToHtml(anyVersion(instructions), baseUrl) });
    // Until the language is chosen, one version only holds the room.
    prose.classList.toggle("unseen", typeof instructions !== "string");
    const brief = make(
      "div",
      "brief",
      make("div", "heading", title),
      make("div", "instructions", prose, make("slot", "")),
    );
    const tabs = make("div", "tabs", hasTabs ? make("div", "tab") : "");
    this.frame.replaceChildren(
      brief,
      tabs,
      make("div", "editor", make("pre", "still", `${code}\n`)),
      make("div", "touch-keys"),
      make("div", "toolbar"),
    );
  }

  showFailure(message: string, retry: () => void): void {
    const button = Object.assign(make("button", "button", english({ id: "ui-retry" })), { onclick: retry });
    const failure = make("div", "panel failure", make("p", "", message), button);
    failure.role = "alert";
    this.frame.replaceChildren(failure);
  }
}
