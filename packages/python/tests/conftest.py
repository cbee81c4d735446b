import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


@pytest.fixture
def received(monkeypatch):
    """The executions that a local server has taken. The real API is tested in apps/web/src/api/clients."""
    executions = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            batch = json.loads(self.rfile.read(int(self.headers["content-length"])))["executions"]
            executions.extend(batch)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"accepted": len(batch), "duplicates": 0, "errors": []}).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("CRIVO_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("CRIVO_API_KEY", "key")
        yield executions
        server.shutdown()
