const TURN_MS = 10;

/**
 * Returns a function that does work at once up to `perTurn` times, and the rest in later turns, so
 * that the first of many exercises can be used before the last is drawn.
 */
export function inTurns(perTurn: number): (work: () => void) => void {
  const waiting: (() => void)[] = [];
  let taken = 0;

  function take(work: () => void): void {
    if (taken++ === 0) setTimeout(nextTurn, TURN_MS);
    work();
  }

  function nextTurn(): void {
    taken = 0;
    for (const work of waiting.splice(0, perTurn)) take(work);
  }

  return (work) => (taken < perTurn ? take(work) : void waiting.push(work));
}
