"""A client of `typomine lsp`, with as much of an editor as the benchmarks need."""

import json
import subprocess
from pathlib import Path
from typing import Any, Callable

Json = dict[str, Any]


class Client:
    """Columns count characters, as those of `check --format json` do."""

    def __init__(self, typomine: Path, tree: Path) -> None:
        self.server = subprocess.Popen([typomine, "lsp"], cwd=tree, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.server.stdin and self.server.stdout
        self.input, self.output = self.server.stdin, self.server.stdout
        self.counter = 0
        capabilities = {"general": {"positionEncodings": ["utf-32"]}, "window": {"workDoneProgress": True}}
        self.request("initialize", {"capabilities": capabilities, "rootUri": tree.as_uri()})
        self.send(method="initialized", params={})

    def send(self, **message: Any) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.input.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.input.flush()

    def wait_for(self, is_wanted: Callable[[Json], bool]) -> Json:
        while header := self.output.readline():
            self.output.readline()
            message: Json = json.loads(self.output.read(int(header.split(b":")[1])))
            if "id" in message and "method" in message:
                self.send(id=message["id"], result=None)
            elif is_wanted(message):
                return message
        raise EOFError("the server has ended")

    def request(self, method: str, params: Json | None) -> Any:
        self.counter += 1
        self.send(id=self.counter, method=method, params=params)
        return self.wait_for(lambda message: message.get("id") == self.counter)["result"]

    def open(self, path: Path, text: str) -> list[Json]:
        """Returns the first diagnostics."""
        self.counter += 1
        document = {"uri": path.as_uri(), "languageId": "", "version": self.counter, "text": text}
        self.send(method="textDocument/didOpen", params={"textDocument": document})
        return self.diagnostics()

    def change(self, path: Path, text: str) -> list[Json]:
        self.counter += 1
        document = {"uri": path.as_uri(), "version": self.counter}
        self.send(method="textDocument/didChange", params={"textDocument": document, "contentChanges": [{"text": text}]})
        return self.diagnostics()

    def close(self, path: Path) -> None:
        self.send(method="textDocument/didClose", params={"textDocument": {"uri": path.as_uri()}})

    def diagnostics(self) -> list[Json]:
        published = self.wait_for(lambda message: message.get("params", {}).get("version") == self.counter)
        return list(published["params"]["diagnostics"])

    def actions(self, path: Path, span: Json, kind: str) -> list[Json]:
        context = {"diagnostics": [], "only": [kind]}
        params = {"textDocument": {"uri": path.as_uri()}, "range": span, "context": context}
        return list(self.request("textDocument/codeAction", params))

    def wait_for_project(self) -> None:
        self.wait_for(lambda message: message.get("params", {}).get("value") == {"kind": "end"})

    def megabytes(self) -> float:
        """The server's resident size."""
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.server.pid)])) * 1024 / 1e6

    def shut_down(self) -> None:
        self.request("shutdown", None)
        self.send(method="exit")
        self.server.wait()
