/** A download that gets nothing for this long has been cut off. */
const STALL_MS = 30_000;

/**
 * Streams a URL into `onChunk`, which returns false to give up.
 * Resolves to the HTTP status; the body is read only if that means success.
 */
export async function download(
  url: string,
  options: RequestInit,
  onChunk: (chunk: Uint8Array) => boolean,
): Promise<number> {
  const stalled = new AbortController();
  const watch = () => setTimeout(() => stalled.abort(new Error("the download stalled")), STALL_MS);
  let timer = watch();
  try {
    const response = await fetch(url, { ...options, signal: stalled.signal });
    const reader = response.ok ? response.body?.getReader() : undefined;
    for (let next = await reader?.read(); next && !next.done; next = await reader?.read()) {
      clearTimeout(timer);
      timer = watch();
      if (!onChunk(next.value)) await reader?.cancel();
    }
    return response.status;
  } finally {
    clearTimeout(timer);
  }
}

export function gunzip(bytes: Uint8Array<ArrayBuffer>): Promise<ArrayBuffer> {
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

export function toBlob(parts: BlobPart[]): Blob {
  return new Blob(parts);
}

export function randomSeed(): Uint32Array {
  return crypto.getRandomValues(new Uint32Array(4));
}
