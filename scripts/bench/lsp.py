"""How long `pz lsp` takes from an edit to its errors, beside `pz check` on the same text."""
import argparse
import json
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any

from measure import PZ, duration, heading, row, typical

# Twenty lines, as a regression suite has them.
PART = '''\
# The cells where a player rests on the way.
fn stops_N(way) {
  let cells = [position(p1)]
  for step in way {
    slide p1 step
    if outcome == "moved" { cells += [position(p1)] }
  }
  cells
}

test "level N is won in {1 + 1} moves" {
  load maze("""
    xxxxxx
    x1--xx
    xxxg-x
    xxxxxx
  """)
  expect stops_N("rd") == [r2c2, r2c4, r3c4], "it rests at {position(p1)}"
}

'''


class Server:
    def __init__(self) -> None:
        self.process = subprocess.Popen([PZ, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def send(self, method: str, params: object = None, **more: object) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self) -> Any:
        assert self.process.stdout
        length = int(self.process.stdout.readline().split()[1])
        self.process.stdout.readline()
        return json.loads(self.process.stdout.read(length))


def edit_times(path: Path, line: int) -> list[float]:
    """Types an unknown word on an empty line, and takes it out again, a hundred times."""
    server, uri, seconds = Server(), path.as_uri(), []
    server.send("initialize", {"capabilities": {}}, id=1)
    server.receive()
    server.send("textDocument/didOpen", {"textDocument": {"uri": uri, "version": 0, "text": path.read_text()}})
    assert server.receive()["params"]["diagnostics"] == []
    for version in range(1, 201):
        old, new = ("", "shwo") if version % 2 else ("shwo", "")
        span = {"start": {"line": line, "character": 0}, "end": {"line": line, "character": len(old)}}
        start = time.perf_counter()
        server.send("textDocument/didChange",
                    {"textDocument": {"uri": uri, "version": version}, "contentChanges": [{"range": span, "text": new}]})
        errors = server.receive()["params"]["diagnostics"]
        seconds.append(time.perf_counter() - start)
        assert [error["range"]["start"]["line"] for error in errors] == [line] * bool(new)
    server.send("shutdown", id=2)
    server.process.communicate()
    return seconds


def language_server(_: argparse.Namespace, scratch: Path) -> None:
    heading("Lines", "From an edit to its errors, median", "95th percentile", "`pz check`, whole")
    for lines in 2_000, 20_000:
        path = scratch / "suite.pz"
        path.write_text("".join(PART.replace("N", str(number)) for number in range(lines // 20)))
        seconds = edit_times(path, lines // 2 - 1)
        row(f"{lines:,}", duration(statistics.median(seconds)), duration(statistics.quantiles(seconds, n=20)[-1]),
            duration(typical(PZ, "check", path).seconds))
