"""Stands for a site's own apt mirror and Python index, both behind a password.

Usage: private_mirror.py FOLDER PASSWORD DEBIAN_URL. It serves FOLDER, and sends requests for /debian/ on to
DEBIAN_URL. It prints its port on stdout, and logs each request on stderr.
"""

import base64
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

folder, password, debian = sys.argv[1:]


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self) -> None:
        if self.headers["Authorization"] != "Basic " + base64.b64encode(f"me:{password}".encode()).decode():
            self.send_error(401)
        elif self.path.startswith("/debian/"):
            self.send_response(302)
            self.send_header("Location", debian + self.path.removeprefix("/debian/"))
            self.send_header("Content-Length", "0")
            self.end_headers()
        else:
            super().do_GET()


server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder))
print(server.server_port, flush=True)
server.serve_forever()
