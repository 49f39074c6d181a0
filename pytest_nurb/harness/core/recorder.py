"""Writing what an agent prints to its record, without the secrets that it was handed."""

import errno
import os
import re
import select
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO

from pytest_nurb.harness.core.logins import Login
from pytest_nurb.harness.core.redaction import discovery
from pytest_nurb.harness.core.redaction.output import RedactedOutput
from pytest_nurb.harness.core.redaction.session import SessionSecrets, own_secrets
from pytest_nurb.harness.core.supervisor import Command


class Recorder:
    def __init__(self, command: Command, logins: Iterable[Login]) -> None:
        self.disk_full = False
        files = [*command.logins, *command.logins.values(), *command.keychain.values()]
        self.secrets = SessionSecrets(Path(command.cwd), Path(command.stdin), files)
        self._copies = dict.fromkeys(logins, b"")
        self._files: dict[int, IO[bytes]] = {}
        self._outputs: dict[int, RedactedOutput] = {}
        self.secrets.add(
            discovery.in_variables(command.environment)
            | discovery.in_words(command.arguments)
            | discovery.in_home(Path(command.cwd).with_name("home"))
            | discovery.usable(command.secrets)
        )
        self.read_logins()
        others = own_secrets() | discovery.in_files(map(Path, command.logins))
        # As with SORT_KEY=session_id, which would be taken out of the CLI's events.
        self.secrets.add((s for s in others if not re.fullmatch("[a-z_]+", s)), handed=False)

    def listen(self, files: Mapping[int, IO[bytes]]) -> None:
        """To each pipe, for its file."""
        self._files = dict(files)
        self._outputs = {pipe: RedactedOutput(self.secrets.redactor) for pipe in files}

    def record(self, patience: float) -> bool:
        """Says whether anything came."""
        ready = select.select(list(self._outputs), [], [], patience)[0]
        for pipe in ready:
            chunk = os.read(pipe, 1 << 20)
            self.read_logins()  # a token is saved before it can be printed
            output = self._outputs[pipe] if chunk else self._outputs.pop(pipe)
            self._write(pipe, output.feed(chunk) if chunk else output.finish())
        return bool(ready)

    def finish(self) -> None:
        self.read_logins()
        while self._outputs:
            pipe, output = self._outputs.popitem()
            self._write(pipe, output.finish())

    def read_logins(self) -> None:
        for login, before in self._copies.items():
            if (copy := login.read_copy()) != before:
                self._copies[login] = copy
                self.secrets.add(discovery.in_login(copy))

    def _write(self, pipe: int, data: bytes) -> None:
        try:
            while data:
                data = data[self._files[pipe].write(data) :]
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise
            self.disk_full = True
