"""Calls the web app's Python half as the page does, with no browser."""

import json

from dicewright.browser.dispatch import Responder


class Refused(Exception):
    def __init__(self, problems):
        super().__init__(problems)
        self.problems = problems


class Page:
    def __init__(self, files=()):
        self.responder, self.files, self.reports = Responder("nothing-is-shipped"), {}, []
        for path, text in dict(files).items():
            self.write(path, text)

    def write(self, path, text):
        self.files[path] = text.encode() if isinstance(text, str) else text
        self.responder.receive([(path, self.files[path])], [])

    def text(self, path):
        return self.files[path].decode()

    def call(self, function, /, **arguments):
        reply = self.responder.answer(
            function, json.dumps(arguments), lambda data: self.reports.append(json.loads(data))
        )
        self.files = {path: data for path, data in (self.files | dict(reply.written)).items() if data is not None}
        outcome = json.loads(reply.outcome)
        assert "crash" not in outcome, outcome["crash"]
        if "problems" in outcome:
            raise Refused(outcome["problems"])
        return outcome["result"]
