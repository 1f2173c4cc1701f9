import { inTurns } from "./turns";

const inTurn = inTurns(1);

/** Calls `onNear` when the element is within a screen of the viewport. Returns what ends the watch. */
export function whenNear(element: Element, onNear: () => void): () => void {
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      inTurn(onNear);
    },
    { rootMargin: "100%" },
  );
  observer.observe(element);
  return () => observer.disconnect();
}
