"""A login that is renewed in one throwaway home, and the user's settings as they are saved."""

import json

import pytest

from pytest_nurb.errors import BadInput
from pytest_nurb.harness.core.host import HOST
from pytest_nurb.harness.core.logins import Login
from pytest_nurb.harness.core.opencode_provider import Provider


def login(token):
    return json.dumps({"vendor": {"access": token, "refresh_token": token}})


@pytest.fixture
def own(tmp_path):
    (file := tmp_path / "auth.json").write_text(login("first"))
    return file


def test_a_renewal_reaches_the_user_and_every_other_session(own, tmp_path):
    copies = [tmp_path / name / "auth.json" for name in "ab"]
    (link := tmp_path / "link.json").symlink_to(own)
    logins = [Login(link, copy) for copy in copies]
    copies[0].write_text(login("second"))
    assert [each.synchronise() for each in logins * 2] == [True, True, False, False]
    assert [json.loads(file.read_text()) for file in (own, *copies)] == [
        json.loads(login("second"))
    ] * 3
    assert own.with_name("auth.json.before-trial").read_text() == login("first")
    assert link.is_symlink()


@pytest.mark.parametrize("damage", ["", "{", "[]", "{}", login(""), None, "link"])
def test_no_damage_to_a_copy_reaches_the_user(own, tmp_path, damage):
    kept = Login(own, copy := tmp_path / "a/auth.json")
    copy.unlink()
    if damage == "link":
        (tmp_path / "other").write_text(login("other"))
        copy.symlink_to(tmp_path / "other")
    elif damage is not None:
        copy.write_text(damage)
    assert not kept.synchronise()
    assert own.read_text() == login("first")


def test_a_stale_session_never_undoes_a_newer_login_or_a_logout(own, tmp_path):
    kept = Login(own, copy := tmp_path / "a/auth.json")
    copy.write_text(login("stale"))
    own.write_text(login("newer"))
    kept.synchronise()
    assert own.read_text() == copy.read_text() == login("newer")
    own.unlink()
    copy.write_text(login("later"))
    kept.synchronise()
    assert not own.exists()


def test_only_renewed_tokens_are_taken_and_the_users_own_edits_stay(own, tmp_path):
    own.write_text(json.dumps({"a": {"refresh": "1", "url": "mine"}, "b": {"refresh": "1"}}))
    kept = Login(own, copy := tmp_path / "a/auth.json")
    own.write_text(json.dumps({"a": {"refresh": "1", "url": "mine"}, "c": {"key": "new"}}))
    renewed = {"refresh": "2", "expires": 9, "url": "theirs"}
    copy.write_text(json.dumps({"a": renewed, "b": renewed, "d": renewed}))
    assert kept.synchronise()
    assert json.loads(own.read_text()) == {"a": renewed | {"url": "mine"}, "c": {"key": "new"}}


def test_opencodes_provider_is_read_however_it_was_saved(tmp_path, monkeypatch):
    (folder := tmp_path / "opencode").mkdir()
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setenv("OPENCODE_CONFIG_CONTENT", '{"provider": {"a": {"options": {"x": 1}}}}')
    (folder / "key").write_text('se"cret\n')
    text = (
        '\ufeff// mine\r\n\r\n{"provider": {"b": {}, "a": {"options": {"k": "{file:key}"},},}}\r\n'
    )
    (folder / "opencode.jsonc").write_bytes(text.encode())
    assert Provider("a", HOST).definition == {"options": {"k": 'se"cret', "x": 1}}
    (folder / "opencode.jsonc").write_text("{")
    with pytest.raises(BadInput, match=r"cannot read .*opencode\.jsonc"):
        _ = Provider("a", HOST).definition


def test_a_session_gets_only_its_provider_and_a_renewal_loses_no_other(own, tmp_path):
    other = {"other": {"key": "theirs"}, "more": {"refresh": "theirs"}}
    own.write_text(json.dumps({"a": {"refresh": "1"}} | other))
    kept = Login(own, copy := tmp_path / "a/auth.json", ["a", "absent"])
    assert json.loads(copy.read_text()) == {"a": {"refresh": "1"}}
    copy.write_text(json.dumps({"a": {"refresh": "2"}, "more": {"refresh": "forged"}}))
    assert kept.synchronise()
    assert json.loads(own.read_text()) == {"a": {"refresh": "2"}} | other
    assert json.loads(copy.read_text()) == {"a": {"refresh": "2"}}
    own.write_text(json.dumps({"a": {"refresh": "2"}, "more": {"refresh": "renewed"}}))
    assert not kept.synchronise()
