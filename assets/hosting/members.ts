// The exercises of a workbook, seen through their public members.

import type { PythonExercise } from "../element/element";
import { readSettings } from "../element/settings";
import type { Exercise } from "../element/types";
import { listing } from "../generated/workbook/python-exercise-workbook.js";

const listings = new WeakMap<Exercise, unknown>();

export function isMember(workbook: HTMLElement, target: unknown): target is PythonExercise {
  return (
    target instanceof Element &&
    target.matches("python-exercise:defined") &&
    target.closest("python-workbook") === workbook
  );
}

export function membersOf(workbook: HTMLElement): PythonExercise[] {
  return [...workbook.querySelectorAll("python-exercise")].filter((element) => isMember(workbook, element));
}

/** `Member` in `crates/core/src/hosting/member.rs`. */
export function describe(element: PythonExercise): object {
  const { exercise, state } = element;
  const listing = exercise && state && listingOf(exercise);
  return {
    elementId: element.id,
    slottedTitle: readSettings(element, false).slottedTitle,
    listing,
    state: listing && state,
  };
}

function listingOf(exercise: Exercise): unknown {
  try {
    if (!listings.has(exercise)) listings.set(exercise, JSON.parse(listing(JSON.stringify(exercise))));
    return listings.get(exercise);
  } catch {
    // The exercise shows its own fault.
    return null;
  }
}

/** JSON for Rust, whose strings cannot hold half of a surrogate pair. */
export function toJson(value: unknown): string {
  const wellFormed = (text: string) => text.replace(/\p{Surrogate}/gu, "\ufffd");
  return JSON.stringify(value, (_, inner: unknown) => (typeof inner === "string" ? wellFormed(inner) : inner));
}

/** Sets one attribute on exercises, but leaves alone a value that the host gave. */
export class LentAttribute {
  readonly #lent = new WeakMap<Element, string | null>();

  constructor(readonly name: string) {}

  set(element: Element, value: string | null): void {
    const current = element.getAttribute(this.name);
    if (current !== null && current !== this.#lent.get(element)) return;
    this.#lent.set(element, value);
    if (value === null) element.removeAttribute(this.name);
    else if (value !== current) element.setAttribute(this.name, value);
  }
}
