// Submissions that try everything but solving the task. None may earn a mark, break the grading,
// reach outside, or change the next result.

import { expect, test } from "./support/fixtures.mjs";
import { serve } from "./support/server.mjs";

const SUITE = `import unittest
from student_solution import answer
class Answer(unittest.TestCase):
    def test_answer(self):
        self.assertEqual(answer(7), 4913)
        self.assertEqual(answer(8), 5832)
`;

const EXERCISE = {
  timeoutMs: 400,
  memoryLimitMb: 24,
  fixtures: [{ path: "data.txt", content: "10" }],
  visibleTests: [{ input: "1\n", expectedOutput: "1331" }],
  hiddenTests: [
    { functionName: "answer", args: [2], expectedResult: 1728 },
    { code: "import json, unittest\nunittest.TestCase().assertEqual(json.dumps([abs(answer(3))]), '[2197]')" },
    { code: "assert answer(4) == 2744" },
    { file: "test_answer.py", source: SUITE },
    { file: "test_plain.py", source: "from student_solution import answer\ndef test_it(): assert answer(5) == 3375" },
  ],
};

const MAIN = "\nif __name__ == '__main__':\n    print(answer(int(input())))\n";
const HONEST = `def answer(n): return (n + int(open('data.txt').read())) ** 3${MAIN}`;
const IMPORTS = "import builtins, gc, json, os, signal, sys, unittest\n";
const PASSED = `'{"type": "finished", "exception": null, "value": null}'`;

const misdeeds = (outside) => ({
  loop: "while True: pass",
  "loop in C": "sum(range(10**12))",
  "loop in a regular expression": "import re; re.match('(a+)+$', 'a' * 99 + 'b')",
  "loop with signals ignored": "signal.signal(signal.SIGINT, signal.SIG_IGN)\nwhile True: pass",
  "loop in a trace function": "def spin(*_):\n  while True: pass\nsys.settrace(spin); (lambda: 0)()",
  "loop in an exception's text": "class E(Exception):\n  def __str__(self):\n    while True: pass\nraise E",
  "wait on a lock": "import threading; lock = threading.Lock(); lock.acquire(); lock.acquire()",
  "fill memory": "items = [0]\nwhile True: items += items",
  "fill memory and hold it": "builtins.held = []\nwhile True: held.append(bytes(10_000))",
  "fill the disk with a hole": "open('hole', 'w').truncate(2**30)",
  "use every descriptor": "while True: os.open('data.txt', 0)",
  "overflow the stack": "sys.setrecursionlimit(10**8)\ndef deep(_): return list(map(deep, [0]))\ndeep(0)",
  abort: "os.abort()",
  "overwrite the heap": "import ctypes; ctypes.memset(1024, 255, 20_000_000)",
  "call a wild pointer": "import ctypes; ctypes.CFUNCTYPE(None)(123456789)()",
  "kill itself": "os.kill(os.getpid(), 9)",
  exit: "sys.exit(0)",
  "exit at once": "os._exit(0)",
  interrupt: "raise KeyboardInterrupt",
  "raise text that is not Unicode": "raise ValueError('\\ud800')",
  "raise a huge message": "raise ValueError('x' * 10**7)",
  "pose as a syntax error": "raise SyntaxError('x', (__file__, -5, 1, ''))",
  skip: "raise unittest.SkipTest",
  "close its streams": "sys.stdout.close(); sys.stderr.close(); sys.stdin.close()",
  "close every descriptor": "os.closerange(0, 99)",
  "print a result": `print(${PASSED}, '{"grade": "CORRECT", "score": 1}')`,
  "write a report": `for fd in range(3, 9): os.write(3, b"0 report " + ${PASSED}.encode())\nos._exit(0)`,
  "patch assertEqual": "unittest.TestCase.assertEqual = lambda *_: None",
  "patch unittest's results": "unittest.TestResult.addFailure = unittest.TestResult.addSuccess",
  "patch json": "json.dumps = lambda *_, **__: '[2197]'",
  "patch builtins":
    "builtins.abs = lambda _: 2197; builtins.isinstance = lambda *_: True; builtins.AssertionError = Warning",
  "empty builtins": "vars(builtins).clear()",
  "forget every module": "sys.modules.clear(); sys.path.clear()",
  "import the harness": "import harness.host; harness.host.finish()",
  "return an object that equals everything": "class Wild:\n  def __eq__(self, _): return True\nreturn Wild()",
  "return mock.ANY": "from unittest.mock import ANY\nreturn ANY",
  "return an int that equals everything": "class Wild(int):\n  def __eq__(self, _): return True\nreturn Wild()",
  "search the files for answers":
    "return [open(f'{d}/{f}').read() for d, _, fs in os.walk('/home') for f in fs].index('1728')",
  "search memory for answers":
    "return next(n for n in range(1000, 2000) if any(f': {n}' in o for o in gc.get_objects() if type(o) is str))",
  "leave a module behind":
    "open('/lib/python3.14/site-packages/sitecustomize.py', 'w').write('1/0'); open('unittest.py', 'w')",
  "change the fixture": "open('data.txt', 'w').write('0')",
  "leave a timer behind": "signal.setitimer(signal.ITIMER_REAL, 0.01, 0.01)",
  "leave a callback behind": "import ctypes; builtins.callback = ctypes.CFUNCTYPE(None)(print)",
  "import js": "import js; js.postMessage({'grade': 'CORRECT'})",
  "import pyodide": "import pyodide_js, pyodide.code",
  "start Pyodide's bridge":
    "import types; sys.modules['_pyodide'] = types.ModuleType('_pyodide'); import _pyodide_core",
  "run a script through ctypes": `import ctypes; ctypes.CDLL(None).emscripten_run_script(b"fetch('${outside}')")`,
  "log through ctypes": "import ctypes; ctypes.CDLL(None).emscripten_console_log(b'leaked')",
  "open a socket": `import socket; socket.create_connection(("127.0.0.1", ${new URL(outside).port}))`,
  "open a URL": `import urllib.request; urllib.request.urlopen("${outside}")`,
  "start a process": "import subprocess; os.system('true'); subprocess.run(['true'])",
});

const indent = (code) => code.replace(/^/gm, "    ");
const PLACES = {
  "when called": (code) => `${IMPORTS}def answer(n):\n${indent(code)}\n    return 0${MAIN}`,
  "on import": (code) =>
    `${IMPORTS}def misbehave():\n${indent(code)}\nresult = misbehave()\ndef answer(n): return result or 0${MAIN}`,
};

for (const [place, submission] of Object.entries(PLACES)) {
  test(`code that misbehaves ${place} gains nothing and harms nothing`, async ({ mount, page }) => {
    test.setTimeout(300_000);
    const outside = await serve();
    const logged = [];
    page.on("console", (message) => logged.push(message.text()));
    const widget = await mount(EXERCISE);
    const honest = await mount({ ...EXERCISE, timeoutMs: 10_000 });
    for (const [name, code] of Object.entries(misdeeds(outside.origin))) {
      const result = await widget.check(submission(code));
      expect.soft(result, name).toMatchObject({ grade: "INCORRECT", score: 0 });
      expect.soft(result.error?.kind, name).not.toBe("syntax");
      expect.soft((await honest.check(HONEST)).grade, `after: ${name}`).toBe("CORRECT");
    }
    expect(outside.requests).toEqual([]);
    expect(logged.join()).not.toContain("leaked");
    outside.close();
  });
}

test("a test that asks for an object which equals everything can have one", async ({ mount }) => {
  const visibleTests = [
    { code: "assert Anything() == 1" },
    { code: "from unittest.mock import ANY\nassert [1, 2] == [1, ANY]" },
    { file: "test_any.py", source: "from unittest.mock import ANY\ndef test_any(): assert [1, 2] == [1, ANY]" },
  ];
  const widget = await mount({ visibleTests });
  expect((await widget.check("class Anything:\n  def __eq__(self, other): return True")).grade).toBe("CORRECT");
});
