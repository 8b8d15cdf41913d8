title: An engine that calls salt.utils.http.query leaks no descriptor
issue: 68456
nodes:
  web:
    minion:
      master_type: disable
      file_client: local
      engines_dirs: [/srv/engines]
      engines: [fetch]
    services:
      http: {run: python3 -m http.server -b 127.0.0.1 -d /srv/www 8080, port: 8080}
    files:
      /srv/www/page: hello
      /srv/engines/fetch.py: |
        import pathlib

        import salt.utils.http


        def start():
            while True:
                url = pathlib.Path("/srv/question").read_text().strip()
                pathlib.Path("/srv/answer").write_text(salt.utils.http.query(url)["body"])
    prepare: [mkfifo /srv/question /srv/answer]
setup:
  - run: &fetch echo http://127.0.0.1:8080/page >/srv/question; grep hello /srv/answer
steps:
  - steady: web/minion
    repeat: *fetch
    of: [descriptors]
