import { namingPolicy } from "../bridges/policy";

/** A download that gets nothing for this long has been cut off. */
const STALL_MS = 30_000;
/** Browsers unpack on the page's thread, which the sandbox's frame may be waiting for. */
const UNPACK_BYTES = 256 << 10;

/** Streams a URL's body into `onChunk`, which returns false to give up. */
async function stream(
  url: string,
  options: RequestInit,
  onChunk: (chunk: Uint8Array<ArrayBuffer>) => boolean,
): Promise<Response> {
  const stalled = new AbortController();
  const watch = () => setTimeout(() => stalled.abort(new Error("the download stalled")), STALL_MS);
  let timer = watch();
  try {
    const response = await namingPolicy(url, () => fetch(url, { ...options, signal: stalled.signal }));
    const reader = response.body?.getReader();
    for (let next = await reader?.read(); next && !next.done; next = await reader?.read()) {
      clearTimeout(timer);
      timer = watch();
      if (!onChunk(next.value)) await reader?.cancel();
    }
    return response;
  } finally {
    clearTimeout(timer);
  }
}

/** Resolves to the HTTP status. */
export async function download(...args: Parameters<typeof stream>): Promise<number> {
  return (await stream(...args)).status;
}

export async function request(
  url: string,
  options: RequestInit,
  body: Uint8Array<ArrayBuffer> | undefined,
  maxBytes: number,
) {
  const chunks: BlobPart[] = [];
  let size = 0;
  const response = await stream(url, { ...options, body: body ?? null }, (chunk) => {
    chunks.push(chunk);
    size += chunk.length;
    return size <= maxBytes;
  });
  if (size > maxBytes) throw new Error(`the response is over ${maxBytes} bytes`);
  const headers: [string, string][] = [];
  response.headers.forEach((value, name) => void headers.push([name, value]));
  return { status: response.status, reason: response.statusText, headers, body: await new Blob(chunks).arrayBuffer() };
}

export async function gunzip(bytes: Uint8Array<ArrayBuffer>): Promise<ArrayBuffer> {
  const { readable, writable } = new DecompressionStream("gzip");
  const write = async () => {
    const writer = writable.getWriter();
    for (let start = 0; start < bytes.length; start += UNPACK_BYTES) {
      await writer.write(bytes.subarray(start, start + UNPACK_BYTES));
      await nextTask();
    }
    await writer.close();
  };
  const [unpacked] = await Promise.all([new Response(readable).arrayBuffer(), write()]);
  return unpacked;
}

/** Unlike a timer, a message is not held back. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  }).finally(() => port1.close());
}

export function toBlob(parts: BlobPart[]): Blob {
  return new Blob(parts);
}

export function randomSeed(): Uint32Array {
  return crypto.getRandomValues(new Uint32Array(4));
}
