"""What a session would be handed, for a user whom a test makes up. No CLI is started."""

import json
import os
from pathlib import Path

from pytest_nurb.files import walk, write_files
from pytest_nurb.harness import find_harness
from pytest_nurb.harness.core.host import Host
from pytest_nurb.harness.core.logins import Login
from pytest_nurb.harness.core.workplace import Place, Workplace
from pytest_nurb.runtime.environment import Runtime


class MadeUpHost(Host):
    environ = home = None
    is_mac = False

    def __init__(self, home, variables, files):
        self.home, self.environ = home, {"PATH": os.defpath, **variables}
        texts = {name: c if isinstance(c, str) else json.dumps(c) for name, c in files.items()}
        write_files(home, texts)

    def which(self, program):
        return None if program == "rg" else Path("/bin", program)


def harness_of(folder, agent, variables=None, files=None, pay_with=None):
    """`agent` is a harness's name, and then perhaps a model."""
    name, _, model = agent.partition(" ")
    host = MadeUpHost(folder / "user", variables or {}, files or {})
    return find_harness(name)(model or None, pay_with=pay_with, host=host)


def command_of(harness, folder):
    (folder / "trial").mkdir()
    (place := Place(folder / "trial")).furnish("Make a part.")
    place.given_skill.write_text("The skill.")
    runtime = Runtime(Path("/runtime"), place.given_skill)
    workplace = Workplace(place, folder / "record", "session", runtime, 0, True)
    return workplace.command(harness.launch(workplace), harness.host)


def handed(harness, folder):
    """The text of its arguments, its variables and its files."""
    command = command_of(harness, folder)
    for own, copy in command.logins.items():
        Login(Path(own), Path(copy), command.login_keys)
    files = [path.read_text() for path in walk(folder / "trial") if path.is_file()]
    return json.dumps([command.argv, command.environment, files])
