"""The language server's process, spoken to in bytes: for malformed messages, and for timing."""

import json
import subprocess
import sys
from itertools import count
from queue import Queue
from threading import Thread

COMMAND = [sys.executable, "-m", "dicewright", "lsp"]
PATIENCE = 120  # seconds, after which a silent server has hung


def framed(body):
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


class RawServer:
    def __init__(self, command=COMMAND, **settings):
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **settings)
        self._ids, self._inbox = count(1), Queue()
        self.published = {}  # the latest diagnostics for each URI and version
        self._reader = Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self._reader.join()
        self.process.__exit__(*exception)

    def _read(self):
        """Anything but a message on standard output ends it."""
        stream = self.process.stdout
        while (header := stream.readline()).startswith(b"Content-Length: "):
            while stream.readline().strip():
                pass
            self._inbox.put(json.loads(stream.read(int(header.split()[1]))))
        self._inbox.put(None)

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def notify(self, method, params=None, **more):
        self.write(framed(json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()))

    def send(self, method, params=None):
        self.notify(method, params, id=(number := next(self._ids)))
        return number

    def ask(self, method, params=None):
        return self.reply(self.send(method, params))

    def reply(self, number):
        return self.until(lambda message: "method" not in message and message["id"] == number)

    def until(self, is_wanted):
        while message := self._inbox.get(timeout=PATIENCE):
            if message.get("method") == "textDocument/publishDiagnostics":
                params = message["params"]
                self.published[params["uri"], params.get("version")] = params["diagnostics"]
            if is_wanted(message):
                return message
        raise AssertionError("the server has stopped")

    def start(self, capabilities=None):
        reply = self.ask("initialize", {"capabilities": capabilities or {}, "processId": None, "rootUri": None})
        self.notify("initialized", {})
        return reply["result"]

    def open(self, uri, text):
        item = {"uri": uri, "languageId": "yaml", "version": 0, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})

    def change(self, uri, version, *changes):
        document = {"uri": uri, "version": version}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})

    def problems(self, uri, version):
        if (uri, version) not in self.published:
            self.until(lambda _: (uri, version) in self.published)
        return self.published[uri, version]
