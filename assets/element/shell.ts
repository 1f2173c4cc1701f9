// The shadow root, and what it shows until the WebAssembly draws the exercise.

import base from "../styles/base.css" with { type: "text" };
import editor from "../styles/editor.css" with { type: "text" };
import panels from "../styles/panels.css" with { type: "text" };

// A constructed sheet is shared by every exercise and passes a policy without `unsafe-inline`.
const sheet = new CSSStyleSheet();
sheet.replaceSync(base + editor + panels);

function make<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className: string, ...children: (Node | string)[]): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

export class Shell {
  /** What the view is mounted in. */
  readonly frame = make("div", "frame");

  constructor(element: HTMLElement) {
    const root = element.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    this.frame.part.add("frame");
    root.append(this.frame);
  }

  /** Takes up the room that the exercise will, so that the page does not jump. */
  showOutline(instructions: string, code: string): void {
    const title = Object.assign(make("slot", "", make("div", "title", "\u00a0")), { name: "title" });
    const text = instructions.split(/\n\s*\n/).filter(Boolean).map((paragraph) => make("p", "unseen", paragraph));
    const brief = make("div", "brief", make("div", "heading", title), make("div", "prose", ...text, make("slot", "")));
    this.frame.replaceChildren(brief, make("div", "editor", make("pre", "still unseen", `${code}\n`)), make("div", "toolbar"));
  }

  /** In English, because the translator is in the file that failed. */
  showFailure(message: string, retry: () => void): void {
    const button = Object.assign(make("button", "button", "Retry"), { onclick: retry });
    const failure = make("div", "panel failure", make("p", "", message), button);
    failure.role = "alert";
    this.frame.replaceChildren(failure);
  }
}
