"""What each CLI may reach. That it needs no more is shown with the real ones, in test_agents.py."""

import pytest

from pytest_nurb.errors import BadInput
from pytest_nurb.harness.core.opencode_provider import Provider
from tests.support.launches import MadeUpHost, harness_of

URL = "http://127.0.0.1:9/v1"
GOOGLE = "oauth2.googleapis.com sts.googleapis.com iamcredentials.googleapis.com"
AWS = "\ufeff[profile work]\r\nregion=eu-west-1\r\n\r\n[sso-session a]\r\nsso_region=us-east-2\r\n"


@pytest.mark.parametrize(
    ("agent", "variables", "files", "expected"),
    [
        ("claude", {"ANTHROPIC_API_KEY": "k"}, {}, "api.anthropic.com"),
        ("claude", {"ANTHROPIC_API_KEY": "k", "ANTHROPIC_BASE_URL": URL}, {}, URL),
        ("claude", {"CLAUDE_CODE_OAUTH_TOKEN": "t"}, {}, "api.anthropic.com platform.claude.com"),
        (
            "claude",
            {"CLAUDE_CODE_USE_BEDROCK": "1", "AWS_PROFILE": "work"},
            {".aws/config": AWS},
            "bedrock-runtime.eu-west-1.amazonaws.com bedrock.eu-west-1.amazonaws.com "
            "sts.eu-west-1.amazonaws.com oidc.us-east-2.amazonaws.com "
            "portal.sso.us-east-2.amazonaws.com",
        ),
        (
            "claude",
            {"CLAUDE_CODE_USE_VERTEX": "1", "CLOUD_ML_REGION": "global", "VERTEX_REGION_X": "eu"},
            {},
            f"aiplatform.googleapis.com aiplatform.eu.rep.googleapis.com {GOOGLE}",
        ),
        (
            "claude",
            {"CLAUDE_CODE_USE_FOUNDRY": "1", "ANTHROPIC_FOUNDRY_RESOURCE": "mine"},
            {},
            "mine.services.ai.azure.com login.microsoftonline.com",
        ),
        ("codex", {"OPENAI_API_KEY": "k", "OPENAI_BASE_URL": ""}, {}, "api.openai.com"),
        ("codex", {}, {".codex/auth.json": {"tokens": {"a": 1}}}, "chatgpt.com auth.openai.com"),
        ("gemini", {}, {".gemini/.env": f"GEMINI_API_KEY=k\nGOOGLE_GEMINI_BASE_URL={URL}"}, URL),
        (
            "gemini",
            {"GOOGLE_GENAI_USE_VERTEXAI": "true", "GOOGLE_CLOUD_LOCATION": "us-west1"},
            {},
            f"us-west1-aiplatform.googleapis.com aiplatform.googleapis.com {GOOGLE}",
        ),
        ("grok", {"XAI_API_KEY": "k", "GROK_XAI_API_BASE_URL": URL}, {}, URL),
        (
            "grok",
            {},
            {".grok/auth.json": {"work": {"oidc_issuer": "https://login.example"}}},
            "cli-chat-proxy.grok.com https://login.example",
        ),
        (
            "opencode mine/m",
            {"SERVER": URL},
            {
                ".config/opencode/opencode.json": {
                    "provider": {"mine": {"options": {"baseURL": "{env:SERVER}"}}}
                }
            },
            URL,
        ),
    ],
)
def test_the_endpoints_follow_the_users_setup(agent, variables, files, expected, tmp_path):
    assert list(harness_of(tmp_path, agent, variables, files).endpoints()) == expected.split()


@pytest.mark.parametrize(
    ("name", "library", "url", "variables", "first"),
    [
        ("groq", "@ai-sdk/groq", "", {}, "api.groq.com"),
        ("openai", "@ai-sdk/openai", "", {"OPENAI_BASE_URL": URL}, URL),
        (
            "zen",
            "@ai-sdk/openai",
            "https://zen.example",
            {"OPENAI_BASE_URL": URL},
            "https://zen.example",
        ),
        (
            "databricks",
            "",
            "https://${ITS_HOST}/v1",
            {"ITS_HOST": "a.example"},
            "https://a.example/v1",
        ),
        ("azure", "", "", {"AZURE_RESOURCE_NAME": "mine"}, "mine.openai.azure.com"),
        ("amazon-bedrock", "", "", {}, "bedrock-runtime.us-east-1.amazonaws.com"),
        ("google-vertex", "", "", {}, "us-central1-aiplatform.googleapis.com"),
    ],
)
def test_a_provider_in_opencodes_catalogue_is_found(name, library, url, variables, first, tmp_path):
    assert Provider(name, MadeUpHost(tmp_path, variables, {})).endpoints(library, url)[0] == first


def test_a_damaged_cloud_setting_is_named(tmp_path):
    harness = harness_of(tmp_path, "claude", {"CLAUDE_CODE_USE_BEDROCK": "1"}, {".aws/config": "x"})
    with pytest.raises(BadInput, match=r"cannot read .*\.aws/config"):
        harness.endpoints()
