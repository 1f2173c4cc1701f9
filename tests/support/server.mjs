import { createServer } from "node:http";
import sirv from "sirv";

/**
 * A plain static host on loopback that serves `folder` under `prefix`.
 * `routes` maps further paths to a body or to a handler; `requests` lists every path asked for.
 */
export async function serve({ folder = "dist", prefix = "", headers = {} } = {}) {
  const routes = new Map();
  const requests = [];
  const files = sirv(folder, { dev: true, etag: true });
  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
    requests.push(path);
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    const route = routes.get(path);
    if (typeof route === "function") return route(request, response);
    if (route !== undefined) {
      response.setHeader("Content-Type", CONTENT_TYPES[path.split(".").pop()] ?? "application/octet-stream");
      return response.end(route);
    }
    if (!path.startsWith(prefix)) return response.writeHead(404).end();
    request.url = request.url.slice(prefix.length);
    files(request, response);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { origin: `http://127.0.0.1:${server.address().port}`, routes, requests, close };
}

const CONTENT_TYPES = {
  html: "text/html; charset=utf-8",
  js: "text/javascript",
  json: "application/json",
  css: "text/css",
};
