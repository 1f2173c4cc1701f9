// Saves and restores the interpreter's memory, between calls into it.
//
//   0 ── static data ── stackLow ── C stack ── stackHigh ── malloc's heap ── end ── unused
//
// The stack is empty between calls and is a third of the whole, so it is never copied.

import { type Interpreter, trampolineAddress } from "./interpreter";

const BLOCK = 256;

export class HeapCopy {
  private bytes = new Uint8Array();
  private readonly stackLow: number;
  private readonly stackHigh: number;
  end = 0;

  constructor(private readonly interpreter: Interpreter) {
    this.stackLow = interpreter.exports.__stack_low.value;
    this.stackHigh = interpreter.exports.__stack_high.value;
  }

  save(): void {
    const memory = this.interpreter.emscripten.HEAPU8;
    this.end = heapEnd(this.interpreter);
    // With room to spare, because touching new pages costs more than the copy.
    if (this.bytes.length < this.end) this.bytes = new Uint8Array(this.end + (2 << 20));
    this.bytes.set(memory.subarray(0, this.stackLow));
    this.bytes.set(memory.subarray(this.stackHigh, this.end), this.stackHigh);
  }

  restore(): void {
    const { HEAPU8: memory, stackRestore } = this.interpreter.emscripten;
    // A job that was cut short leaves the stack pointer where it was.
    stackRestore(this.stackHigh);
    // So that no run can read what an earlier one left behind.
    memory.fill(0, this.end, heapEnd(this.interpreter));
    memory.set(this.bytes.subarray(0, this.stackLow));
    memory.set(this.bytes.subarray(this.stackHigh, this.end), this.stackHigh);
  }

  /**
   * A snapshot: the blocks in which memory now differs from this copy.
   * It is 32-bit words: the heap's end, then for each run of blocks its address, length and contents.
   */
  difference(): Uint8Array<ArrayBuffer> {
    const now = this.interpreter.emscripten.HEAPU32;
    const before = new Uint32Array(this.bytes.buffer, 0, this.bytes.length >>> 2);
    const end = heapEnd(this.interpreter);
    const words = new Uint32Array((end >>> 2) + BLOCK);
    words[0] = end;
    let used = 1;
    for (const [from, to] of [[0, this.stackLow] as const, [this.stackHigh, end] as const]) {
      let header = 0;
      for (let address = from; address < to; address += BLOCK) {
        const [first, last] = [address >>> 2, Math.min(address + BLOCK, to) >>> 2];
        let index = first;
        while (index < last && now[index] === (before[index] ?? 0)) index++;
        if (index === last) {
          header = 0;
          continue;
        }
        if (!header) {
          header = used;
          words[header] = address;
          used += 2;
        }
        words.set(now.subarray(first, last), used);
        used += last - first;
        words[header + 1] = used - header - 2;
      }
    }
    return new Uint8Array(words.buffer.slice(0, used * 4));
  }
}

export function heapEnd({ exports }: Interpreter): number {
  return exports.sbrk(0) >>> 0;
}

/** Lays a snapshot over the memory that it was taken against. */
export function applySnapshot(interpreter: Interpreter, snapshot: ArrayBuffer): void {
  const { emscripten } = interpreter;
  const words = new Uint32Array(snapshot);
  const end = words[0] ?? 0;
  if (end > emscripten.HEAPU8.length && !emscripten.growMemory(end))
    throw new Error("the device has no memory left for Python");
  // The one word that depends on the browser.
  const trampoline = trampolineAddress(interpreter) >>> 2;
  const ours = emscripten.HEAPU32[trampoline] ?? 0;
  for (let next = 1; next < words.length; ) {
    const [address = 0, length = 0] = words.subarray(next, next + 2);
    next += 2 + length;
    emscripten.HEAPU32.set(words.subarray(next - length, next), address >>> 2);
  }
  emscripten.HEAPU32[trampoline] = ours;
}
