title: The cp module fetches from web servers and renders templates, and saltutil clears what a minion has cached
doc: ref/modules/all/salt.modules.cp.rst
defaults: package
nodes:
  box:
    prepare: [mkdir -p /work /srv/salt/tree/hollow /srv/salt/treetop/void]
    folders: {/srv/evaluator.py: tools/evaluator.py, /usr/local/bin/py: tools/py.sh}
    files:
      /srv/salt/plain: text
      /srv/salt/broken.j2: "{{ no_such_name }}"
      /srv/salt/sum.j2: "{{ 1 + 2 }}"
      /srv/salt/tree/leaf: leaf
      /srv/salt/treetop/other: other
      /srv/salt/outer/inner/file: file
      /srv/salt/outer/innermost/other: other
      /srv/prelude.py: |
        import base64, hashlib, http.server, os, pathlib, threading
        import salt.client, salt.config

        call = salt.client.Caller(mopts={**salt.config.minion_config("/etc/salt/minion"), "file_client": "local"}).cmd
        seen = []
        def read(path): return pathlib.Path(path).read_text()

        class Site(http.server.BaseHTTPRequestHandler):
            """Answers with the path that was asked for, or under /private with the credentials."""
            def do_GET(self):
                seen.append(self.path)
                body = self.path.encode()
                if self.path.startswith("/private"):
                    body = base64.b64decode(self.headers.get("Authorization", "Basic ")[6:])
                self.send_response({"/gone": 404, "/moved": 302}.get(self.path, 200))
                if self.path == "/moved":
                    self.send_header("Location", "/target")
                self.send_header("Content-Type", "text/plain")
                self.send_header("Content-Length", len(body))
                self.end_headers()
                self.wfile.write(body)

        threading.Thread(target=http.server.HTTPServer(("127.0.0.1", 8000), Site).serve_forever).start()
        site = "http://127.0.0.1:8000"
setup:
  - run: py 0
checks:
  to_file:
    title: cp.get_url writes a download to dest
    steps:
      - run: py '[call("cp.get_url", site + "/a", "/work/a"), read("/work/a"), os.path.exists("/work/a.part")]'
        expect: {json: [/work/a, /a, false]}
  to_folder:
    title: With a folder as dest, a download keeps its name
    steps:
      - run: py '[call("cp.get_url", site + "/deep/name.txt", "/work"), read("/work/name.txt")]'
        expect: {json: [/work/name.txt, /deep/name.txt]}
  index:
    title: With a folder as dest, a URL that names no file is saved as index.html
    steps:
      - run: py '[call("cp.get_url", site + "/deep/", "/work"), read("/work/index.html")]'
        expect: {json: [/work/index.html, /deep/]}
  salt_to_folder:
    title: With a folder as dest, a file from the file server keeps its name
    steps:
      - run: py '[call("cp.get_url", "salt://tree/leaf", "/work"), read("/work/leaf")]'
        expect: {json: [/work/leaf, leaf]}
  makedirs:
    title: A download into a missing folder needs makedirs
    steps:
      - run: py '[bool(call("cp.get_url", site + "/b", "/work/new/b")), os.path.exists("/work/new")]'
        expect: {json: [false, false]}
      - run: py '[call("cp.get_url", site + "/b", "/work/made/b", makedirs=True), read("/work/made/b")]'
        expect: {json: [/work/made/b, /b]}
  contents:
    title: With None as dest, cp.get_url gives the contents and caches nothing
    steps:
      - run: py '[call("cp.get_url", site + "/uncached", None), call("cp.is_cached", site + "/uncached")]'
        expect: {json: [/uncached, ""]}
  to_cache:
    title: With no dest, a download goes into the minion's cache
    steps:
      - run: |
          py '
            path = call("cp.get_url", site + "/kept")
            [path.startswith("/var/cache/salt/minion/"), read(path), call("cp.is_cached", site + "/kept") == path]'
        expect: {json: [true, /kept, true]}
  queries:
    title: URLs that differ only in their query are cached apart
    steps:
      - run: py '[read(path) for path in [call("cp.cache_file", site + "/q?v=" + v) for v in "12"]]'
        expect: {json: ["/q?v=1", "/q?v=2"]}
  long_name:
    title: A URL too long for a file name can be cached
    steps:
      - run: py 'read(call("cp.cache_file", site + "/" + "n" * 300)) == "/" + "n" * 300'
        expect: {json: true}
  source_hash:
    title: A cached copy is downloaded again unless it matches source_hash
    steps:
      - run: |
          py '
            counts = []
            for text in (b"/hashed", b"/hashed", b"other"):
                call("cp.get_url", site + "/hashed", source_hash="sha256=" + hashlib.sha256(text).hexdigest())
                counts.append(seen.count("/hashed"))
            counts'
        expect: {json: [1, 1, 2]}
  credentials:
    title: A user and password in a URL are sent to the server, and kept out of the cached file's name
    steps:
      - run: |
          py '
            path = call("cp.get_url", "http://ann:sesame@127.0.0.1:8000/private")
            [read(path), "sesame" in path]'
        expect: {json: ["ann:sesame", false]}
  redirect:
    title: A download follows a redirect, and has only the final body
    steps:
      - run: py 'read(call("cp.get_url", site + "/moved", "/work/moved"))'
        expect: {json: /target}
  not_found:
    title: A download that the server refuses fails and leaves dest as it was
    steps:
      - run: echo old >/work/gone
      - run: py 'call("cp.get_url", site + "/gone", "/work/gone")'
        expect: {contains: [raised, "404"]}
      - run: cat /work/gone
        expect: {stdout: old}
  file_str:
    title: cp.get_file_str gives the contents of a URL
    steps:
      - run: py 'call("cp.get_file_str", site + "/words")'
        expect: {json: /words}
  relative:
    title: cp.get_url refuses a local path that is not absolute
    steps:
      - run: py 'call("cp.get_url", "srv/salt/plain")'
        expect: {contains: [raised, not absolute]}
  template_broken:
    title: cp.get_template writes nothing if the template does not render
    steps:
      - run: py 'call("cp.get_template", "salt://broken.j2", "/work/broken")'
        expect: {contains: [raised, no_such_name]}
      - run: test ! -e /work/broken
  template_engine:
    title: cp.get_template writes nothing with an engine that does not exist
    steps:
      - run: py '[call("cp.get_template", "salt://sum.j2", "/work/engine", template="nowhere"), os.path.exists("/work/engine")]'
        expect: {json: ["", false]}
  template_makedirs:
    title: cp.get_template does not make a missing folder by default
    steps:
      - run: py '[call("cp.get_template", "salt://sum.j2", "/work/absent/sum"), os.path.exists("/work/absent")]'
        expect: {json: ["", false]}
  empty_folders:
    title: cp.cache_dir makes empty folders only with include_empty
    steps:
      - run: |
          py '
            cache = "/var/cache/salt/minion/files/base/"
            [[sorted(path.removeprefix(cache) for path in call("cp.cache_dir", "salt://tree", **more)), os.path.isdir(cache + "tree/hollow")]
             for more in ({}, {"include_empty": True})]'
        expect: {json: [[[tree/leaf], false], [[tree/hollow, tree/leaf], true]]}
  nested_folder:
    title: cp.get_dir of an inner folder leaves out the folders above it
    steps:
      - run: py 'call("cp.get_dir", "salt://outer/inner", "/work/copy")'
        expect: {json: [/work/copy/inner/file]}
      - run: find /work/copy -type f
        expect: {stdout: /work/copy/inner/file}
  clear_cache:
    title: saltutil.clear_cache removes every cached file, and nothing that a link leads to
    doc: ref/modules/all/salt.modules.saltutil.rst
    steps:
      - run: mkdir -p /work/outside /var/cache/salt/minion && touch /work/outside/file && ln -s /work/outside /var/cache/salt/minion/link
      - run: py '[bool(call("cp.cache_file", "salt://plain")), call("saltutil.clear_cache")]'
        expect: {json: [true, true]}
      - run: find /var/cache/salt/minion /work/outside -type f
        expect: {stdout: /work/outside/file}
  clear_job_cache:
    title: saltutil.clear_job_cache removes jobs older than hours, which is 24 by default
    doc: ref/modules/all/salt.modules.saltutil.rst
    steps:
      - run: |
          mkdir -p /var/cache/salt/minion/minion_jobs && cd /var/cache/salt/minion/minion_jobs
          for age in 11 13 23 25; do mkdir $age && touch $age/return.p && touch -d "$age hours ago" $age; done
      - run: |
          py '[[call("saltutil.clear_job_cache", **more), sorted(os.listdir("/var/cache/salt/minion/minion_jobs"))] for more in ({}, {"hours": 12})]'
        expect: {json: [[true, ["11", "13", "23"]], [true, ["11"]]]}
