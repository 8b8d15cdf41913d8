title: The minion's backup_mode is the default of the states that replace files
doc: ref/states/backup_mode.rst
defaults: package
nodes:
  box:
    files:
      /srv/salt/cases.sls: |
        managed:
          file.managed: [name: /work/managed/f, contents: new]
        recurse:
          file.recurse: [name: /work/recurse, source: salt://tree]
        overridden:
          file.managed: [name: /work/overridden/f, contents: new, backup: master]
      /etc/salt/minion: "backup_mode: minion\n"
      /srv/salt/tree/f: "new\n"
      /work/managed/f: "old\n"
      /work/recurse/f: "old\n"
      /work/overridden/f: "old\n"
      /usr/local/bin/rehearse:
        mode: 0755
        content: |
          #!/usr/bin/env python3
          # rehearse SLS RUN... applies the SLS once for each RUN, of which `dry` has test=True. The states ID and ID-*
          # work in /work/ID. /outcomes/ID gets a word for each run, the changes that were predicted and reported, and
          # the files after the run `first`, each as "MODE [OWNER] CONTENT", where the owner root:root is left out.
          import json, os, pathlib, re, subprocess, sys
          WORDS = {(None, True, False): "pending", (None, False, False): "pending", (True, True, True): "changed",
                   (True, False, False): "kept", (False, False, False): "failed", (False, True, False): "failed"}
          def look(folder):
              for path in sorted(folder.rglob("*")):
                  meta, link, name = path.lstat(), path.is_symlink(), str(path.relative_to(folder))
                  words = [] if link else [f"{meta.st_mode & 0o7777:o}"]
                  if meta.st_uid or meta.st_gid:
                      words.append(subprocess.check_output(["stat", "-c%U:%G", path], text=True).strip())
                  if path.is_dir() and not link:
                      yield name + "/", " ".join(words), None
                      continue
                  text = f"-> {os.readlink(path)}" if link else "fifo" if path.is_fifo() else open(
                      os.open(path, os.O_NOATIME), errors="backslashreplace", newline="").read()
                  yield name, " ".join(words + [text] * bool(text)), (meta.st_ino, meta.st_mtime_ns)
          sls, *runs = sys.argv[1:]
          ids = re.findall(r"(?m)^([\w-]+):", open(f"/srv/salt/{sls}.sls").read())
          folders = {id: pathlib.Path("/work", id.split("-")[0]) for id in ids}
          subprocess.run(["mkdir", "-p", "/outcomes", *folders.values()])
          outcomes, disk = {id: {"runs": {}} for id in ids}, {id: list(look(folders[id])) for id in ids}
          for run in runs:
              call = f"salt-call --local --out=json state.apply {sls}" + " test=True" * (run == "dry")
              for state in json.loads(subprocess.getoutput(call + " 2>>/tmp/stderr"))["local"].values():
                  id, changes = state["__id__"], state["changes"]
                  before, disk[id] = disk[id], list(look(folders[id]))
                  facts = (state["result"], bool(changes), before != disk[id])
                  outcomes[id]["runs"][run] = WORDS.get(facts, "result %s, changes %s, touched %s" % facts)
                  if run == "dry":
                      outcomes[id].update(predicted=changes, comment=state["comment"])
                  if run == "first":
                      outcomes[id].update(changes=changes, comment=state["comment"], files={n: t for n, t, _ in disk[id]})
          for id in ids:
              pathlib.Path("/outcomes", id).write_text(json.dumps(outcomes[id], indent=1))
setup:
  - run: rehearse cases first
    timeout: 600
    expect: {exit: any}
checks:
  managed:
    title: file.managed keeps the old file
    steps:
      - run: cat /outcomes/managed
        expect: {json_at: {"runs:first": changed, files: {f: "644 new\n"}}, exact: true}
      - run: cat /var/cache/salt/minion/file_backup/work/managed/f_*
        expect: {stdout: old}
  recurse:
    title: file.recurse keeps the old file
    steps:
      - run: cat /outcomes/recurse
        expect: {json_at: {"runs:first": changed, files: {f: "644 new\n"}}, exact: true}
      - run: cat /var/cache/salt/minion/file_backup/work/recurse/f_*
        expect: {stdout: old}
  overridden:
    title: A state's backup wins over backup_mode
    steps:
      - run: cat /outcomes/overridden
        expect: {json_at: {"runs:first": changed, files: {f: "644 new\n"}}, exact: true}
      - run: test ! -e /var/cache/salt/minion/file_backup/work/overridden
        expect: {exit: 0}
