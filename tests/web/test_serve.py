"""The command itself, with the shipped model."""

import json
import re
import signal
import socket
import subprocess
import sys
from http.client import HTTPConnection

import pytest

from rimeur.cli.main import main


def test_the_command_translates_and_offers_lines_that_scan(draft):
    def post(path):
        connection = HTTPConnection("127.0.0.1", port, timeout=120)
        connection.request("POST", f"/api/{path}", json.dumps(draft), {"Content-Type": "application/json"})
        return json.loads(connection.getresponse().read().splitlines()[-1])

    command = [sys.executable, "-m", "rimeur", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())[1])
            draft["lines"][0]["locked"] = True
            versions = post("translation")["lines"]
            assert [version["number"] for version in versions] == [2, 3, 4]
            for version in versions:
                draft["lines"][version["number"] - 1]["text"] = version["text"]
            draft["lines"][2]["text"] = post("alternatives/3")[0][0]["text"]
            assert draft["lines"][2]["text"] != versions[1]["text"]
            (stanza,) = post("sheet")["stanzas"]
            assert [row["english"]["faults"] for row in stanza["rows"]] == [[]] * 4
            server.send_signal(signal.SIGINT)
            assert server.wait(timeout=60) == -signal.SIGINT
        finally:
            server.kill()


def test_a_port_in_use_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 1
    assert "choose another with --port" in capsys.readouterr().err


@pytest.mark.parametrize(("flags", "message"), [(["--port", "70000"], "no port 70000"), (["--port", "0"], "no model")])
def test_a_bad_port_or_model_ends_the_command(flags, message, tmp_path, capsys):
    assert main(["serve", *flags, "--model", str(tmp_path / "missing")]) == 1
    assert message in capsys.readouterr().err
