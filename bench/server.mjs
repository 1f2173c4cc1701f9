// A static host like those that people use: gzip, long-lived caching, and an optional slow link.

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

const FOLDERS = {
  ours: "dist",
  pyodide: "node_modules/pyodide",
  pyscript: "node_modules/@pyscript/core/dist",
  pages: "bench/pages",
  wheels: "target/wheels",
};
const COMPRESSED_TYPES = {
  html: "text/html",
  js: "text/javascript",
  mjs: "text/javascript",
  css: "text/css",
  json: "application/json",
  wasm: "application/wasm",
};
const SLICE_BYTES = 32 << 10;

/**
 * Serves `/SITE/FOLDER/FILE`. A new SITE makes a first visit, since no cache has seen its URLs.
 * A page posts its result to `/result`, and is told in reply where to go next.
 */
export async function startServer() {
  const files = new Map();
  const state = { bytesPerSecond: Number.POSITIVE_INFINITY, sentBytes: 0, onResult() {} };
  let linkFreeAt = 0;

  function load(folder, name) {
    const type = COMPRESSED_TYPES[name.split(".").pop()];
    const bytes = readFileSync(`${FOLDERS[folder]}/${name}`);
    const headers = type ? { "Content-Type": type, "Content-Encoding": "gzip" } : {};
    return { body: type ? gzipSync(bytes) : bytes, headers };
  }

  async function send(response, body) {
    state.sentBytes += body.length;
    if (state.bytesPerSecond === Number.POSITIVE_INFINITY) return response.end(body);
    for (let start = 0; start < body.length && !response.destroyed; start += SLICE_BYTES) {
      const slice = body.subarray(start, start + SLICE_BYTES);
      linkFreeAt = Math.max(linkFreeAt, performance.now()) + (slice.length / state.bytesPerSecond) * 1000;
      await sleep(linkFreeAt - performance.now() - 5);
      response.write(slice);
    }
    response.end();
  }

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://localhost");
    if (pathname === "/result") {
      let body = "";
      for await (const chunk of request) body += chunk;
      return state.onResult(JSON.parse(body), (next) => response.end(next));
    }
    const [, , folder, ...rest] = pathname.split("/");
    const key = `${folder}/${rest.join("/")}`;
    try {
      if (!files.has(key)) files.set(key, load(folder, rest.join("/")));
    } catch {
      return response.writeHead(404).end();
    }
    const { body, headers } = files.get(key);
    // PyScript's editor needs an isolated page.
    const isolation = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
    response.writeHead(200, {
      ...headers,
      ...((key.endsWith("pyscript.html") || folder === "pyscript") && isolation),
      "Content-Length": body.length,
      "Cache-Control": searchParams.has("measure") ? "no-store" : "max-age=86400",
    });
    await send(response, body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return Object.assign(state, { origin: `http://127.0.0.1:${server.address().port}` });
}
