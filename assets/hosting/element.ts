// The part of the workbook that every page downloads. The rest comes when one is used.

import { fileUrl, importFile } from "../bridges/files";
import { loadWasm } from "../element/link";
import { make } from "../element/make";
import { Catalog, catalogFor } from "../element/messages";
import { reasonOf } from "../element/outcomes";
import type { Controller } from "./controller";
import type { WorkbookProgress } from "./types";

/**
 * Gives the exercises inside it one score, contents and one file of work, and speaks to learning platforms.
 *
 * @tagname python-workbook
 * @attr name - Names the work in files and in this browser.
 * @attr learner - Keeps this person's marks and drafts apart from those of others at the same computer.
 * @attr {"best" | "latest"} scoring - Which check of each exercise counts.
 * @attr {boolean} without-drafts - Stores no marks in the browser.
 * @attr splice-origins - The parent origins that get the score and the work by SPLICE. Read once.
 * @attr {"1.2" | "2004"} scorm - The SCORM version to speak. Read once.
 * @fires {CustomEvent<WorkbookProgress>} python-workbook-score - The progress changed.
 * @slot - The exercises, among any other content.
 * @csspart overview - The progress, the contents and the buttons.
 * @csspart warnings - What the learner must know about saving.
 */
export class PythonWorkbook extends HTMLElement {
  static readonly observedAttributes = ["name", "learner", "scoring"];

  readonly #header = document.createElement("div");
  /** What happened before the controller was here. */
  readonly #missed: [Event, EventTarget | null][] = [];
  #controller: Controller | undefined;
  #loading: Promise<Controller> | undefined;

  constructor() {
    super();
    // The overview's room, so that the page does not jump.
    this.#header.style.minHeight = "56px";
    this.attachShadow({ mode: "open" }).append(this.#header, document.createElement("slot"));
    for (const name of ["graded", "change", "load", "restore"]) {
      this.addEventListener(`python-exercise-${name}`, (event) => {
        if (this.#controller) this.#controller.follow(event, event.target);
        else this.#missed.push([event, event.target]);
      });
    }
  }

  /** The combined score, from 0 to 1; `null` until the workbook has loaded. */
  get score(): number | null {
    return this.progress?.score ?? null;
  }

  /** The detail of the last `python-workbook-score` event. */
  get progress(): WorkbookProgress | null {
    return this.#controller?.progress ?? null;
  }

  /** The text of the file that "Download my work" gives. */
  async exportWork(): Promise<string> {
    return (await this.#load()).exportWork();
  }

  /** Opens such a file. Rejects, changing nothing, for any other text. */
  async importWork(text: string): Promise<void> {
    const refusal = (await this.#load()).importWork(text);
    if (refusal) throw new Error(refusal);
  }

  connectedCallback(): void {
    this.#load().then(
      (controller) => controller.followPlacement(),
      (error) => this.#showFailure(error),
    );
  }

  disconnectedCallback(): void {
    queueMicrotask(() => this.#controller?.followPlacement());
  }

  attributeChangedCallback(): void {
    this.#controller?.refresh();
  }

  #load(): Promise<Controller> {
    this.#loading ??= this.#createController().catch((error: unknown) => {
      this.#loading = undefined;
      throw error;
    });
    return this.#loading;
  }

  async #createController(): Promise<Controller> {
    const bundle = await importFile<typeof import("./main")>("workbook.js");
    // Exercises have read their drafts once their own WebAssembly is here.
    await Promise.all([bundle.load(fileUrl("workbook.wasm")), loadWasm()]);
    this.#controller = new bundle.Controller(this, this.#header, { Catalog, catalogFor });
    this.#controller.start(this.#missed.splice(0));
    return this.#controller;
  }

  /** In English, because its words are in the file that failed. */
  #showFailure(error: unknown): void {
    const retry = Object.assign(make("button", "", "Retry"), { onclick: () => this.connectedCallback() });
    const message = make("p", "", `Your score is not being recorded: ${reasonOf(error)} `, retry);
    this.#header.replaceChildren(Object.assign(message, { role: "alert" }));
  }
}
