"""Copy and Download from `file://` in the system's Firefox, driven by WebDriver BiDi.

Playwright needs a Firefox of its own, so this speaks the protocol itself.
"""

import itertools
import json
import os
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from propjudge.reports.page import render
from support import missing, need, wait_for, write

pytestmark = pytest.mark.slow

OFFLINE = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}
TEXT = "2 \n\té 背</pre>\n" + "7\n" * 1000 + "no final newline"
CONTROL = "\ue009"


class Tab:
    def __init__(self, socket):
        self._socket, self._numbers, self.logged = socket, itertools.count(), []
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._context = self._ask("browsingContext.create", type="tab")["context"]

    def _ask(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(timeout=120))).get("id") != number:
            self.logged.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, path):
        url = path.absolute().as_uri()
        self._ask("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def read(self, selector, member=""):
        expression = f"document.querySelector({json.dumps(selector)}){member}"
        options = {"target": {"context": self._context}, "awaitPromise": False}
        return self._ask("script.evaluate", expression=expression, **options)["result"]

    def click(self, selector):
        """Click as a user does, since a browser lets only that write to the clipboard."""
        self.read(selector, ".scrollIntoView({block: 'center'})")
        origin = {"type": "element", "element": {"sharedId": self.read(selector)["sharedId"]}}
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}, *presses])

    def paste(self):
        keys = ("keyDown", CONTROL), ("keyDown", "v"), ("keyUp", "v"), ("keyUp", CONTROL)
        self._act("key", [{"type": kind, "value": key} for kind, key in keys])

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._ask("input.performActions", context=self._context, actions=[source])


@pytest.fixture
def tab(tmp_path):
    program, profile = need("firefox-esr"), tmp_path / "profile"
    try:
        from websockets.sync.client import connect
    except ImportError:
        missing("websockets is not installed")
    saving = {"browser.download.folderList": 2, "browser.download.dir": str(tmp_path / "saved")}
    (tmp_path / "saved").mkdir()
    settings = (OFFLINE | saving).items()
    write(profile / "user.js", "".join(f'user_pref("{k}", {json.dumps(v)});' for k, v in settings))
    command = [program, "--headless", "--no-remote", "--remote-debugging-port=0"]
    options = {"env": os.environ | {"HOME": str(tmp_path)}, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--profile", profile, "about:blank"], **options) as firefox:
        try:
            address = next(line for line in firefox.stderr if "ws://127.0.0.1" in line).split()[-1]
            with connect(f"{address}/session", proxy=None, open_timeout=120) as socket:
                yield (tab := Tab(socket))
        finally:
            firefox.terminate()
    assert tab.logged == []


def test_the_input_is_downloaded_and_copied_exactly(tab, examples):
    (alice,) = examples["hotel"].submissions
    alice = replace(alice, failure=replace(alice.failure, input=TEXT))
    report = Path("report.html")
    report.write_text(render(replace(examples["hotel"], submissions=(alice,))), encoding="utf-8")
    pad = write(Path("pad.html"), "<!DOCTYPE html><meta charset=utf-8><textarea></textarea>")

    def copied(kind):
        tab.open(report)
        tab.click(f"[data-copy={kind}]")
        tab.open(pad)
        tab.click("textarea")
        tab.paste()
        return wait_for(lambda: tab.read("textarea", ".value")["value"])

    assert copied("input") == TEXT
    command = copied("replay")
    tab.open(report)
    tab.click("a[download]")
    (saved,) = wait_for(lambda: [file for file in Path("saved").glob("*.in") if file.read_bytes()])
    assert saved.read_bytes() == TEXT.encode()
    assert f"--tests {saved.name} " in command
