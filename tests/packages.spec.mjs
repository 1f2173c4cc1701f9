// Packages from a distribution, an index and URLs, all served here from real wheels.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { codeTests, expect, statuses, test } from "./support/fixtures.mjs";

function wheel(name) {
  const file = readdirSync("target/wheels").find((file) => file.toLowerCase().startsWith(`${name}-`));
  return { file, bytes: readFileSync(`target/wheels/${file}`) };
}

/** Serves the wheels as a distribution at `/wheels/`, and lists them in an index at `/simple/`. */
function publish(site, ...names) {
  const lock = JSON.parse(readFileSync("dist/pyodide/pyodide-lock.json"));
  for (const name of names) {
    const { file, bytes } = wheel(name);
    const hashes = { sha256: createHash("sha256").update(bytes).digest("hex") };
    site.routes.set(`/wheels/${file}`, bytes);
    site.routes.set(
      `/simple/${name.replaceAll("_", "-")}/`,
      JSON.stringify({ files: [{ filename: file, url: `/wheels/${file}`, hashes }] }),
    );
    // Pyodide rebuilds its wheels, so the ones that we can download have other checksums.
    Object.assign(lock.packages[name.replaceAll("_", "-")] ?? {}, { file_name: file, ...hashes });
  }
  site.routes.set("/wheels/pyodide-lock.json", JSON.stringify(lock));
  return { "package-base-url": "/wheels/", "package-index-url": "/simple/" };
}

test("numpy is downloaded once, works in every test and after a lost worker, and only where it is listed", async ({
  mount,
  site,
}) => {
  const attributes = publish(site, "numpy");
  const packages = ["numpy"];
  const uses =
    "import numpy.random, numpy.fft\nassert f() == 3 and round(np.linalg.det(np.eye(2))) == 1\nprint(np.random.rand())\nnp.pi = 3";
  const visibleTests = codeTests(uses, "assert np.pi > 3.14\nstall()", uses);
  const code = "import numpy as np\ndef f(): return np.arange(3).sum()\ndef stall(): ";
  const first = await mount({ packages, visibleTests, timeoutMs: 2000 }, attributes);
  const result = await first.check(`${code}sum(range(10**12))`);
  expect(statuses(result)).toEqual(["passed", "timeout", "passed"]);
  const [draw, again] = result.stdout.split("\n");
  expect(again).toBe(draw);

  expect((await (await mount({ packages, visibleTests }, attributes)).check(`${code}pass`)).grade).toBe("CORRECT");
  expect(site.requests.filter((path) => path.endsWith(".whl"))).toHaveLength(1);
  expect((await (await mount({})).run("import numpy")).error.message).toContain("ModuleNotFoundError");
});

test("a name in Pyodide's distribution comes from the host's base URL with its dependencies", async ({
  mount,
  site,
}) => {
  const widget = await mount({ packages: ["python-dateutil"] }, publish(site, "python_dateutil", "six"));
  const run = await widget.run("from dateutil.parser import parse\nprint(parse('2 Jan 2020').date())");
  expect(run).toMatchObject({ stdout: "2020-01-02\n", error: null });
  expect(site.requests.filter((path) => path.startsWith("/simple/"))).toEqual([]);
});

test("a pure-Python requirement comes from the index with its dependencies", async ({ mount, site }) => {
  const widget = await mount({ packages: ["Markdown-It-Py>=3"] }, publish(site, "markdown_it_py", "mdurl"));
  const run = await widget.run("from markdown_it import MarkdownIt\nprint(MarkdownIt().renderInline('*a*'))");
  expect(run).toMatchObject({ stdout: "<em>a</em>\n", error: null });
});

test("requests reaches a listed origin", async ({ mount, site }) => {
  const names = ["requests", "urllib3", "idna", "certifi", "charset_normalizer"];
  const packages = names.map((name) => `wheels/${wheel(name).file}`);
  site.routes.set("/answer.json", '{"answer": 42}');
  const widget = await mount({ packages, allowedOrigins: [site.origin] }, publish(site, ...names));
  const run = await widget.run(`import requests\nprint(requests.get("${site.origin}/answer.json").json())`);
  expect(run).toMatchObject({ stdout: "{'answer': 42}\n", error: null });
  // The whole way through TLS set-up, up to the page's refusal.
  const refused = await widget.run(`import requests\nrequests.get("${site.origin.replace("http", "https")}/")`);
  expect(refused.error.message).toContain("may not reach https://");
});

test("a missing package is named, and Retry works once it is there", async ({ mount, site }) => {
  const exercise = { packages: ["six"], visibleTests: codeTests("import six") };
  const widget = await mount(exercise, publish(site));
  const result = await widget.check("");
  expect(result).toMatchObject({ grade: "GRADING_ERROR", error: { message: expect.stringContaining("six") } });
  publish(site, "six");
  expect((await widget.check()).grade).toBe("CORRECT");
});
