"""A scripted stand-in for the vendors' APIs, which runs a command while it serves.

Usage, inside a fresh network namespace: model_server.py SCRIPT.json REQUESTS.jsonl COMMAND...

The script's `replies` answer a conversation's first, second... turn, and the last one repeats.
Those in `first` are used up before them, those in `models` answer for one model, and `paths` maps
any other path to JSON. A reply holds `bash`, `text`, `silent`, or an HTTP `status` with its `body`.
A list in `models` is used up in order, but for its last. With `whole`, no reply is streamed.
As an HTTPS proxy it forwards nothing, and answers for every host itself.
"""

import itertools
import json
import sys
import threading
from pathlib import Path

import zstandard
from mock_proxy import AUTHORITY, Proxy, serve
from vendor_apis import ENCODERS, calls_so_far
from whole_replies import WHOLE_ENCODERS


def main(script_path, requests_path, *command):
    script = json.loads(Path(script_path).read_text())
    numbers, logging = itertools.count(1), threading.Lock()
    encoders = WHOLE_ENCODERS if script.get("whole") else ENCODERS
    AUTHORITY.cert_pem.write_to_path("mock-authority.pem")

    def choose(path, request):
        model = request.get("model") or path.rpartition("/")[2].partition(":")[0]
        if model in script.get("models", {}):
            own = script["models"][model]
            return own if isinstance(own, dict) else own.pop(0) if own[1:] else own[0]
        if script.get("first"):
            return script["first"].pop(0)
        return script["replies"][min(calls_so_far(request), len(script["replies"]) - 1)]

    class Handler(Proxy):
        def do_GET(self):
            if self.headers["upgrade"]:
                return self.answer(426, "{}")
            return self.answer_path(self.path.partition("?")[0])

        def do_POST(self):
            path = self.path.partition("?")[0]
            body = self.rfile.read(int(self.headers["content-length"] or 0))
            if self.headers["content-encoding"] == "zstd":
                body = zstandard.ZstdDecompressor().decompressobj().decompress(body)
            encode = next((each for end, each in encoders.items() if path.endswith(end)), None)
            request = json.loads(body) if encode else body.decode(errors="replace")
            headers = {name.lower(): value for name, value in self.headers.items()}
            with logging, Path(requests_path).open("a") as log:
                log.write(json.dumps({"path": path, "headers": headers, "body": request}) + "\n")
            if not encode:
                return self.answer_path(path)
            reply = choose(path, request)
            if reply.get("silent"):
                threading.Event().wait()
            if status := reply.get("status"):
                error = {"type": "api_error", "code": status, "message": "scripted"}
                body = {"type": "error", "error": error | reply.get("body", {})}
                return self.answer(status, json.dumps(body), reply.get("headers"))
            kind = "application/json" if script.get("whole") else "text/event-stream"
            stream = {"content-type": kind, **reply.get("headers", {})}
            return self.answer(200, encode(request, reply, next(numbers)), stream)

        def answer_path(self, path):
            found = script.get("paths", {}).get(path)
            self.answer(404 if found is None else 200, json.dumps(found))

    serve(Handler, command)


if __name__ == "__main__":
    main(*sys.argv[1:])
