import type { Controller } from "../generated/element/python-exercise-element.js";
import { EarlyWork, entryFileOf } from "./early-work";
import { Link } from "./link";
import { resolveUrl } from "./markdown";
import { addMessages, type Catalog, catalogFor } from "./messages";
import { ungradedResult, unstartedRun } from "./outcomes";
import { enter, leave, type Resident, refreshAll } from "./page";
import { readSettings } from "./settings";
import { Shell } from "./shell";
import { type Delivery, Source } from "./source";
import { inTurns } from "./turns";
import type { CheckResult, Exercise, Fault, Files, RunResult, Scaffolder, State } from "./types";

const mountInTurn = inTurns(3);

/** In the order in which values given before the upgrade are applied. */
const PROPERTIES = [
  "learner",
  "withoutDrafts",
  "src",
  "exercise",
  "state",
  "files",
  "value",
  "scaffolder",
  "name",
  "readOnly",
  "disabled",
  "locked",
];

/**
 * A graded Python exercise. `docs/element.md` describes every member, event, part and CSS property.
 *
 * @tagname python-exercise
 * @attr {"light" | "dark" | "auto"} theme
 * @attr packages - For an exercise written as children.
 * @attr requires - For an exercise written as children.
 * @fires {CustomEvent<CheckResult>} python-exercise-graded - A check finished.
 * @fires {CustomEvent<{index: number, total: number, test: TestResult}>} python-exercise-test - One test ended.
 * @fires {CustomEvent<RunResult>} python-exercise-run - A run finished.
 * @fires {CustomEvent<{value: string, files: Files}>} python-exercise-change - The learner changed their files.
 * @fires {CustomEvent<Exercise>} python-exercise-load - An exercise arrived.
 * @fires {CustomEvent<State>} python-exercise-restore - A draft, a state or an undo replaced the work.
 * @slot - Instructions.
 * @slot title - The title.
 * @csspart frame
 * @csspart brief
 * @csspart title
 * @csspart instructions
 * @csspart tab
 * @csspart editor
 * @csspart toolbar
 * @csspart button
 * @csspart check-button
 * @csspart run-button
 * @csspart stop-button
 * @csspart hint-button
 * @csspart reset-button
 * @csspart hints
 * @csspart status
 * @csspart panel
 * @csspart console
 * @csspart picture
 */
export class PythonExercise extends HTMLElement {
  static readonly formAssociated = true;
  static readonly observedAttributes = [
    "src",
    "name",
    "lang",
    "readonly",
    "disabled",
    "locked",
    "learner",
    "without-drafts",
    "draft-scope",
    "package-base-url",
    "package-index-url",
  ];

  /** Adds a language, or overrides messages of one, from Fluent text. */
  static addLanguage(tag: string, fluent: string): void {
    addMessages(tag, fluent);
    refreshAll();
  }

  readonly #internals = this.attachInternals();
  readonly #shell = new Shell(this);
  readonly #early = new EarlyWork();
  readonly #source = new Source(
    this,
    (delivery) => this.#deliver(delivery),
    () => this.#configure(),
  );
  readonly #link = new Link(
    {
      emit: (name, detail) => this.#emit(name, detail),
      workChanged: () => this.#updateFormValue(),
      refreshSource: () => this.#source.refresh(),
      scaffold: async (code, result) => this.#scaffolder?.(code, result),
    },
    (fault) => this.#shell.showFailure(fault.message, () => void this.#link.connect()),
  );
  readonly #resident: Resident = {
    surroundingsChanged: () => this.#configure(),
    storageChanged: (key) => this.#link.controller?.storageChanged(key),
  };
  #scaffolder: Scaffolder | null = null;
  #catalog: Catalog | undefined;
  #language = "";
  #mounted = false;

  constructor() {
    super();
    for (const intent of ["focusin", "pointerenter"]) {
      this.addEventListener(intent, () => this.#link.tell((controller) => controller.prepare()));
    }
    // A value set before the upgrade is an own property, which hides the accessor.
    for (const name of PROPERTIES.filter((name) => Object.hasOwn(this, name))) {
      const value: unknown = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }

  /** The exercise as a plain object; `null` while `src` loads. */
  get exercise(): Exercise | null {
    return this.#source.exercise;
  }
  set exercise(exercise: Exercise | null) {
    this.#source.exercise = exercise ?? null;
  }

  /** The learner's code in the entry file. */
  get value(): string {
    this.#source.read();
    return this.#link.controller?.value() ?? this.files[entryFileOf(this.exercise)] ?? "";
  }
  set value(value: string) {
    const code = String(value ?? "");
    this.#source.read();
    this.#early.code = code;
    this.#link.tell((controller) => controller.setValue(code));
    this.#updateFormValue();
  }

  /** All the learner's files by path. Files left out when setting it go back to the starter's. */
  get files(): Files {
    this.#source.read();
    return (this.#link.controller?.files() as Files | undefined) ?? this.#early.over(this.exercise);
  }
  set files(given: Files) {
    const files = { ...given };
    for (const [path, text] of Object.entries(files)) {
      if (typeof text !== "string") throw new TypeError(`files["${path}"] must be a string`);
    }
    this.#source.read();
    Object.assign(this.#early, { files, code: undefined });
    this.#link.tell((controller) => controller.setFiles(files));
    this.#updateFormValue();
  }

  /** Files, hints shown and the last result, as one JSON value; `null` while the exercise loads. */
  get state(): State | null {
    const { exercise, files } = this;
    if (this.#link.controller) return this.#link.controller.state() as State | null;
    return exercise
      ? { version: 1, exerciseId: exercise.id, result: null, ...this.#early.state, files }
      : this.#early.state;
  }
  set state(state: State | null) {
    this.#restore(state, { keepEdits: false, saveDraft: false });
  }

  /** Supplies hints once the author's have all been shown. */
  get scaffolder(): Scaffolder | null {
    return this.#scaffolder;
  }
  set scaffolder(scaffolder: Scaffolder | null) {
    this.#scaffolder = scaffolder ?? null;
    this.#configure();
  }

  get src(): string {
    return this.getAttribute("src") ?? "";
  }
  set src(src: string) {
    this.#reflect("src", src);
  }

  get name(): string {
    return this.getAttribute("name") ?? "";
  }
  set name(name: string) {
    this.#reflect("name", name);
  }

  /** Keeps this person's drafts apart from those of others at the same computer. */
  get learner(): string | null {
    return this.getAttribute("learner");
  }
  set learner(learner: string | null) {
    this.#reflect("learner", learner);
  }

  /** Why the learner cannot work on it yet; `null` if they can. */
  get locked(): string | null {
    return this.getAttribute("locked");
  }
  set locked(reason: string | null) {
    this.#reflect("locked", reason);
  }

  get readOnly(): boolean {
    return this.hasAttribute("readonly");
  }
  set readOnly(on: boolean) {
    this.toggleAttribute("readonly", Boolean(on));
  }

  get disabled(): boolean {
    return this.hasAttribute("disabled");
  }
  set disabled(on: boolean) {
    this.toggleAttribute("disabled", Boolean(on));
  }

  get withoutDrafts(): boolean {
    return this.hasAttribute("without-drafts");
  }
  set withoutDrafts(on: boolean) {
    this.toggleAttribute("without-drafts", Boolean(on));
  }

  get form(): HTMLFormElement | null {
    return this.#internals.form;
  }

  /** Grades the learner's files. Never rejects. */
  check(): Promise<CheckResult> {
    this.#source.refresh();
    const failed = (fault: Fault): CheckResult => {
      const result = ungradedResult(this.exercise?.id ?? "", this.value, fault);
      if (fault.kind !== "cancelled") this.#emit("graded", result);
      return result;
    };
    return this.#link.ask((controller) => controller.check(), failed);
  }

  /** Runs the entry file as `__main__`. Without `stdin`, `input()` asks in the console. */
  run(options?: { stdin?: string }): Promise<RunResult> {
    const stdin = options?.stdin?.toString();
    this.#source.refresh();
    return this.#link.ask((controller) => controller.run(stdin), unstartedRun);
  }

  /** Ends what is running. */
  stop(): void {
    this.#link.cancel();
    this.#link.controller?.stop();
  }

  /** Goes back to the starter code. The learner can undo it. */
  reset(): void {
    this.#source.read();
    this.#link.cancel();
    Object.assign(this.#early, new EarlyWork());
    this.#link.tell((controller) => controller.reset());
    this.#updateFormValue();
  }

  /** Restores `state`, unless the learner has other work here: they then choose between the two. */
  offerState(state: State | null, options?: { saveDraft?: boolean }): void {
    this.#restore(state, { keepEdits: true, saveDraft: Boolean(options?.saveDraft) });
  }

  override focus(options?: FocusOptions): void {
    if (this.#link.controller) this.#mount(this.#link.controller);
    this.#shell.frame.querySelector<HTMLElement>("[role=textbox]")?.focus(options);
  }

  connectedCallback(): void {
    enter(this.#resident);
    this.#configure();
    this.#source.read();
    this.#link.tell((controller) => mountInTurn(() => this.#mount(controller)));
    this.#outline();
  }

  disconnectedCallback(): void {
    // A move is a removal and an insertion in one go, and interrupts nothing.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#link.cancel();
      this.#mounted = false;
      this.#link.tell((controller) => controller.unmount());
      leave(this.#resident);
    });
  }

  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    if (before === value) return;
    this.#configure();
    if (name === "src") this.#source.srcChanged();
    if (name === "name") this.#updateFormValue();
  }

  formResetCallback(): void {
    this.reset();
  }

  formDisabledCallback(): void {
    this.#configure();
  }

  #reflect(name: string, value: string | null): void {
    if (value === null || value === undefined) this.removeAttribute(name);
    else this.setAttribute(name, value);
  }

  #emit(name: string, detail: unknown): void {
    const dispatch = (): boolean =>
      this.dispatchEvent(new CustomEvent(`python-exercise-${name}`, { detail, bubbles: true, composed: true }));
    // These two arise in the middle of a change; listeners should see its end.
    if (name === "load" || name === "restore") queueMicrotask(dispatch);
    else dispatch();
  }

  #restore(state: State | null, terms: { keepEdits: boolean; saveDraft: boolean }): void {
    if (!state) return;
    this.#source.read();
    if (state.version === 1) Object.assign(this.#early, { state, files: state.files, code: undefined });
    this.#link.tell((controller) => controller.setState(state, terms));
  }

  #deliver(delivery: Delivery): void {
    this.#configure();
    this.#link.tell((controller) => {
      controller.setSource(delivery);
      if (typeof delivery === "object" && "text" in delivery && this.exercise) this.#emit("load", this.exercise);
    });
    if (typeof delivery === "object" && this.#shell.frame.hasChildNodes()) this.#outline();
    this.#updateFormValue();
  }

  #mount(controller: Controller): void {
    if (!this.isConnected) return;
    this.#mounted = true;
    controller.mount(this.#shell.frame);
  }

  #outline(): void {
    if (!this.#mounted && this.isConnected)
      this.#shell.showOutline(this.exercise, this.value, resolveUrl(this.src, this.baseURI));
  }

  #configure(): void {
    const settings = readSettings(this, this.#scaffolder !== null);
    this.#link.tell((controller) => controller.configure(settings));
    this.#language = settings.lang;
    void catalogFor(settings.lang).then((catalog) => {
      if (this.#language !== settings.lang || this.#catalog === catalog) return;
      this.#catalog = catalog;
      this.#link.tell((controller) => controller.setCatalog(catalog));
    });
  }

  /** The entry file goes under `name`, and each further file under `name/path`. */
  #updateFormValue(): void {
    if (!this.name) return;
    const data = new FormData();
    const entry = entryFileOf(this.exercise);
    for (const [path, text] of Object.entries(this.files))
      data.append(path === entry ? this.name : `${this.name}/${path}`, text);
    this.#internals.setFormValue(data);
  }
}
