/**
 * All that a job has learnt from outside: answers and clock readings.
 *
 * A browser without stack switching cannot pause Python to wait for an answer. There the job is
 * dropped and run again from this tape, which brings it back to the same place, silently.
 */
export class Tape {
  private readonly answers: (string | null)[] = [];
  /** A reading, and how many times in a row it was given. */
  private readonly readings: [number, number][] = [];
  private nextAnswer = 0;
  private nextReading = 0;
  private repeats = 0;

  /** The job has been here before, so what it does now has been done. */
  get replaying(): boolean {
    return this.nextAnswer < this.answers.length;
  }

  /** Adds an answer and goes back to the start. */
  restartWith(answer: string | null): void {
    this.answers.push(answer);
    this.nextAnswer = this.nextReading = this.repeats = 0;
  }

  answer(): string | null {
    return this.answers[this.nextAnswer++] ?? null;
  }

  read(clock: () => number): number {
    const recorded = this.replaying ? this.readings[this.nextReading] : undefined;
    if (recorded) {
      if (++this.repeats === recorded[1]) [this.nextReading, this.repeats] = [this.nextReading + 1, 0];
      return recorded[0];
    }
    const now = clock();
    const last = this.readings.at(-1);
    if (last?.[0] === now) last[1]++;
    else this.readings.push([now, 1]);
    return now;
  }
}
