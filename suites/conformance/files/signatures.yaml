title: file.managed and archive.extracted install only what the module in sig_backend accepts
doc: ref/states/all/salt.states.file.rst
since: 3008.0
defaults: package
nodes:
  box:
    users: [ann, {name: bo, groups: [ops]}]
    folders:
      /usr/local/bin/rehearse: tools/rehearse.py
      /usr/local/bin/serve: tools/serve.py
    files:
      /srv/salt/cases.sls: |
        created:
          file.managed: [name: /work/created/f, source: salt://text, sig_backend: seal, signature: salt://right.sig, keyring: /tmp/created, gnupghome: /keys, signed_by_any: [a], signed_by_all: [b]]
        not_created:
          file.managed: [name: /work/not_created/f, source: salt://text, sig_backend: seal, signature: salt://wrong.sig]
        replaced:
          file.managed: [name: /work/replaced/f, source: salt://text, sig_backend: seal, signature: salt://right.sig, keyring: /tmp/replaced, gnupghome: /keys, signed_by_any: [a], signed_by_all: [b]]
        not_replaced:
          file.managed: [name: /work/not_replaced/f, source: salt://text, sig_backend: seal, signature: salt://wrong.sig]
        present:
          file.managed: [name: /work/present/f, source: salt://text, sig_backend: seal, signature: salt://wrong.sig]
        link:
          file.managed: [name: /work/link/f, source: salt://text, sig_backend: seal, signature: salt://wrong.sig, follow_symlinks: false]
        inline:
          file.managed: [name: /work/inline/f, source: salt://inline, sig_backend: seal, signature: true]
        no_inline:
          file.managed: [name: /work/no_inline/f, source: salt://text, sig_backend: seal, signature: true]
        no_backend:
          file.managed: [name: /work/no_backend/f, source: salt://text, sig_backend: nonesuch, signature: true]
        sums:
          file.managed: [name: /work/sums/f, source: http://127.0.0.1:8000/text, sig_backend: seal, source_hash: salt://sums, source_hash_sig: salt://right.sig, keyring: /tmp/sums, gnupghome: /keys, signed_by_any: [a], signed_by_all: [b]]
        bad_sums:
          file.managed: [name: /work/bad_sums/f, source: http://127.0.0.1:8000/text, sig_backend: seal, source_hash: salt://sums, source_hash_sig: salt://wrong.sig]
        unsigned_sums:
          file.managed: [name: /work/unsigned_sums/f, source: http://127.0.0.1:8000/text, sig_backend: seal, source_hash: salt://sums, source_hash_sig: true]
        archive:
          archive.extracted: [name: /work/archive, source: salt://app.tar, sig_backend: seal, signature: salt://right.sig, keyring: /tmp/archive, gnupghome: /keys, signed_by_any: [a], signed_by_all: [b]]
        bad_archive:
          archive.extracted: [name: /work/bad_archive, source: salt://app.tar, sig_backend: seal, signature: salt://wrong.sig]
        archive_sums:
          archive.extracted: [name: /work/archive_sums, source: http://127.0.0.1:8000/app.tar, sig_backend: seal, source_hash: salt://sums, source_hash_sig: salt://right.sig, keyring: /tmp/archive_sums, gnupghome: /keys, signed_by_any: [a], signed_by_all: [b]]
        archive_bad_sums:
          archive.extracted: [name: /work/archive_bad_sums, source: http://127.0.0.1:8000/app.tar, sig_backend: seal, source_hash: salt://sums, source_hash_sig: salt://wrong.sig]
      /etc/salt/minion: "module_dirs: [/srv/extra]\n"
      # A signature is a file that holds the SHA-256 of what it signs. An inline one is the word "sealed".
      /srv/extra/modules/seal.py: |
        import hashlib, json, pathlib
        def verify(filename, signature=None, **options):
            data = pathlib.Path(filename).read_bytes()
            if options["keyring"]:
                pathlib.Path(options["keyring"]).write_text(json.dumps(options))
            good = hashlib.sha256(data).hexdigest() in pathlib.Path(signature).read_text() if signature else b"sealed" in data
            return {"res": good, "message": "The seal is whole" if good else "The seal is broken"}
      /srv/salt/text: "new\n"
      /srv/salt/inline: "sealed\n"
      /srv/salt/wrong.sig: "0\n"
      /srv/tree/app/a: "new\n"
    prepare:
      - |
        set -e
        cd /srv/salt; tar cf app.tar -C /srv/tree app; mkdir /srv/www; cp text app.tar /srv/www
        sha256sum text app.tar >sums; sha256sum text app.tar sums >right.sig
        openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=box -keyout /srv/server.pem -out /srv/server.pem
        for id in replaced not_replaced; do mkdir -p /work/$id; echo old >/work/$id/f; done
        mkdir -p /work/present /work/link; echo new | tee /work/present/f >/work/link/real; ln -s real /work/link/f
setup:
  - run: serve >/tmp/served 2>&1 &
  - run: exec 3<>/dev/tcp/127.0.0.1/8000
    within: 30
  - run: rehearse cases first
    timeout: 600
    expect: {exit: any}
checks:
  created:
    title: A new file with a good signature is installed, and the options reach the backend
    steps:
      - run: cat /outcomes/created
        expect: {json_at: {"runs:first": changed, files: {f: "644 new\n"}}, exact: true}
      - run: jq -c '[.gnupghome, .signed_by_any, .signed_by_all]' /tmp/created
        expect: {stdout: "[\"/keys\",[\"a\"],[\"b\"]]"}
  not_created:
    title: A new file with a bad signature is not installed
    steps:
      - run: cat /outcomes/not_created
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: "seal is broken"}
  replaced:
    title: A file is replaced by one with a good signature, and the options reach the backend
    steps:
      - run: cat /outcomes/replaced
        expect: {json_at: {"runs:first": changed, files: {f: "644 new\n"}}, exact: true}
      - run: jq -c '[.gnupghome, .signed_by_any, .signed_by_all]' /tmp/replaced
        expect: {stdout: "[\"/keys\",[\"a\"],[\"b\"]]"}
  not_replaced:
    title: A file is not replaced by one with a bad signature
    steps:
      - run: cat /outcomes/not_replaced
        expect: {json_at: {"runs:first": failed, files: {f: "644 old\n"}}, exact: true, contains: "seal is broken"}
  present:
    title: A file that is already right is neither checked nor deleted
    steps:
      - run: cat /outcomes/present
        expect: {json_at: {"runs:first": kept, files: {f: "644 new\n"}}, exact: true}
  link:
    title: A link is not replaced by a file with a bad signature
    steps:
      - run: cat /outcomes/link
        expect: {json_at: {"runs:first": failed, files: {f: "-> real", real: "644 new\n"}}, exact: true, contains: "seal is broken"}
  inline:
    title: An inline signature is accepted, and stays in the file
    steps:
      - run: cat /outcomes/inline
        expect: {json_at: {"runs:first": changed, files: {f: "644 sealed\n"}}, exact: true}
  no_inline:
    title: A file that lacks its inline signature is not installed
    steps:
      - run: cat /outcomes/no_inline
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: "seal is broken"}
  no_backend:
    title: Nothing is installed if the module in sig_backend is missing
    steps:
      - run: cat /outcomes/no_backend
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: "nonesuch"}
  sums:
    title: A hash file with a good signature is used, and the options reach the backend
    steps:
      - run: cat /outcomes/sums
        expect: {json_at: {"runs:first": changed, files: {f: "644 new\n"}}, exact: true}
      - run: jq -c '[.gnupghome, .signed_by_any, .signed_by_all]' /tmp/sums
        expect: {stdout: "[\"/keys\",[\"a\"],[\"b\"]]"}
  bad_sums:
    title: A hash file with a bad signature is refused
    steps:
      - run: cat /outcomes/bad_sums
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: "seal is broken"}
  unsigned_sums:
    title: A hash file that lacks its inline signature is refused
    steps:
      - run: cat /outcomes/unsigned_sums
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: "seal is broken"}
  archive:
    title: An archive with a good signature is extracted, and the options reach the backend
    doc: ref/states/all/salt.states.archive.rst
    steps:
      - run: cat /outcomes/archive
        expect: {json_at: {"runs:first": changed, files: {app/: "755", app/a: "644 new\n"}}, exact: true}
      - run: jq -c '[.gnupghome, .signed_by_any, .signed_by_all]' /tmp/archive
        expect: {stdout: "[\"/keys\",[\"a\"],[\"b\"]]"}
  bad_archive:
    title: An archive with a bad signature is not extracted
    doc: ref/states/all/salt.states.archive.rst
    steps:
      - run: cat /outcomes/bad_archive
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: "seal is broken"}
  archive_sums:
    title: An archive whose hash file has a good signature is extracted
    doc: ref/states/all/salt.states.archive.rst
    steps:
      - run: cat /outcomes/archive_sums
        expect: {json_at: {"runs:first": changed, files: {app/: "755", app/a: "644 new\n"}}, exact: true}
      - run: jq -c '[.gnupghome, .signed_by_any, .signed_by_all]' /tmp/archive_sums
        expect: {stdout: "[\"/keys\",[\"a\"],[\"b\"]]"}
  archive_bad_sums:
    title: An archive whose hash file has a bad signature is not extracted
    doc: ref/states/all/salt.states.archive.rst
    steps:
      - run: cat /outcomes/archive_bad_sums
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: "seal is broken"}
