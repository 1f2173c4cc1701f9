// Carries what happens in the page to the `Book`, and what the `Book` decides back to the page.

import { downloadText, pickText } from "../element/disk";
import type { PythonExercise } from "../element/element";
import { readSettings } from "../element/settings";
import type { State } from "../element/types";
import { Book, maxWorkBytes } from "../generated/workbook/python-exercise-workbook.js";
import { describe, isMember, LentAttribute, membersOf, toJson } from "./members";
import { Splice } from "./splice";
import { type Messages, Translator } from "./translator";
import type { WorkbookProgress } from "./types";
import { Overview, type View } from "./view";

/** How long the platform may lag behind the learner's typing. */
const REPORT_EDITS_AFTER_MS = 3000;

interface Offer {
  index: number;
  state: State;
  saveDraft: boolean;
}

export class Controller {
  progress: WorkbookProgress | null = null;

  readonly #book = new Book();
  readonly #overview: Overview;
  readonly #translator: Translator;
  readonly #locks = new LentAttribute("locked");
  readonly #learners = new LentAttribute("learner");
  readonly #changes = new MutationObserver(() => this.#refreshSoon());
  #members: PythonExercise[] = [];
  #learner: string | null = null;
  #splice: Splice | undefined;
  #placed: AbortController | undefined;
  #refreshTimer: ReturnType<typeof setTimeout> | undefined;
  #reportTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly element: HTMLElement,
    header: HTMLElement,
    messages: Messages,
  ) {
    this.#translator = new Translator(messages, () => this.#draw());
    this.#overview = new Overview(header, {
      show: (index) => {
        this.#members[index]?.scrollIntoView();
        this.#members[index]?.focus({ preventScroll: true });
      },
      download: () => this.#download(),
      open: () => void this.#open(),
    });
  }

  start(missed: [Event, EventTarget | null][]): void {
    const scorm = this.element.getAttribute("scorm");
    if (scorm !== null) this.#book.startScorm(scorm);
    const origins = this.#book.allowedOrigins(this.element.getAttribute("splice-origins") ?? "");
    if (origins.length > 0 && parent !== window) this.#splice = new Splice(this.#book, origins, () => this.#report());
    this.refresh();
    for (const [event, target] of missed) this.follow(event, target);
  }

  /** Listens to the page for as long as the workbook is in it. */
  followPlacement(): void {
    this.#placed?.abort();
    this.#changes.disconnect();
    if (!this.element.isConnected) {
      this.#report();
      return;
    }
    this.#placed = new AbortController();
    const { signal } = this.#placed;
    this.#changes.observe(this.element, { subtree: true, childList: true });
    this.#changes.observe(document, { subtree: true, attributeFilter: ["lang"] });
    addEventListener("storage", ({ key }) => key === this.#storageKey() && this.#refreshSoon(), { signal });
    addEventListener("online", () => this.#report(), { signal });
    document.addEventListener("visibilitychange", () => this.#report(), { signal });
    addEventListener("pagehide", () => this.#leave(), { signal });
    this.#splice?.listen(signal);
    this.refresh();
  }

  follow({ type, detail }: Event & { detail?: unknown }, target: EventTarget | null): void {
    if (!isMember(this.element, target)) return;
    if (type === "python-exercise-graded") {
      this.#book.checked(toJson(detail));
      this.#report();
    } else if (type === "python-exercise-change") {
      this.#book.edited(target.exercise?.id ?? "");
      this.#reportTimer ??= setTimeout(() => this.#report(), REPORT_EDITS_AFTER_MS);
    } else {
      this.#refreshSoon();
    }
  }

  refresh(): void {
    this.#read();
    this.#draw();
  }

  exportWork(): string {
    this.refresh();
    return this.#book.work(this.#overview.typedName);
  }

  /** Returns why the text was refused, if it was. */
  importWork(text: string): string | undefined {
    const refusal = this.#book.open(text, this.#translator);
    this.refresh();
    this.#report();
    return refusal;
  }

  #download(): void {
    const name = [this.element.getAttribute("name"), this.#overview.typedName.trim()].filter(Boolean).join(" - ");
    downloadText(`${name || "work"}.json`, this.exportWork());
  }

  async #open(): Promise<void> {
    // What is too large, or is not text, is no file of work either.
    const text = await pickText(maxWorkBytes()).catch(() => "");
    if (text !== undefined) this.importWork(text);
  }

  #refreshSoon(): void {
    clearTimeout(this.#refreshTimer);
    this.#refreshTimer = setTimeout(() => this.refresh());
  }

  #report(): void {
    clearTimeout(this.#reportTimer);
    this.#reportTimer = undefined;
    this.#read();
    if (!this.#splice?.isWaiting) {
      const message = this.#book.report();
      this.#splice?.post(message);
    }
    this.#draw();
  }

  #leave(): void {
    if (this.#splice) this.#splice.isWaiting = false;
    this.#report();
    this.#book.finishScorm(performance.now() / 1000);
  }

  #read(): void {
    const learner = this.#book.learner ?? this.element.getAttribute("learner");
    if (learner !== this.#learner) this.#book.forgetLearner();
    this.#learner = learner;
    this.#book.configure(this.element.getAttribute("name") ?? "", this.element.getAttribute("scoring"));
    this.#members = membersOf(this.element);
    for (const member of this.#members) this.#learners.set(member, learner);
    const offers: Offer[] = JSON.parse(this.#book.setMembers(toJson(this.#members.map(describe))));
    for (const { index, state, saveDraft } of offers) this.#members[index]?.offerState(state, { saveDraft });
    if (!this.element.hasAttribute("without-drafts")) this.#storeMarks();
    void this.#translator.follow(readSettings(this.element, false).lang);
  }

  #storageKey(): string {
    return `python-workbook:${JSON.stringify([location.pathname, this.element.getAttribute("name"), this.#learner])}`;
  }

  #storeMarks(): void {
    try {
      const stored = localStorage.getItem(this.#storageKey()) ?? "";
      const marks = this.#book.joinStoredMarks(stored);
      if (marks) localStorage.setItem(this.#storageKey(), marks);
    } catch {
      // Each exercise tells the learner when storage is blocked or full.
    }
  }

  #draw(): void {
    const view: View = JSON.parse(this.#book.view(this.#translator));
    this.#overview.draw(view);
    for (const [index, member] of this.#members.entries()) this.#locks.set(member, view.rows[index]?.lock ?? null);
    if (JSON.stringify(view.progress) === JSON.stringify(this.progress)) return;
    this.progress = view.progress;
    const event = new CustomEvent("python-workbook-score", { detail: view.progress, bubbles: true, composed: true });
    this.element.dispatchEvent(event);
  }
}
