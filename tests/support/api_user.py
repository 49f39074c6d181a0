"""Someone who runs `--harness api`, in a network namespace that holds only the mock."""

from pytest_nurb.harness.api.installation import installed
from tests.support.clis import SERVER, Cli, User

OWN_SERVER = ["--base-url", f"{SERVER}/v1"]


class ApiUser(User):
    def __init__(self, folder, model="team/m1", **variables):
        installed()
        super().__init__("api", folder, Cli(model, "", variables, {}))

    def behind_proxy(self):
        """So that the mock answers for the providers' own hosts."""
        self.environment |= {
            "HTTPS_PROXY": SERVER,
            "SSL_CERT_FILE": f"{self.folder}/mock-authority.pem",
        }
        return self

    def run(self, script, command):
        return self._run(script, command)

    def _run(self, script, command):
        script = {"replies": script} if isinstance(script, list) else script
        return super()._run(script | {"whole": True}, command)
