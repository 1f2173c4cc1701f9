import type { Event } from "../generated/Event";
import type { Stream } from "../generated/Stream";

const FLUSH_INTERVAL_MS = 25;
/** Sent at once, in case the job is killed right after printing. */
const PROMPT_WRITES = 32;

/** Sends a job's events in order, with its output batched and capped. */
export class Outbox {
  private readonly decoders = new Map<Stream, TextDecoder>();
  private pending: { stream: Stream; text: string }[] = [];
  private lastFlush = 0;
  private writes = 0;
  truncated = false;

  constructor(
    private readonly post: (events: Event[]) => void,
    private room: number,
    /** Whether someone watches the output as it comes. */
    private readonly live: boolean,
  ) {}

  write(stream: Stream, bytes: Uint8Array): void {
    this.truncated ||= bytes.length > this.room;
    const kept = bytes.subarray(0, this.room);
    if (kept.length === 0) return;
    this.room -= kept.length;
    const decoder = this.decoders.get(stream) ?? new TextDecoder("utf-8", { ignoreBOM: true });
    this.decoders.set(stream, decoder);
    const text = decoder.decode(kept, { stream: true });
    const last = this.pending.at(-1);
    if (last?.stream === stream) last.text += text;
    else this.pending.push({ stream, text });
    if (this.live && this.writes++ < PROMPT_WRITES) this.send();
  }

  flushIfDue(): void {
    if (this.pending.length > 0 && performance.now() - this.lastFlush > FLUSH_INTERVAL_MS) this.send();
  }

  /** Sends what was printed so far, then `events`. */
  send(...events: Event[]): void {
    const all = [...this.pending.map((output): Event => ({ type: "output", ...output })), ...events];
    this.pending = [];
    this.lastFlush = performance.now();
    if (all.length > 0) this.post(all);
  }
}
