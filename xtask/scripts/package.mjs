// Writes what the npm package holds besides `dist/`: its types and `custom-elements.json`.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { create, ts } from "@custom-elements-manifest/analyzer";

const CLASSES = ["element/element", "hosting/element"];
const PUBLIC = ["element/types", "hosting/types", ...CLASSES, "element/main"];
const SCRIPT = "dist/python-exercise.js";

function writeTypes() {
  const emit = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--noCheck", "--rootDir", "."];
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...emit, "--outDir", "target/types"], {
    stdio: "inherit",
  });
  const joined = PUBLIC.map((name) => readFileSync(`target/types/assets/${name}.d.ts`, "utf8")).join("");
  // In one file, they need not import from one another.
  writeFileSync("types/python-exercise.d.ts", joined.replace(/^(import |export (type )?[*{]).*\r?\n/gm, ""));
}

function cssProperties() {
  const styles = readdirSync("assets/styles").map((name) => readFileSync(`assets/styles/${name}`, "utf8"));
  return [...new Set(styles.join().match(/--python-exercise-[a-z-]+/g))].sort().map((name) => ({ name }));
}

function writeManifest() {
  const read = (name) =>
    ts.createSourceFile(SCRIPT, readFileSync(`assets/${name}.ts`, "utf8"), ts.ScriptTarget.Latest, true);
  const manifest = create({ modules: CLASSES.map(read) });
  const declarations = manifest.modules.flatMap((module) => module.declarations).filter(({ tagName }) => tagName);
  for (const declaration of declarations) {
    declaration.members = declaration.members.filter(({ name }) => !name.startsWith("#") && !name.endsWith("Callback"));
    declaration.cssProperties = cssProperties();
    declaration.events = declaration.events?.filter(({ name }) => name?.startsWith("python-"));
  }
  const exports = declarations.flatMap(({ name, tagName }) => [
    { kind: "js", name, declaration: { name, module: SCRIPT } },
    { kind: "custom-element-definition", name: tagName, declaration: { name, module: SCRIPT } },
  ]);
  const modules = [{ kind: "javascript-module", path: SCRIPT, declarations, exports }];
  writeFileSync("custom-elements.json", `${JSON.stringify({ ...manifest, modules }, null, 2)}\n`);
}

writeTypes();
writeManifest();
