// Underlines the first place that does not parse, except on the line that is being typed.

import { syntaxTree } from "@codemirror/language";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin } from "@codemirror/view";

/** Lines with Python that Lezer's grammar lacks: `1.`, a bare `yield`, empty patterns and the like. */
const BEYOND_GRAMMAR =
  /\b\d+\.(?![\w.])|\byield\s*($|[)#])|^\s*case\b.*(\[\]|\(\)|\{\})|\bwith\b.*\bas\s*(\(|\w+[.[])|\bt["']|\{\w+:=/;

function findMistake({ state, viewport, hasFocus }: EditorView): DecorationSet {
  const tree = syntaxTree(state);
  const cursor = tree.cursor();
  // Later errors mostly follow from the first, so only that one is worth showing.
  while (!cursor.type.isError) {
    if (!cursor.next() || cursor.from > viewport.to) return Decoration.none;
  }
  if (tree.length < state.doc.length && cursor.to >= tree.length) return Decoration.none;
  // Something missing has no width: the last word before it stands in.
  const before =
    cursor.from === cursor.to ? /\S+(?=\s*$)/.exec(state.sliceDoc(Math.max(0, cursor.from - 80), cursor.from)) : null;
  const from = before ? Math.max(0, cursor.from - 80) + before.index : cursor.from;
  const line = state.doc.lineAt(from);
  if (BEYOND_GRAMMAR.test(line.text)) return Decoration.none;
  const to = before ? from + before[0].length : Math.min(cursor.to, line.to);
  const caret = state.selection.main.head;
  if (from >= to || (hasFocus && caret >= line.from && state.sliceDoc(line.to, caret).trim() === ""))
    return Decoration.none;
  return Decoration.set(
    Decoration.mark({ class: "syntax-mark", attributes: { title: state.phrase("Syntax") } }).range(from, to),
  );
}

export const syntaxMarks = ViewPlugin.define(
  (view) => ({
    marks: findMistake(view),
    update({ view }) {
      this.marks = findMistake(view);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);
