title: A download of over 100 MiB arrives whole from a server that sends no Content-Length
issue: 69916
nodes:
  box:
    services:
      web: {run: python3 /srv/serve.py, port: 8000}
    files:
      # The path is the size in MiB. Closing the connection ends the body.
      /srv/serve.py: |
        from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
        class Zeros(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_response(200)
                self.end_headers()
                for _ in range(int(self.path[1:])):
                    self.wfile.write(bytes(1 << 20))
        ThreadingHTTPServer(("", 8000), Zeros).serve_forever()
setup:
  - run: curl -fsS http://box:8000/110 | wc -c
    expect: {stdout: "115343360"}
  - run: salt-call --local cp.get_url http://box:8000/1 /tmp/small >&2 && stat -c %s /tmp/small
    expect: {stdout: "1048576"}
steps:
  - run: salt-call --local cp.get_url http://box:8000/110 /tmp/large >&2 && stat -c %s /tmp/large
    timeout: 240
    expect: {stdout: "115343360"}
