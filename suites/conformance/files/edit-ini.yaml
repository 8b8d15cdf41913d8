title: The ini states keep options and sections
doc: ref/states/all/salt.states.ini_manage.rst
defaults: package
x-sample: &sample "top = 0\n\n[a]\n# note\nx = 1\ny = 2\n\n[b]\nx = 3\n"
x-colons: &colons "[a]\nx : 1\ny : 2\n\n[b]\nx : 3\n"
nodes:
  box:
    users: [ann]
    folders:
      /usr/local/bin/outcome: tools/edited.sh
    files:
      /srv/sample: *sample
      /work/colon: *colons
      /work/colon_option: *colons
      /work/colon_section: *colons
      /work/strict: "top = 0\n\n[a]\nx = 1\ny = 2\n"
      /work/strict_sections: "[a]\nx = 1\n\n[b]\nx = 3\n"
      /work/owned: {content: *sample, mode: 0640, owner: "ann:ann"}
      /srv/salt/edits.sls: |
        /work/change: {ini.options_present: [sections: {a: {x: 9}}]}
        /work/add: {ini.options_present: [sections: {b: {z: new}, c: {k: v}}]}
        /work/right: {ini.options_present: [sections: {top: 0, a: {x: 1}}]}
        /work/top: {ini.options_present: [sections: {top: 5}]}
        /work/top_new: {ini.options_present: [sections: {more: 6}]}
        /work/strict: {ini.options_present: [sections: {a: {x: 1}}, strict: true]}
        /work/strict_sections: {ini.options_present: [sections: {a: {x: 1}}, strict: true]}
        /work/colon: {ini.options_present: [sections: {a: {x: 9}}, separator: ':']}
        /work/tight: {ini.options_present: [sections: {a: {x: 9}}, no_spaces: true]}
        /work/absent: {ini.options_present: [sections: {a: {x: 1}}]}
        /work/owned: {ini.options_present: [sections: {a: {x: 9}}]}
        /work/wide: {ini.options_present: [sections: {a: {x: é}}, encoding: utf-16]}

        /work/option: {ini.options_absent: [sections: {a: [x, nothing]}]}
        /work/no_option: {ini.options_absent: [sections: {b: [y]}]}
        /work/colon_option: {ini.options_absent: [sections: {a: [x]}, separator: ':']}
        /work/wide_option: {ini.options_absent: [sections: {a: [x]}, encoding: utf-16]}

        /work/section: {ini.sections_absent: [sections: [nothing, a]]}
        /work/no_section: {ini.sections_absent: [sections: [c]]}
        /work/colon_section: {ini.sections_absent: [sections: [a], separator: ':']}
        /work/wide_section: {ini.sections_absent: [sections: [a], encoding: utf-16]}

        /work/new_section: {ini.sections_present: [sections: [a, c]]}
        /work/old_section: {ini.sections_present: [sections: [a, b]]}
    prepare:
      # Each file starts as the sample, unless it is given above or its name begins with `absent`.
      - mkdir -p /work; grep -oP '^/work/(?!absent)\w+' /srv/salt/edits.sls | xargs -n1 cp -n /srv/sample
      - for file in /work/wide*; do iconv -t utf-16 /srv/sample >$file; done
setup:
  - run: |
      apply() { salt-call --local state.apply edits "$@" --out=json | jq '.local | map({(.__id__): .}) | add'; }
      list() { find /work -printf '%p %m %u:%g %s %T@\n' | sort; }
      list >/tmp/before.txt
      apply test=True >/tmp/dry.json; list >/tmp/after-dry.txt
      apply >/tmp/first.json; list >/tmp/after-first.txt
      apply >/tmp/second.json; list >/tmp/after-second.txt
    timeout: 300
    expect: {exit: any}
checks:
  dry_run:
    title: A dry run touches no file
    steps:
      - run: outcome change
        expect: {json: {runs: pending changed unchanged}}
      - run: diff /tmp/before.txt /tmp/after-dry.txt
  change:
    title: options_present changes the option in that section only, and reports the old and new value
    steps:
      - run: outcome change
        expect: {json: {runs: pending changed unchanged, text: "top = 0\n\n[a]\n# note\nx = 9\ny = 2\n\n[b]\nx = 3\n"}}
      - run: outcome change | jq .first.changes
        expect: {json: {a: {x: {before: "1", after: "9"}}}, exact: true}
  add:
    title: options_present adds missing options and sections
    steps:
      - run: outcome add
        expect:
          json: {runs: pending changed unchanged,
            text: "top = 0\n\n[a]\n# note\nx = 1\ny = 2\n\n[b]\nx = 3\nz = new\n\n[c]\nk = v\n"}
  already_right:
    title: Options that are right are left alone
    steps:
      - run: outcome right
        expect: {json: {runs: unchanged unchanged unchanged, text: *sample}}
  outside_sections:
    title: An option outside any section is set above the first section
    steps:
      - run: outcome top
        expect: {json: {runs: pending changed unchanged, text: "top = 5\n\n[a]\n# note\nx = 1\ny = 2\n\n[b]\nx = 3\n"}}
      - run: outcome top_new
        expect:
          json: {runs: pending changed unchanged,
            text: "top = 0\nmore = 6\n\n[a]\n# note\nx = 1\ny = 2\n\n[b]\nx = 3\n"}
  strict_options:
    title: strict removes the options that the state does not name
    steps:
      - run: outcome strict
        expect:
          json: {runs: pending changed unchanged,
            text: "[a]\nx = 1\n", first: {changes: {top: {before: "0", after: null}, a: {y: {before: "2", after: null}}}}}
  strict_sections:
    title: strict removes the sections that the state does not name
    steps:
      - run: outcome strict_sections
        expect: {json: {runs: pending changed unchanged, text: "[a]\nx = 1\n"}}
  separator:
    title: Each state reads and writes with the separator that is given
    steps:
      - run: outcome colon
        expect: {json: {runs: pending changed unchanged, text: "[a]\nx : 9\ny : 2\n\n[b]\nx : 3\n"}}
      - run: outcome colon_option
        expect: {json: {runs: pending changed unchanged, text: "[a]\ny : 2\n\n[b]\nx : 3\n"}}
      - run: outcome colon_section
        expect: {json: {runs: pending changed unchanged, text: "[b]\nx : 3\n"}}
  no_spaces:
    title: no_spaces writes every option without spaces around the separator
    since: [3006.10, 3007.2]
    steps:
      - run: outcome tight
        expect: {json: {runs: pending changed unchanged, text: "top=0\n\n[a]\n# note\nx=9\ny=2\n\n[b]\nx=3\n"}}
  missing_file:
    title: options_present creates a missing file
    steps:
      - run: outcome absent
        expect: {json: {runs: pending changed unchanged, text: "[a]\nx = 1\n"}}
  owner_and_mode:
    title: An edited file keeps its owner and mode
    steps:
      - run: outcome owned
        expect: {json: {runs: pending changed unchanged}}
      - run: stat -c '%a %U:%G' /work/owned
        expect: {stdout: "640 ann:ann"}
  encoding:
    title: Each state reads and writes in the encoding that is given
    since: [3006.10, 3007.2]
    steps:
      - run: outcome wide
        expect: {json: {runs: pending changed unchanged}}
      - run: outcome wide_option
        expect: {json: {runs: pending changed unchanged}}
      - run: outcome wide_section
        expect: {json: {runs: pending changed unchanged}}
      - run: for file in wide wide_option wide_section; do iconv -f utf-16 /work/$file | xargs; done
        expect:
          stdout: |
            top = 0 [a] # note x = é y = 2 [b] x = 3
            top = 0 [a] # note y = 2 [b] x = 3
            top = 0 [b] x = 3
  options_absent:
    title: options_absent removes the option from that section only, and reports its value
    steps:
      - run: outcome option
        expect:
          json: {runs: pending changed unchanged,
            text: "top = 0\n\n[a]\n# note\ny = 2\n\n[b]\nx = 3\n", first: {changes: {a: {x: "1"}}}}
      - run: outcome no_option
        expect: {json: {runs: unchanged unchanged unchanged, text: *sample}}
  sections_absent:
    title: sections_absent removes the section with its options, and reports them
    steps:
      - run: outcome section
        expect:
          json: {runs: pending changed unchanged,
            text: "top = 0\n\n[b]\nx = 3\n", first: {changes: {a: {x: "1", y: "2"}}}}
      - run: outcome no_section
        expect: {json: {runs: unchanged unchanged unchanged, text: *sample}}
  sections_present_dry_run:
    title: A dry run of sections_present tells whether a section is missing
    steps:
      - run: outcome new_section
        expect: {json: {dry: {result: null}}}
      - run: outcome old_section
        expect: {json: {dry: {result: true}}}
