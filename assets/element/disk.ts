// Files to and from the learner's own computer.

export function downloadText(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Rejects for a file that is too large or is not UTF-8 text. */
export async function pickText(maxBytes: number): Promise<string | undefined> {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  await new Promise((closed) => {
    input.onchange = input.oncancel = closed;
    input.click();
  });
  const file = input.files?.[0];
  if (!file) return undefined;
  if (file.size > maxBytes) throw new RangeError(`${file.name} is too large`);
  return new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
}
