"""Where a cloud serves its models and renews its credentials.

Each host is named in full, since a cloud's domain also holds everyone's files.
"""

import configparser
from collections.abc import Sequence

from pytest_nurb.errors import BadInput
from pytest_nurb.harness.core.host import Host

GOOGLE_LOGIN = ("oauth2.googleapis.com", "sts.googleapis.com", "iamcredentials.googleapis.com")
GOOGLE_VARIABLES = ("GOOGLE_CLOUD_*", "GOOGLE_APPLICATION_CREDENTIALS", "GCLOUD_PROJECT")
AZURE_LOGIN = ("login.microsoftonline.com",)


def bedrock_endpoints(
    host: Host, url: str | None = None, region: str | None = None, profile: str | None = None
) -> Sequence[str]:
    variables, config = host.environ, _aws_config(host)
    profile = profile or variables.get("AWS_PROFILE") or "default"
    chosen = config.get(f"profile {profile}") or config.get(profile, {})
    named = (region, variables.get("AWS_REGION"), variables.get("AWS_DEFAULT_REGION"))
    region = next(filter(None, (*named, chosen.get("region"))), "us-east-1")
    single_sign_on = {each["sso_region"] for each in config.values() if "sso_region" in each}
    return [
        url
        or variables.get("AWS_ENDPOINT_URL_BEDROCK_RUNTIME")
        or f"bedrock-runtime.{region}.amazonaws.com",
        f"bedrock.{region}.amazonaws.com",  # lists the inference profiles
        variables.get("AWS_ENDPOINT_URL_STS") or f"sts.{region}.amazonaws.com",
        *(
            f"{service}.{where}.amazonaws.com"
            for where in sorted(single_sign_on)
            for service in ("oidc", "portal.sso")
        ),
    ]


def vertex_endpoint(location: str) -> str:
    if location in ("us", "eu"):
        return f"aiplatform.{location}.rep.googleapis.com"
    return f"{location}-aiplatform.googleapis.com".removeprefix("global-")


def _aws_config(host: Host) -> dict[str, dict[str, str]]:
    file = host.folder("AWS_CONFIG_FILE", ".aws/config")
    parser = configparser.RawConfigParser(strict=False)
    try:
        parser.read(file, encoding="utf-8-sig")
    except (configparser.Error, UnicodeDecodeError) as error:
        raise BadInput(f"cannot read {file}: {error}") from error
    return {name: dict(parser[name]) for name in parser.sections()}
