import { inTurns } from "./turns";

const inTurn = inTurns(1);
const watched = new WeakMap<Element, () => void>();

// One for all, because it tells of elements in the order that they were given to it.
const observer = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      observer.unobserve(target);
      inTurn(() => watched.get(target)?.());
    }
  },
  { rootMargin: "100%" },
);

/** Calls `onNear` when the element is within a screen of the viewport. Returns what ends the watch. */
export function whenNear(element: Element, onNear: () => void): () => void {
  watched.set(element, onNear);
  observer.observe(element);
  return () => {
    watched.delete(element);
    observer.unobserve(element);
  };
}
