// Nothing that a run does reaches the next run, the page or the network.

import { codeTests, expect, statuses, test } from "./support/fixtures.mjs";
import { serve } from "./support/server.mjs";

const CLEAN = `
import builtins, math, os, sys
assert math.pi > 3.14 and not hasattr(builtins, "left") and "left" not in sys.modules
assert os.getcwd() == "/home/learner" and "LEFT" not in os.environ
assert sorted(os.listdir()) == ["a.txt", "data", "student_solution.py"] and os.listdir("/tmp") == []
assert open("a.txt").read() == "first" and open("data/b.txt").read() == "second"
assert os.stat("a.txt").st_mode & 0o600 == 0o600
assert os.open("a.txt", os.O_RDONLY) == 4
import fractions
print("clean")
`;

const LEFTOVERS = {
  "changed modules": "import builtins, math, sys; math.pi = 3; builtins.left = 1; sys.modules['left'] = sys",
  "a changed fixture": "open('a.txt', 'r+').write('FIRST'); open('data/b.txt', 'a').write('!')",
  "a mapped fixture": "import mmap; f = open('a.txt', 'r+b'); m = mmap.mmap(f.fileno(), 0); m[:] = b'FIRST'; m.flush()",
  "deleted and renamed files": "import os, shutil; os.rename('a.txt', '/tmp/a.txt'); shutil.rmtree('data')",
  "new files and links": "import os; open('new', 'w'); os.symlink('a.txt', 'link'); os.makedirs('/tmp/x/y')",
  "a new folder and environment":
    "import os; os.chdir('/tmp'); os.environ['LEFT'] = '1'; os.chmod('/home/learner/a.txt', 0)",
  "a ruined standard library": "import os; open('/lib/python314.zip', 'r+b').truncate(9); os.rename('/lib', '/gone')",
  "closed and open descriptors": "import os; [os.open('a.txt', 0) for _ in range(50)]; os.close(0); os.dup2(9, 1)",
};

test("what one test leaves is gone in the next test, run and widget", async ({ mount }) => {
  const fixtures = [
    { path: "a.txt", content: "first" },
    { path: "data/b.txt", content: "second" },
  ];
  const widget = await mount({
    fixtures,
    visibleTests: codeTests(...Object.values(LEFTOVERS).flatMap((code) => [code, CLEAN])),
  });
  const other = await mount({ fixtures });
  const { tests } = await widget.check("");
  expect(tests.filter((test) => test.status !== "passed")).toEqual([]);
  for (const [name, code] of Object.entries(LEFTOVERS)) {
    expect((await widget.run(code)).error, name).toBeNull();
    expect(await widget.run(CLEAN), name).toMatchObject({ stdout: "clean\n", error: null });
    expect(await other.run(CLEAN), name).toMatchObject({ stdout: "clean\n", error: null });
  }
});

test("each test goes on from the import as it ended, with its files where they were", async ({ mount }) => {
  const check =
    "assert file.read() == b'cd' and open('made').read() == 'x'\nopen('made', 'a').write('y'); file.close()";
  const widget = await mount({ fixtures: [{ path: "f", content: "abcd" }], visibleTests: codeTests(check, check) });
  const result = await widget.check("file = open('f', 'rb', 0); file.read(2); open('made', 'w').write('x')");
  expect(statuses(result)).toEqual(["passed", "passed"]);
});

test("a check is the same every time, and a free run is not", async ({ mount }) => {
  const draw =
    "import os, random, uuid; print(random.random(), os.urandom(4), uuid.uuid4(), list({'a', 'b', 'c', 'd'}))";
  const widget = await mount({ visibleTests: codeTests(draw, draw) });
  const [first, second] = (await widget.check("")).stdout.split("\n");
  expect(second).toBe(first);
  expect((await widget.check("")).stdout).toBe(`${first}\n${first}\n`);
  const roll = async () => (await widget.run("import random; print(random.random())")).stdout;
  expect(await roll()).not.toBe(await roll());
});

for (const exit of ["sys.exit(0)", "os._exit(0)"]) {
  test(`${exit} in a function under test is not a pass`, async ({ mount }) => {
    const widget = await mount({ visibleTests: codeTests("f()", "pass") });
    expect(statuses(await widget.check(`import os, sys\ndef f(): ${exit}`))).toEqual(["errored", "passed"]);
  });
}

test("workers have an opaque origin and no network of their own", async ({ mount, page, site }) => {
  await (await mount({})).run("");
  const seen = await page
    .workers()
    .at(-1)
    .evaluate(
      async (url) => ({ origin, fetched: await fetch(url, { mode: "no-cors" }).then(Boolean, () => false) }),
      `${site.origin}/probe`,
    );
  expect(seen).toEqual({ origin: "null", fetched: false });
  expect(site.requests).not.toContain("/probe");
});

test("code reaches the origins that the exercise lists, without the page's cookies, and no other", async ({
  mount,
  context,
}) => {
  const headers = { "Access-Control-Allow-Origin": "*" };
  const [allowed, other] = [await serve({ headers }), await serve({ headers })];
  allowed.routes.set("/echo", async (request, response) => {
    let body = "";
    for await (const chunk of request) body += chunk;
    response.end(`${request.method} ${body} ${request.headers.cookie}`);
  });
  allowed.routes.set("/away", (_, response) => response.writeHead(302, { Location: `${other.origin}/x` }).end());
  await context.addCookies([{ name: "session", value: "secret", url: allowed.origin }]);
  const open = (url, data = "None") =>
    `from urllib.request import urlopen\nprint(urlopen("${url}", ${data}).read().decode())`;

  const permitted = await mount({ allowedOrigins: [allowed.origin] });
  expect(await permitted.run(open(`${allowed.origin}/echo`, "b'hi'"))).toMatchObject({
    stdout: "POST hi undefined\n",
    error: null,
  });
  expect((await permitted.run(open(`${allowed.origin}/missing`))).error.message).toContain("404");
  expect((await permitted.run(open(`${allowed.origin}/away`))).error.message).toContain("failed");
  expect((await permitted.run(open(`${other.origin}/x`))).error.message).toContain(`may not reach ${other.origin}`);
  const plain = await mount({});
  expect((await plain.run(open(`${allowed.origin}/unlisted`))).error.message).toContain("may not reach");
  expect(other.requests).toEqual([]);
  expect(allowed.requests).not.toContain("/unlisted");
  allowed.close();
  other.close();
});
