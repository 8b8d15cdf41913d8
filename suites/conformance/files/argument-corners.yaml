title: File, archive and ini states keep their promises for unusual input
doc: ref/states/all/salt.states.file.rst
defaults: package
nodes:
  box:
    users: [ann, {name: bo, groups: [ops]}]
    folders:
      /usr/local/bin/rehearse: tools/rehearse.py
    files:
      /srv/salt/bare_requisite.sls: |
        bare_requisite:
          file.directory: [name: /work/bare_requisite/d, clean: true, require: [bare_requisite-profile]]
        bare_requisite-profile:
          test.nop: []
      /srv/salt/encoding.sls: |
        encoding:
          file.append: [name: /work/encoding/f, text: new, encoding: latin-1]
      /srv/salt/empty_section.sls: |
        empty_section:
          ini.sections_absent: [name: /work/empty_section/f, sections: [s]]
      /srv/salt/error_section.sls: |
        error_section:
          ini.options_present: [name: /work/error_section/f, sections: {error: {x: 1}}]
      /srv/salt/local_archive.sls: |
        local_archive:
          archive.extracted: [name: /work/local_archive/d, source: /work/local_archive/app.tar, sig_backend: seal, signature: /srv/wrong.sig]
      /work/bare_requisite/d/stray: x
      /work/empty_section/f: "[s]\n[t]\nx = 1\n"
      /srv/tree/app/a: "new\n"
      /etc/salt/minion: "module_dirs: [/srv/extra]\n"
      /srv/extra/modules/seal.py: |
        def verify(**options):
            return {"res": False, "message": "The seal is broken"}
    prepare:
      - |
        set -e
        tar cf /srv/app.tar -C /srv/tree app
        mkdir -p /work/encoding /work/local_archive; printf 'caf\351\n' >/work/encoding/f; cp /srv/app.tar /work/local_archive; echo 0 >/srv/wrong.sig
checks:
  bare_requisite:
    title: clean works beside a requisite that is a bare ID with "file" in it
    doc: topics/releases/3008.3.md
    since: [3006.28, 3007.15, 3008.3]
    steps:
      - run: rehearse bare_requisite first && cat /outcomes/bare_requisite
        timeout: 300
        expect: {json_at: {"runs:first": changed, files: {d/: "755"}}, exact: true}
  encoding:
    title: file.append takes the encoding of the file
    doc: topics/releases/3008.3.md
    since: [3006.28, 3007.15, 3008.3]
    steps:
      - run: salt-call --local state.apply encoding >&2; cat -v /work/encoding/f
        expect: {stdout: "cafM-i\nnew"}
  empty_section:
    title: ini.sections_absent reports that it removed an empty section
    doc: ref/states/all/salt.states.ini_manage.rst
    steps:
      - run: rehearse empty_section first && cat /outcomes/empty_section
        timeout: 300
        expect: {json_at: {"runs:first": changed, files: {f: "644 [t]\nx = 1\n"}}, exact: true}
  error_section:
    title: ini.options_present makes a section that is named error
    doc: ref/states/all/salt.states.ini_manage.rst
    steps:
      - run: rehearse error_section first && cat /outcomes/error_section
        timeout: 300
        expect: {json_at: {"runs:first": changed, files: {f: "644 [error]\nx = 1\n"}}, exact: true}
  local_archive:
    title: A bad signature does not delete a local archive
    doc: ref/states/all/salt.states.archive.rst
    since: 3008.0
    steps:
      - run: rehearse local_archive first && cat /outcomes/local_archive
        timeout: 300
        expect: {json_at: {"runs:first": failed}, exact: true, contains: "seal is broken"}
      - run: ls /work/local_archive
        expect: {stdout: "app.tar"}
  zip_fails:
    title: archive.zip fails if it cannot write the zip file
    doc: ref/modules/all/salt.modules.archive.rst
    steps:
      - run: salt-call --local --out=json archive.zip /nonesuch/x.zip /srv/app.tar
        expect: {exit: nonzero, contains: No such file}
