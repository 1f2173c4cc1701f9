// Everything outside the interpreter that one job can see or touch.

import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import type { Ending } from "../generated/Ending";
import type { Event } from "../generated/Event";
import type { Job } from "../generated/Job";
import type { Stream } from "../generated/Stream";
import { Outbox } from "./outbox";
import { Stopwatch } from "./stopwatch";
import { Tape } from "./tape";

/** Thrown through the interpreter's frames, where no Python `except` can catch it. */
export class Halt {
  constructor(readonly reason: Ending | "waiting") {}
}

export interface Link {
  post(events: Event[]): void;
  /** Resolves with the answer to the last question. */
  answer(): Promise<string | null>;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** A report can hold a long trace or a picture, but not the whole heap. */
const MAX_REPORT_BYTES = 32 << 20;

class Source {
  constructor(private bytes: Uint8Array) {}

  read(into: Uint8Array): number {
    const chunk = this.bytes.subarray(0, into.length);
    into.set(chunk);
    this.bytes = this.bytes.subarray(chunk.length);
    return chunk.length;
  }
}

export class World {
  readonly outbox: Outbox;
  readonly stopwatch: Stopwatch;
  readonly tape = new Tape();
  /** Tells the harness's messages from those of learner code that found the descriptor. */
  private readonly token = [...crypto.getRandomValues(new Uint32Array(3))].join("-");
  stdin = new Source(new Uint8Array());
  /** What the harness reads: first its request, then each answer. */
  control = new Source(new Uint8Array());
  private entropy = xoroshiro128plusFromState([1, 1, 1, 1]);
  private laps: number;
  private pause: (() => Promise<void> | undefined) | undefined;
  outOfMemory = false;
  hasHeadroom = false;

  constructor(
    private readonly job: Job,
    private readonly link: Link,
    private readonly canSuspend: boolean,
  ) {
    this.outbox = new Outbox(link.post, job.maxOutputBytes, job.stdin === null);
    this.stopwatch = new Stopwatch(job.timeoutMs, job.totalTimeoutMs ?? Number.POSITIVE_INFINITY);
    this.laps = job.laps;
  }

  /** Called before the job runs, and before each replay of it. */
  begin(): void {
    const { request, stdin, seed, flatRecursion } = this.job;
    this.stdin = new Source(encoder.encode(stdin ?? ""));
    this.control = new Source(
      encoder.encode(JSON.stringify({ token: this.token, interactive: stdin === null, flatRecursion, request })),
    );
    this.entropy = xoroshiro128plusFromState(seed.map((word) => word | 0));
    this.stopwatch.resume();
    this.lap();
  }

  private lap(): void {
    this.stopwatch.lap();
    this.outbox.send({ type: "lap" });
  }

  print(stream: Stream, bytes: Uint8Array): void {
    if (!this.tape.replaying) this.outbox.write(stream, bytes);
  }

  fillRandomly(bytes: Uint8Array): void {
    for (let index = 0; index < bytes.length; index++) bytes[index] = this.entropy.next() >>> 24;
  }

  /** Milliseconds since 1970, or since the worker started. */
  now(monotonic: boolean): number {
    const clock = monotonic ? () => performance.now() : Date.now;
    return this.canSuspend ? clock() : this.tape.read(clock);
  }

  /** A message from `harness/host.py`: the token, a verb, and the verb's text, split by spaces. */
  command(bytes: Uint8Array): void {
    if (bytes.length > MAX_REPORT_BYTES) return;
    const [token, verb = ""] = decoder.decode(bytes.subarray(0, 64)).split(" ", 2);
    if (token !== this.token) return;
    const body = bytes.subarray(token.length + verb.length + 2);
    if (verb === "ask") this.ask(decoder.decode(body));
    else if (verb === "prompt") this.print("prompt", body);
    else if (this.tape.replaying) this.stopwatch.lap();
    else if (verb === "report") this.outbox.send({ type: "report", json: decoder.decode(body) });
    else if (verb === "sleep") this.sleep(Number(decoder.decode(body)) * 1000);
    else if (verb === "lap" && this.laps-- > 0) this.lap();
  }

  /** Called when the harness waits for its last command to be carried out. */
  wait(): Promise<void> | undefined {
    const pause = this.pause;
    this.pause = undefined;
    return pause?.();
  }

  private ask(json: string): void {
    const give = (answer: string | null) => {
      this.control = new Source(encoder.encode(answer ?? ""));
      this.stopwatch.resume();
      this.lap();
    };
    if (this.tape.replaying) {
      give(this.tape.answer());
      return;
    }
    this.stopwatch.elapsedMs();
    this.outbox.send({ type: "question", json });
    if (!this.canSuspend) throw new Halt("waiting");
    this.pause = () => this.link.answer().then(give);
  }

  private sleep(milliseconds: number): void {
    this.outbox.send();
    const end = this.stopwatch.elapsedMs() + milliseconds;
    const left = () => {
      const remaining = this.stopwatch.remainingMs();
      if (remaining <= 0) throw new Halt("timeout");
      return Math.min(end - this.stopwatch.elapsedMs(), remaining);
    };
    if (!this.canSuspend) {
      while (left() > 0);
      return;
    }
    this.pause = async () => {
      // In short naps, which the stopwatch does not take for the device sleeping.
      for (let nap = left(); nap > 0; nap = left()) await new Promise((wake) => setTimeout(wake, Math.min(nap, 250)));
    };
  }
}
