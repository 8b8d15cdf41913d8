title: file.managed downloads a file from a web server and verifies it
doc: ref/states/all/salt.states.file.rst
defaults: package
x-runs:
  - &changes_once {dry: pending, first: changed, second: kept}
nodes:
  box:
    folders:
      /usr/local/bin/rehearse: tools/rehearse.py
      /usr/local/bin/serve: tools/serve.py
    files:
      /srv/salt/cases.sls: |
        verified:
          file.managed:
            - name: /work/verified/f
            - source: http://127.0.0.1:8000/once
            - source_hash: sha256=7aa7a5359173d05b63cfd682e3c38487f3cb4f7f1d60659fe59fab1505977d4c
        hash_types:
          file.managed:
            - name: /work/hash_types/f
            - source: http://127.0.0.1:8000/new
            - source_hash: 9cd599a3523898e6a12e13ec787da50a
        hash_types-sha1:
          file.managed:
            - name: /work/hash_types/sha1
            - source: http://127.0.0.1:8000/new
            - source_hash: 389cc6b7ae5a659383eab5dfc253764eccf84732
        hash_types-sha224:
          file.managed:
            - name: /work/hash_types/sha224
            - source: http://127.0.0.1:8000/new
            - source_hash: 55aeb748792c3622de6747a6b9b1184f101d9e8c52ff7ddc5cedee11
        hash_types-sha256:
          file.managed:
            - name: /work/hash_types/sha256
            - source: http://127.0.0.1:8000/new
            - source_hash: 7aa7a5359173d05b63cfd682e3c38487f3cb4f7f1d60659fe59fab1505977d4c
        hash_types-sha384:
          file.managed:
            - name: /work/hash_types/sha384
            - source: http://127.0.0.1:8000/new
            - source_hash: ea3eead8080d5e99a76b256d1c8265993b3226849f150b4a5c0fff72d3afd2d14dd52e99d03e1c652d451bcd88a99695
        hash_types-sha512:
          file.managed:
            - name: /work/hash_types/sha512
            - source: http://127.0.0.1:8000/new
            - source_hash: 89a7486a4b6ae7142af0e6643ae428f8fa8395516a488c03c134c5b3fbc0d26f4bb40e757a41894a4171a2afa5eb418bbf2db1c67a04b07f205007cb9d829dfe
        upper_case:
          file.managed:
            - name: /work/upper_case/f
            - source: http://127.0.0.1:8000/new
            - source_hash: 9CD599A3523898E6A12E13EC787DA50A
        wrong_hash:
          file.managed:
            - name: /work/wrong_hash/f
            - source: http://127.0.0.1:8000/new
            - source_hash: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
        wrong_hash_existing:
          file.managed:
            - name: /work/wrong_hash_existing/f
            - source: http://127.0.0.1:8000/new
            - source_hash: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
        no_hash:
          file.managed: [name: /work/no_hash/f, source: http://127.0.0.1:8000/new]
        malformed_hash:
          file.managed: [name: /work/malformed_hash/f, source: http://127.0.0.1:8000/new, source_hash: abc]
        skip_verify:
          file.managed: [name: /work/skip_verify/f, source: http://127.0.0.1:8000/unverified, skip_verify: true]
        skip_wrong_hash:
          file.managed:
            - name: /work/skip_wrong_hash/f
            - source: http://127.0.0.1:8000/new
            - source_hash: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
            - skip_verify: true
        not_found:
          file.managed:
            - name: /work/not_found/f
            - source: http://127.0.0.1:8000/none
            - source_hash: 9cd599a3523898e6a12e13ec787da50a
        hash_by_source:
          file.managed:
            - name: /work/hash_by_source/f
            - source: http://127.0.0.1:8000/new
            - source_hash: http://127.0.0.1:8000/by-source
        hash_by_name:
          file.managed: [name: /work/hash_by_name/f, source: http://127.0.0.1:8000/new, source_hash: salt://by-name]
        hash_after_name:
          file.managed: [name: /work/hash_after_name/f, source: http://127.0.0.1:8000/new, source_hash: /srv/name-first]
        first_hash:
          file.managed:
            - name: /work/first_hash/f
            - source: http://127.0.0.1:8000/new
            - source_hash: http://127.0.0.1:8000/unnamed
        hash_name:
          file.managed:
            - name: /work/hash_name/f
            - source: http://127.0.0.1:8000/new
            - source_hash: http://127.0.0.1:8000/similar
            - source_hash_name: ./b/new
        present:
          file.managed:
            - name: /work/present/f
            - source: http://127.0.0.1:8000/present
            - source_hash: 9cd599a3523898e6a12e13ec787da50a
            - mode: '0600'
        dropped:
          file.managed:
            - name: /work/dropped/f
            - source: http://127.0.0.1:8000/dropped
            - source_hash: 9cd599a3523898e6a12e13ec787da50a
            - keep_source: false
        list:
          file.managed:
            - name: /work/list/f
            - source: [http://127.0.0.1:8000/none, http://127.0.0.1:8000/new]
            - source_hash: 9cd599a3523898e6a12e13ec787da50a
        list_fallback:
          file.managed: [name: /work/list_fallback/f, source: [http://127.0.0.1:8000/none, salt://new.txt]]
        template:
          file.managed:
            - name: /work/template/f
            - source: http://127.0.0.1:8000/template
            - source_hash: 0a6650113e3de97a7e4ba7a14fcd2fc0
            - template: jinja
            - context: {a: new}
        certificate:
          file.managed:
            - name: /work/certificate/f
            - source: https://127.0.0.1:8443/secure
            - source_hash: 9cd599a3523898e6a12e13ec787da50a
        any_certificate:
          file.managed:
            - name: /work/any_certificate/f
            - source: https://127.0.0.1:8443/insecure
            - source_hash: 9cd599a3523898e6a12e13ec787da50a
            - verify_ssl: false
        any_certificate_hash:
          file.managed:
            - name: /work/any_certificate_hash/f
            - source: http://127.0.0.1:8000/new
            - source_hash: https://127.0.0.1:8443/by-source
            - verify_ssl: false
        etag_steady:
          file.managed: [name: /work/etag_steady/f, source: http://127.0.0.1:8000/steady, use_etag: true]
        etag_moving:
          file.managed: [name: /work/etag_moving/f, source: http://127.0.0.1:8000/moving, use_etag: true]
        etag_moving-publish:
          cmd.run: [name: echo newer >/srv/www/moving]
      /srv/salt/new.txt: "new\n"
      /srv/www/by-source: |
        aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa  other
        9cd599a3523898e6a12e13ec787da50a  new
      /srv/salt/by-name: |
        aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa  xf
        9cd599a3523898e6a12e13ec787da50a *f
      /srv/name-first: |
        /other aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
        /work/hash_after_name/f 9cd599a3523898e6a12e13ec787da50a
      /srv/www/unnamed: |
        9cd599a3523898e6a12e13ec787da50a  one
        aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa  two
      /srv/www/similar: |
        aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa  ./a/new
        9cd599a3523898e6a12e13ec787da50a  ./b/new
      /srv/www/template: "{{ a }}\n"
      /work/upper_case/f: "old\n"
      /work/wrong_hash_existing/f: "old\n"
      /work/skip_wrong_hash/f: "old\n"
      /work/not_found/f: "old\n"
      /work/present/f: "new\n"
      /work/any_certificate_hash/f: "old\n"
    prepare:
      - mkdir -p /srv/www && cd /srv/www && echo new | tee new once present dropped unverified secure insecure steady moving
      - openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=box -keyout - >/srv/server.pem
setup:
  - run: serve >/tmp/requests 2>/dev/null &
  - run: ": </dev/tcp/127.0.0.1/8000"
    within: 30
  - run: rehearse cases dry first second
    timeout: 600
    expect: {exit: any}
checks:
  verified:
    title: A file with the right hash is downloaded, and only once
    steps:
      - run: cat /outcomes/verified
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
      - run: grep -c '^GET /once ' /tmp/requests
        expect: {stdout: "1", exit: any}
  hash_types:
    title: The length of a bare hash gives its type
    steps:
      - run: cat /outcomes/hash_types
        expect:
          json_at:
            runs: *changes_once
            files:
              f: "644 new\n"
              sha1: "644 new\n"
              sha224: "644 new\n"
              sha256: "644 new\n"
              sha384: "644 new\n"
              sha512: "644 new\n"
          exact: true
  upper_case:
    title: A hash may be in upper case
    steps:
      - run: cat /outcomes/upper_case
        expect:
          json_at:
            runs: *changes_once
            changes: {diff: "--- \n+++ \n@@ -1 +1 @@\n-old\n+new\n"}
            files: {f: "644 new\n"}
          exact: true
  wrong_hash:
    title: A wrong hash fails, and no file is made
    steps:
      - run: cat /outcomes/wrong_hash
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: does not match actual checksum}
  wrong_hash_existing:
    title: A wrong hash fails, and the old file stays
    steps:
      - run: cat /outcomes/wrong_hash_existing
        expect:
          json_at: {"runs:first": failed, files: {f: "644 old\n"}}
          exact: true
          contains: does not match actual checksum
  no_hash:
    title: A download without a hash is refused
    steps:
      - run: cat /outcomes/no_hash
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: Unable to verify upstream hash}
  malformed_hash:
    title: A text that is no hash is refused
    steps:
      - run: cat /outcomes/malformed_hash
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: format is invalid}
  skip_verify:
    title: With skip_verify, no hash is needed
    steps:
      - run: cat /outcomes/skip_verify
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
  skip_wrong_hash:
    title: With skip_verify, a wrong hash is ignored
    steps:
      - run: cat /outcomes/skip_wrong_hash
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
  not_found:
    title: A file that the server lacks fails
    steps:
      - run: cat /outcomes/not_found
        expect: {json_at: {"runs:first": failed, files: {f: "644 old\n"}}, exact: true, contains: "404"}
  hash_by_source:
    title: A file of hashes is searched for the name of the source
    steps:
      - run: cat /outcomes/hash_by_source
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
  hash_by_name:
    title: A file of hashes, here on the file server, is searched for the name of the managed file
    steps:
      - run: cat /outcomes/hash_by_name
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
  hash_after_name:
    title: A line in a file of hashes, here a local one, may begin with the name
    steps:
      - run: cat /outcomes/hash_after_name
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
  first_hash:
    title: If no name matches, the first hash is used
    steps:
      - run: cat /outcomes/first_hash
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
  hash_name:
    title: source_hash_name picks among files of one name
    steps:
      - run: cat /outcomes/hash_name
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
  present:
    title: A file that has the hash is not downloaded, but gets its mode
    steps:
      - run: cat /outcomes/present
        expect: {json_at: {runs: *changes_once, files: {f: "600 new\n"}}, exact: true}
      - run: grep -c '^GET /present ' /tmp/requests
        expect: {stdout: "0", exit: any}
  dropped:
    title: With keep_source off, the download leaves the cache
    steps:
      - run: cat /outcomes/dropped
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
      - run: find /var/cache/salt/minion/extrn_files -type f -printf '%f\n'
        expect: {contains: once, lacks: dropped}
  list:
    title: A list of sources passes over a URL that is not found
    steps:
      - run: cat /outcomes/list
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
  list_fallback:
    title: A list of sources falls back from a URL to the file server
    steps:
      - run: cat /outcomes/list_fallback
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
  template:
    title: A download is rendered as a template
    steps:
      - run: cat /outcomes/template
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
  certificate:
    title: A certificate that cannot be verified is refused by default
    steps:
      - run: cat /outcomes/certificate
        expect: {json_at: {"runs:first": failed, files: {}}, exact: true, contains: CERTIFICATE_VERIFY_FAILED}
  any_certificate:
    title: With verify_ssl off, any certificate will do
    steps:
      - run: cat /outcomes/any_certificate
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
  any_certificate_hash:
    title: With verify_ssl off, the file of hashes is not verified either
    steps:
      - run: cat /outcomes/any_certificate_hash
        expect: {json_at: {runs: *changes_once, files: {f: "644 new\n"}}, exact: true}
  etag_steady:
    title: With use_etag, no hash is needed, and an unchanged file is not sent again
    steps:
      - run: cat /outcomes/etag_steady
        expect: {json_at: {"runs:first": changed, files: {f: "644 new\n"}}, exact: true}
      - run: grep '^GET /steady ' /tmp/requests | tail -1
        expect: {stdout: GET /steady 304}
  etag_moving:
    title: With use_etag, a file that has changed on the server is fetched again
    steps:
      - run: cat /outcomes/etag_moving
        expect: {json_at: {"runs:first": changed, "runs:second": changed, files: {f: "644 new\n"}}, exact: true}
      - run: cat /work/etag_moving/f
        expect: {stdout: newer}
