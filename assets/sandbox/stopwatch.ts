/** A longer silence means that the device slept. If C code was busy instead, the page's watchdog sees it. */
const SLEEP_GAP_MS = 1500;

/** Counts the time that a job really had. */
export class Stopwatch {
  private lastRead = performance.now();
  private lapStart = 0;
  private elapsed = 0;

  constructor(
    private readonly lapLimitMs: number,
    private readonly totalLimitMs: number,
  ) {}

  elapsedMs(): number {
    const now = performance.now();
    if (now - this.lastRead < SLEEP_GAP_MS) this.elapsed += now - this.lastRead;
    this.lastRead = now;
    return this.elapsed;
  }

  remainingMs(): number {
    return Math.min(this.lapStart + this.lapLimitMs, this.totalLimitMs) - this.elapsedMs();
  }

  lap(): void {
    this.lapStart = this.elapsedMs();
  }

  /** Leaves out the time since the last reading. */
  resume(): void {
    this.lastRead = performance.now();
  }
}
