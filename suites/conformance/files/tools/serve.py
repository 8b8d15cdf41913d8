#!/usr/bin/env python3
"""Serves /srv/www on port 8000, and with a self-signed certificate on 8443. Prints each answer."""

import hashlib
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = Path("/srv/www" + self.path)
        body = path.read_bytes() if path.is_file() else b""
        tag = f'"{hashlib.sha1(body).hexdigest()}"'
        status = 404 if not body else 304 if self.headers["If-None-Match"] == tag else 200
        print(self.command, self.path, status, flush=True)
        self.send_response(status)
        self.send_header("ETag", tag)
        self.end_headers()
        if (self.command, status) == ("GET", 200):
            self.wfile.write(body)

    do_HEAD = do_GET


plain, secure = (ThreadingHTTPServer(("127.0.0.1", port), Handler) for port in (8000, 8443))
context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
context.load_cert_chain("/srv/server.pem")
secure.socket = context.wrap_socket(secure.socket, server_side=True)
threading.Thread(target=secure.serve_forever).start()
plain.serve_forever()
