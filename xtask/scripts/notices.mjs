// Gathers the licence texts of what `dist/` is built from. Each distinct text is given once.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { unzipSync } from "fflate";

const isLicence = (path) => /(^|\/)(licen[cs]e|copying|notice)[^/]*$/i.test(path);
const textsIn = (folder) =>
  readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && isLicence(entry.name))
    .map((entry) => readFileSync(`${folder}/${entry.name}`, "utf8"));

function crates() {
  const metadata = execFileSync(
    "cargo",
    ["metadata", "--format-version=1", "--filter-platform=wasm32-unknown-unknown"],
    { maxBuffer: 1 << 28 },
  );
  const { packages, resolve } = JSON.parse(metadata);
  const isBrowserCrate = ({ source, targets }) => !source && targets.some(({ kind }) => kind.includes("cdylib"));
  const reached = new Set(packages.filter(isBrowserCrate).map(({ id }) => id));
  for (const id of reached) {
    for (const { pkg, dep_kinds } of resolve.nodes.find((node) => node.id === id).deps) {
      if (dep_kinds.some(({ kind }) => kind === null)) reached.add(pkg);
    }
  }
  return packages
    .filter(({ id, source }) => source && reached.has(id))
    .map(({ name, license, manifest_path }) => [
      `${name} (${license})`,
      textsIn(manifest_path.slice(0, -"/Cargo.toml".length)),
    ]);
}

/** `inputs` are the paths that were bundled. */
function scripts(inputs) {
  const names = new Set(inputs.flatMap((path) => path.match(/(?<=^node_modules\/)(@[^/]+\/)?[^/]+/g) ?? []));
  // The sandbox is bundled beforehand.
  return [...names.add("pure-rand")].map((name) => [name, textsIn(`node_modules/${name}`)]);
}

function wheels() {
  return readdirSync("target/wheels")
    .filter((wheel) => /^(pytest|pluggy|iniconfig|packaging|pygments|pycodestyle)-/i.test(wheel))
    .map((wheel) => {
      const files = unzipSync(readFileSync(`target/wheels/${wheel}`), {
        filter: ({ name }) => name.includes(".dist-info/") && isLicence(name),
      });
      return [wheel.split("-")[0], Object.values(files).map((bytes) => new TextDecoder().decode(bytes))];
    });
}

export function notices(inputs) {
  const owners = new Map();
  for (const [name, texts] of [...wheels(), ...scripts(inputs), ...crates()]) {
    for (const text of texts.length > 0 ? texts : ["Published without a licence file."]) {
      owners.set(text.trim(), [...(owners.get(text.trim()) ?? []), name]);
    }
  }
  const ours = ["LICENSE", "THIRD_PARTY_NOTICES.md"].map((path) => readFileSync(path, "utf8"));
  const theirs = [...owners].map(([text, names]) => `${names.join(", ")}\n\n${text}\n`);
  return [...ours, ...theirs].join(`\n${"=".repeat(80)}\n`);
}
