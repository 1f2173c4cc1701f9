"""Writes the standard library that we ship. Runs in Pyodide, so that the bytecode is its own.

Each test starts from a clean interpreter, so a module kept as source would be compiled again by
every test that imports it. Bytecode is larger, so modules that exercises seldom use stay source.
"""

import marshal
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

# These need Pyodide's JavaScript bridge.
LEFT_OUT = ("pyodide/", "_pyodide/", "webbrowser.py", "antigravity.py")
SELDOM_USED = (
    *(
        "_pyrepl/",
        "email/",
        "encodings/",
        "multiprocessing/",
        "wsgiref/",
        "xml/",
        "xmlrpc/",
        "http/cookie",
        "http/server",
    ),
    *("_pydatetime", "_pyio", "bdb", "ftplib", "imaplib", "logging/handlers", "mailbox", "optparse", "pdb"),
    *("pickletools", "plistlib", "pydoc", "smtplib", "tarfile", "ctypes/macholib"),
)
UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)

sources = {}
with zipfile.ZipFile("/lib/python314.zip") as stdlib:
    for name in stdlib.namelist():
        if name.endswith(".py") and not name.startswith(LEFT_OUT):
            sources[name] = stdlib.read(name)
for path in Path("/extra").rglob("*.py"):
    sources[path.relative_to("/extra").as_posix()] = path.read_bytes()

with zipfile.ZipFile("/stdlib.zip", "w") as shipped:
    for name, contents in sorted(sources.items()):
        if not name.startswith(SELDOM_USED) or name.startswith(("encodings/__init__", "encodings/aliases")):
            code = compile(contents, f"/lib/python314.zip/{name}", "exec", dont_inherit=True)
            name, contents = f"{name}c", MAGIC_NUMBER + UNCHECKED_HASH + marshal.dumps(code)
        shipped.writestr(zipfile.ZipInfo(name), contents, zipfile.ZIP_DEFLATED, 9)
