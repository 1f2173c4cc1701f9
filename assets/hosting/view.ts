// Draws the overview. Every text comes ready from Rust.

import { make } from "../element/make";
import base from "../styles/base.css" with { type: "text" };
import buttons from "../styles/buttons.css" with { type: "text" };
import colours from "../styles/colours.css" with { type: "text" };
import own from "../styles/overview.css" with { type: "text" };
import type { WorkbookProgress } from "./types";

export interface View {
  progress: WorkbookProgress;
  summary: string;
  rows: { title: string; standing: string; label: string; lock: string | null }[];
  faults: string[];
  warnings: string[];
  notice: string | null;
  labels: Record<"contents" | "name" | "download" | "open", string>;
}

interface Actions {
  show(index: number): void;
  download(): void;
  open(): void;
}

const sheet = new CSSStyleSheet();
sheet.replaceSync(colours + base + buttons + own);

/** Its parts stay in place, so that the focus does and screen readers hear only of changes. */
export class Overview {
  readonly #contents = make("span", "strong");
  readonly #strip = make("span", "strip");
  readonly #summary = make("span", "muted");
  readonly #rows = make("ol", "rows");
  readonly #nameLabel = make("span", "muted");
  readonly #name = Object.assign(make("input", ""), { autocomplete: "name" });
  readonly #download = make("button", "button");
  readonly #open = make("button", "button");
  readonly #notice = Object.assign(make("div", "messages"), { role: "status" });
  readonly #faults = Object.assign(make("div", "messages bad"), { role: "alert" });
  readonly #warnings = Object.assign(make("div", "messages warn"), { role: "alert" });

  constructor(
    header: HTMLElement,
    private readonly actions: Actions,
  ) {
    this.#download.onclick = actions.download;
    this.#open.onclick = actions.open;
    const tools = make("div", "toolbar", make("label", "", this.#nameLabel, this.#name), this.#download, this.#open);
    const details = make(
      "details",
      "",
      make("summary", "", this.#contents, this.#strip, this.#summary),
      this.#rows,
      tools,
    );
    const overview = make("div", "frame", details, this.#notice, this.#faults);
    overview.part.add("overview");
    const warnings = make("div", "frame", this.#warnings);
    warnings.part.add("warnings");
    header.setAttribute("exportparts", "overview, warnings");
    header.replaceChildren();
    // A root of its own keeps the styles away from the slot.
    const root = header.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    root.append(overview, warnings);
  }

  get typedName(): string {
    return this.#name.value;
  }

  draw({ summary, rows, faults, warnings, notice, labels }: View): void {
    this.#contents.textContent = labels.contents;
    this.#nameLabel.textContent = labels.name;
    this.#download.textContent = labels.download;
    this.#open.textContent = labels.open;
    this.#summary.textContent = summary;
    fill(
      this.#strip,
      rows.map((row) => make("span", `is-${row.standing}`)),
    );
    fill(
      this.#rows,
      rows.map((row, index) => {
        const title = Object.assign(make("button", "link", row.title), { onclick: () => this.actions.show(index) });
        return make("li", `is-${row.standing}`, title, make("span", "badge", row.label));
      }),
    );
    const paragraphs = (lines: string[]) => lines.map((line) => make("p", "", line));
    fill(this.#notice, paragraphs(notice ? [notice] : []));
    fill(this.#faults, paragraphs(faults));
    fill(this.#warnings, paragraphs(warnings));
  }
}

function fill(parent: HTMLElement, children: HTMLElement[]): void {
  const isSame =
    children.length === parent.children.length &&
    children.every((child, index) => child.isEqualNode(parent.children[index] ?? null));
  if (!isSame) parent.replaceChildren(...children);
}
