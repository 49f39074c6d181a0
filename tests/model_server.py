"""A scripted stand-in for Anthropic's API, which runs a command while it serves.

Usage, inside a fresh network namespace: model_server.py SCRIPT.json REQUESTS.jsonl COMMAND...
The script holds `bash`, the one tool call to make, or `status`, an HTTP error, or `silent`.
"""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


def reply_events(request, bash):
    if '"tool_result"' in json.dumps(request["messages"]):
        block, stop = {"type": "text", "text": ""}, "end_turn"
        delta = {"type": "text_delta", "text": "The part is written."}
    else:
        block, stop = {"type": "tool_use", "id": "toolu_1", "name": "Bash", "input": {}}, "tool_use"
        delta = {"type": "input_json_delta", "partial_json": json.dumps({"command": bash})}
    usage = {"input_tokens": 100, "output_tokens": 1, "cache_read_input_tokens": 7}
    message = {"id": f"msg_{stop}", "type": "message", "role": "assistant", "content": []}
    return [
        {"type": "message_start", "message": message | {"model": request["model"], "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": {"output_tokens": 20}},
        {"type": "message_stop"},
    ]


def main(script_path, requests_path, *command):
    script = json.loads(Path(script_path).read_text())

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["content-length"])))
            with Path(requests_path).open("a") as log:
                log.write(json.dumps(request) + "\n")
            if script.get("silent"):
                threading.Event().wait()
            if status := script.get("status"):
                error = {"type": "error", "error": {"type": "api_error", "message": "scripted"}}
                return self.answer(status, "application/json", json.dumps(error))
            events = reply_events(request, script["bash"])
            stream = "".join(f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in events)
            return self.answer(200, "text/event-stream", stream)

        def answer(self, status, kind, body):
            self.send_response(status)
            self.send_header("content-type", kind)
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *_):
            pass

    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address = {"ANTHROPIC_BASE_URL": f"http://127.0.0.1:{server.server_port}"}
    os._exit(subprocess.run(command, env=os.environ | address).returncode)


if __name__ == "__main__":
    main(*sys.argv[1:])
