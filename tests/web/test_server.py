"""What the server answers, and what it refuses."""

import http.client
import json
import socket
from pathlib import Path

import pytest


def ask(server, path, method="GET", **options):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)
    try:
        connection.request(method, path, **options)
        answer = connection.getresponse()
        return answer.status, answer.headers, answer.read()
    finally:
        connection.close()


def test_listens_on_loopback_only(server):
    tables = [path for path in map(Path, ["/proc/net/tcp", "/proc/net/tcp6"]) if path.exists()]
    sockets = [line.split()[1] for table in tables for line in table.read_text().splitlines()]
    port = f":{server.port:04X}"
    ask(server, "/")
    assert {address for address in sockets if address.endswith(port)} == {"0100007F" + port}


def test_page_may_load_only_its_own_files(server, root):
    status, headers, body = ask(server, "/", headers={"Accept-Encoding": "br, gzip"})
    assert (status, body) == (200, (root / "web/index.html").read_bytes())
    assert "default-src 'none'; script-src 'self'" in headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
        ({"Host": "evil.example"}, 403),
        ({"Host": "127.0.0.1.evil.example"}, 403),
        ({"Host": "localhost:80@evil.example"}, 403),
        ({"Origin": "http://evil.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_checks_host_and_origin(server, headers, status):
    assert ask(server, "/api/overview", headers=headers)[0] == status


@pytest.mark.parametrize(
    "path", ["/../run", "/%2e%2e/run", "/entities.csv", "/model.safetensors", "/tsconfig.json"]
)
def test_serves_no_other_file(server, path):
    assert ask(server, path)[0] == 404


def test_limits_request_size(server):
    for headers in {"Content-Length": str(1 << 40)}, {"Transfer-Encoding": "chunked"}:
        assert ask(server, "/api/start?game=0&seed=0", "POST", headers=headers)[0] == 413
    assert ask(server, "/api/game?game=" + "0" * 10_000)[0] == 414
    padding = {f"X-{i}": "x" * 1000 for i in range(40)}
    assert ask(server, "/", headers=padding)[0] == 400


def test_a_refused_body_is_not_read_as_a_request(server):
    inner = "GET /api/overview HTTP/1.1\r\nHost: localhost\r\n\r\n"
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(
            f"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(inner)}\r\n\r\n".encode()
        )
        answer = b""
        while not answer.endswith(b"}"):
            answer += connection.recv(4096)
        assert answer.startswith(b"HTTP/1.1 413")
        assert connection.recv(4096) == b""


@pytest.mark.parametrize(
    ("method", "call", "cause"),
    [
        ("GET", "entity", "'class' is missing"),
        ("GET", "entity?class=4", "'class' cannot be '4'"),
        ("GET", "entity?class=-1", "'class' cannot be '-1'"),
        ("GET", "entity?class=%ff", "'class' cannot be"),
        ("GET", "blend?a_class=0&b_class=1&weight=nan", "'weight' cannot be 'nan'"),
        ("GET", "download?game=99999", "no such game"),
        ("POST", "step?session=99999&buttons=", "no longer running"),
    ],
)
def test_names_the_fault_in_a_call(server, method, call, cause):
    status, _, body = ask(server, f"/api/{call}", method)
    assert status == 400
    assert cause in json.loads(body)["error"]


def test_keeps_the_games_in_use_and_drops_the_rest(server):
    kept, dropped = (server.call("POST", "start", game=0, seed=0)["session"] for _ in range(2))
    for step in range(1, 21):
        server.call("POST", "start", game=0, seed=0)
        assert server.call("POST", "step", session=kept, buttons="")["step"] == step
    assert ask(server, f"/api/step?session={dropped}&buttons=", "POST")[0] == 400


def test_refuses_a_port_in_use(ludovec, server, toys):
    assert "in use" in ludovec.refuses("explore", toys, "--port", server.port, timeout=30)


def test_refuses_a_folder_without_results(ludovec, tmp_path):
    assert "model.safetensors" in ludovec.refuses("explore", tmp_path, timeout=30)
