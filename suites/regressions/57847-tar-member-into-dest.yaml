title: archive.tar extracts a named member into dest
issue: 57847
nodes:
  box:
    files:
      /build/wanted: wanted
      /build/other: other
    prepare:
      - tar -C /build -cf /build/both.tar wanted other
      - mkdir -p /work/dest /work/cwd
setup:
  - run: salt-call --local archive.tar xf /build/both.tar sources=wanted dest=/work/dest cwd=/work/cwd
    expect:
      exit: any
      lacks: Traceback
steps:
  - run: find /work -type f
    expect:
      stdout: /work/dest/wanted
