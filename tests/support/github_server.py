"""A stand-in for GitHub, with real repositories behind it, which runs a command while it serves.

Usage, inside a fresh network namespace: github_server.py FOLDER COMMAND...

It is an HTTPS proxy that forwards nothing. FOLDER holds OWNER/NAME.git and `state.json`, whose
`broken` lists the ends of paths that answer with an error. Pull requests go to `pulls.jsonl`.
"""

import gzip
import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from mock_proxy import AUTHORITY, PORT, Proxy, serve

FOLDER = Path(sys.argv[1])
STATE = json.loads((FOLDER / "state.json").read_text())
PULLS = FOLDER / "pulls.jsonl"
UPSTREAM, FORK = "board/bench", "ada/bench-1"


def repository(name):
    about = {"full_name": name, "clone_url": f"https://github.com/{name}.git"}
    about |= {"default_branch": "trunk", "permissions": {"push": name == FORK or STATE["push"]}}
    return about | STATE.get("repository", {})


def pulls():
    return list(map(json.loads, PULLS.read_text().splitlines())) if PULLS.exists() else []


def graphql(request):
    query = request["query"]
    if "createPullRequest" in query:
        asked = request["variables"]["input"]
        url = f"https://github.com/{UPSTREAM}/pull/{len(pulls()) + 1}"
        with PULLS.open("a") as file:
            file.write(json.dumps(asked | {"html_url": url}) + "\n")
        return {"createPullRequest": {"pullRequest": {"id": "PR", "url": url}}}
    if "pullRequests" in query:
        return {"repository": {"pullRequests": {"nodes": []}}}
    about = {"id": "R", "name": "bench", "owner": {"login": "board"}, "viewerPermission": "READ"}
    return {"repository": about | {"defaultBranchRef": {"name": "trunk"}}}


class Handler(Proxy):
    def do_GET(self):
        url, body = urlsplit(self.path), self.body()
        if any(map(url.path.endswith, STATE.get("broken", []))):
            return self.answer(STATE.get("status", 500), {"message": "scripted"})
        if ".git/" in url.path:
            return self.serve_git(url, body)
        if url.path == "/user":
            scopes = {"X-Oauth-Scopes": STATE.get("scopes", "gist, repo")}
            return self.answer(200, {"login": "ada", "id": 7}, scopes)
        if url.path == "/graphql":
            return self.answer(200, {"data": graphql(json.loads(body))})
        if url.path == f"/repos/{UPSTREAM}":
            return self.answer(200, repository(UPSTREAM))
        if url.path == f"/repos/{FORK}":
            return self.answer(200, repository(FORK) | {"parent": repository(UPSTREAM)})
        if url.path == f"/repos/{UPSTREAM}/forks" and self.command == "POST":
            if not (fork := FOLDER / f"{FORK}.git").exists():
                clone = ["git", "clone", "-q", "--bare", FOLDER / f"{UPSTREAM}.git", fork]
                subprocess.run(clone, check=True)
            return self.answer(202, repository(FORK))
        if url.path == f"/repos/{UPSTREAM}/pulls":
            head = parse_qs(url.query)["head"][0].removeprefix("board:")
            return self.answer(200, [each for each in pulls() if each["headRefName"] == head])
        return self.answer(404, {"message": "Not Found"})

    do_POST = do_GET

    def serve_git(self, url, body):
        if "receive-pack" in self.path:
            if not self.headers["authorization"] or STATE.get("git_rejects_token"):
                return self.answer(401, {}, {"WWW-Authenticate": 'Basic realm="GitHub"'})
            if UPSTREAM in url.path and not STATE["push"]:
                return self.answer(403, {})
        variables = {"GIT_PROJECT_ROOT": str(FOLDER), "GIT_HTTP_EXPORT_ALL": "1"}
        variables |= {"PATH_INFO": url.path, "QUERY_STRING": url.query, "REMOTE_USER": "ada"}
        variables |= {"REQUEST_METHOD": self.command, "PATH": os.environ["PATH"]}
        variables["CONTENT_TYPE"] = self.headers["content-type"] or ""
        variables["GIT_PROTOCOL"] = self.headers["git-protocol"] or ""
        said = subprocess.check_output(["git", "http-backend"], input=body, env=variables)
        head, _, content = said.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().lower().splitlines())
        return self.answer(int(headers.pop("status", "200")[:3]), content, headers)

    def body(self):
        body = self.rfile.read(int(self.headers["content-length"] or 0))
        size = self.headers["transfer-encoding"]
        while size:
            size = int(self.rfile.readline(), 16)
            body += self.rfile.read(size + 2)[:-2]
        return gzip.decompress(body) if self.headers["content-encoding"] == "gzip" else body

    def answer(self, status, content, headers=None):
        content = content if isinstance(content, bytes) else json.dumps(content)
        super().answer(status, content, headers)


if __name__ == "__main__":
    authority = FOLDER / f"authority-{os.getpid()}.pem"
    AUTHORITY.cert_pem.write_to_path(authority)
    trusting = dict.fromkeys(("SSL_CERT_FILE", "GIT_SSL_CAINFO"), str(authority))
    environment = os.environ | trusting | {"HTTPS_PROXY": f"http://127.0.0.1:{PORT}"}
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the command
    serve(Handler, sys.argv[2:], environment)
