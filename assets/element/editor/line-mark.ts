// One marked line: that of an error, or the debugger's.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

export const setLineMark = StateEffect.define<{ from: number; kind: string } | null>();

export const lineMark = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, docChanged }) {
    const effect = effects.find((effect) => effect.is(setLineMark));
    if (!effect) return docChanged ? Decoration.none : marks;
    return effect.value
      ? Decoration.set(Decoration.line({ class: `${effect.value.kind}-line` }).range(effect.value.from))
      : Decoration.none;
  },
  provide: (field) => EditorView.decorations.from(field),
});
