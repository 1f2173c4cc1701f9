// Trunk's post-build step: joins its WebAssembly, the TypeScript and Python's runtime into `dist/`.

import { createHash } from "node:crypto";
import { cp, mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { notices } from "./notices.mjs";

const stage = process.env.TRUNK_STAGING_DIR;
const minify = process.env.TRUNK_PROFILE === "release";

/** Moves wasm-bindgen's glue to where the TypeScript imports it from. */
async function takeGlue(part) {
  const folder = `assets/generated/${part}`;
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  for (const name of await readdir(stage)) {
    if (name.startsWith(`python-exercise-${part}`)) {
      await rename(`${stage}/${name}`, name.endsWith(".wasm") ? `${stage}/${part}.wasm` : `${folder}/${name}`);
    }
  }
}

/** One file for each language, so that it takes one request. */
async function joinMessages(language) {
  const folder = `assets/locales/${language}`;
  const parts = await Promise.all((await readdir(folder)).map((name) => readFile(`${folder}/${name}`, "utf8")));
  await mkdir(`${stage}/locales`, { recursive: true });
  await writeFile(`${stage}/locales/${language}.ftl`, parts.join("\n"));
}

/** Rust names its TypeScript imports `@assets/…`. */
const shared = {
  bundle: true,
  format: "esm",
  target: "es2022",
  minify,
  alias: { "@assets": "./assets" },
  outdir: stage,
};

await Promise.all(["element", "engine", "workbook"].map(takeGlue));
await Promise.all((await readdir("assets/locales")).map(joinMessages));
const { metafile } = await build({
  ...shared,
  metafile: true,
  entryPoints: { "python-exercise": "assets/element/main.ts" },
  splitting: true,
  chunkNames: "chunks/[name]-[hash]",
});
const engineHash = createHash("sha256")
  .update(await readFile(`${stage}/engine.wasm`))
  .digest("base64");
const define = { ENGINE_INTEGRITY: JSON.stringify(`sha256-${engineHash}`) };
await build({
  ...shared,
  define,
  entryPoints: { engine: "assets/engine/main.ts", workbook: "assets/hosting/main.ts" },
});
await build({ ...shared, entryPoints: { "cli-grader": "assets/cli/grader.ts", "cli-reload": "assets/cli/reload.ts" } });
await cp("target/runtime/site", stage, { recursive: true });
if (minify) await writeFile(`${stage}/LICENSES.txt`, notices(Object.keys(metafile.inputs)));
