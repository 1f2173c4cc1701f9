// CodeMirror, as the Rust view drives it. Each file keeps its own undo history and cursor.

import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  completionKeymap,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, indentMore, isolateHistory } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { openSearchPanel, searchKeymap } from "@codemirror/search";
import { Annotation, Compartment, countColumn, EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  tooltips,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { lineMark, setLineMark } from "./line-mark";
import { syntaxMarks } from "./syntax-marks";

interface Options {
  label: string;
  describedBy: string;
  readOnly: boolean;
  /** CodeMirror's own labels, by their English text. */
  phrases: Record<string, string>;
}

const INDENT = 4;
const LEAVE_WITHIN_MS = 10_000;
const fromModel = Annotation.define<true>();
const configurable = new Compartment();

const common: Extension = [
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars({ addSpecialChars: /[\u00a0\u202f]/ }),
  history(),
  indentUnit.of(" ".repeat(INDENT)),
  lineMark,
  // Whatever else Escape does, such as closing the suggestions, the next Tab leaves the editor.
  EditorView.domEventObservers({
    keydown({ key }, view) {
      if (key === "Escape") view.setTabFocusMode(LEAVE_WITHIN_MS);
    },
  }),
  keymap.of([
    { key: "Tab", run: (view) => acceptCompletion(view) || indent(view), shift: indentLess },
    ...closeBracketsKeymap,
    ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
    ...historyKeymap,
    ...searchKeymap,
  ]),
];

const forPython: Extension = [
  python(),
  syntaxHighlighting(classHighlighter),
  bracketMatching(),
  closeBrackets(),
  indentOnInput(),
  syntaxMarks,
  autocompletion({ defaultKeymap: false, icons: false, filterStrict: true }),
  // Suggestions stay inside the editor: over the toolbar, a press meant for Run would take one.
  tooltips({ tooltipSpace: (view) => view.dom.getBoundingClientRect() }),
  // Enter always starts a new line, so that a suggestion is never taken by accident.
  keymap.of(completionKeymap.filter(({ key }) => key !== "Enter")),
];

function indent(view: EditorView): boolean {
  const { state } = view;
  const { empty, head } = state.selection.main;
  if (state.readOnly || !empty) return indentMore(view);
  const column = countColumn(state.sliceDoc(state.doc.lineAt(head).from, head), INDENT);
  view.dispatch(state.replaceSelection(" ".repeat(INDENT - (column % INDENT))), {
    scrollIntoView: true,
    userEvent: "input.indent",
  });
  return true;
}

function configuration({ label, describedBy, readOnly, phrases }: Options): Extension {
  return [
    EditorState.readOnly.of(readOnly),
    EditorState.phrases.of(phrases),
    EditorView.editable.of(!readOnly),
    EditorView.contentAttributes.of({ "aria-label": label, "aria-describedby": describedBy, tabindex: "0" }),
  ];
}

export class Editor {
  readonly #view: EditorView;
  readonly #onEdit: (path: string, text: string) => void;
  readonly #others = new Map<string, EditorState>();
  #path: string;
  #options: Options;

  // Each update of the view makes the browser lay the page out, so none is made without need.
  constructor(
    parent: HTMLElement,
    path: string,
    text: string,
    options: Options,
    onEdit: (path: string, text: string) => void,
  ) {
    this.#onEdit = onEdit;
    this.#path = path;
    this.#options = options;
    this.#view = new EditorView({ parent, state: this.#newState(path, text) });
  }

  show(path: string, text: string): void {
    const view = this.#view;
    if (path !== this.#path) {
      this.#others.set(this.#path, view.state);
      this.#path = path;
      view.setState(this.#others.get(path) ?? this.#newState(path, text));
      view.dispatch({ effects: configurable.reconfigure(configuration(this.#options)) });
    }
    const insert = view.state.toText(text);
    if (!insert.eq(view.state.doc)) {
      const selection = { anchor: Math.min(view.state.selection.main.head, insert.length) };
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert },
        selection,
        annotations: [fromModel.of(true), isolateHistory.of("full")],
      });
    }
  }

  configure(options: Options): void {
    if (JSON.stringify(options) === JSON.stringify(this.#options)) return;
    this.#options = options;
    this.#view.dispatch({ effects: configurable.reconfigure(configuration(options)) });
  }

  /** `line` counts from 1; `kind` becomes a class. */
  mark(line: number | undefined, kind: string): void {
    const view = this.#view;
    const from = line === undefined ? undefined : this.#startOf(line);
    if (from === undefined && view.state.field(lineMark).size === 0) return;
    view.dispatch({ effects: setLineMark.of(from === undefined ? null : { from, kind }) });
    if (from === undefined) return;
    // Scrolls the editor alone: the page must stay where the learner is looking.
    const { top, bottom } = view.lineBlockAt(from);
    const scroller = view.scrollDOM;
    if (top < scroller.scrollTop || bottom > scroller.scrollTop + scroller.clientHeight)
      scroller.scrollTop = top - scroller.clientHeight / 2;
  }

  goTo(line: number): void {
    this.#view.dispatch({ selection: { anchor: this.#startOf(line) }, scrollIntoView: true });
    this.focus();
  }

  /** A key of the touch row: `Tab`, `Shift-Tab` or text. */
  press(key: string): void {
    const view = this.#view;
    if (key === "Tab") indent(view);
    else if (key === "Shift-Tab") indentLess(view);
    else if (!view.state.readOnly)
      view.dispatch(view.state.replaceSelection(key), { scrollIntoView: true, userEvent: "input.type" });
    this.focus();
  }

  search(): void {
    openSearchPanel(this.#view);
  }

  focus(): void {
    this.#view.focus();
  }

  destroy(): void {
    this.#view.destroy();
  }

  #startOf(line: number): number {
    const { doc } = this.#view.state;
    return doc.line(Math.max(1, Math.min(line, doc.lines))).from;
  }

  #newState(path: string, doc: string): EditorState {
    const reportEdits = EditorView.updateListener.of(({ transactions, state }) => {
      if (transactions.some((change) => change.docChanged && !change.annotation(fromModel)))
        this.#onEdit(path, state.doc.toString());
    });
    return EditorState.create({
      doc,
      extensions: [
        path.endsWith(".py") ? forPython : [],
        common,
        configurable.of(configuration(this.#options)),
        reportEdits,
      ],
    });
  }
}
