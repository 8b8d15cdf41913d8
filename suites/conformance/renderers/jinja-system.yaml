title: Salt's Jinja filters for addresses and files give what the manual says
doc: topics/jinja/index.rst
defaults: package
nodes:
  box:
    folders:
      /srv/caller.py: tools/caller.py
    files:
      /data/text: "text\n"
      /data/sub/empty: ""
      # salt-call takes a second to start, so one masterless Caller serves every `call FUNCTION ARGUMENT...`.
      # Text is printed as it is, other values as JSON, and an exception after "error: ".
      /usr/local/bin/call:
        mode: 0755
        content: |
          #!/bin/bash
          printf '%s\0' "$@" >/tmp/request && cat /tmp/reply
      /usr/local/bin/render:
        mode: 0755
        content: |
          #!/bin/bash
          # Renders its input with Jinja, or with the pipe that is given.
          cat >/tmp/template && call slsutil.renderer /tmp/template "default_renderer=${1:-jinja}"
    prepare: [head -c 99 /dev/zero >/data/binary]
setup:
  - run: python3 -m http.server -b 127.0.0.1 -d /data 8000 >/dev/null 2>&1 &
  - run: echo >/dev/tcp/127.0.0.1/8000
    within: 60
  - run: |
      mkfifo /tmp/request /tmp/reply
      /opt/saltstack/salt/bin/python /srv/caller.py >/tmp/caller.log 2>&1 &
      call test.ping
    timeout: 120
checks:
  is_ip:
    title: is_ip, is_ipv4 and is_ipv6 know valid addresses
    steps:
      - run: |
          render <<'END'
          {% for text in ['10.0.0.1', 'fe80::1', '10.0.0.256', 'web'] -%}
          {{ text | is_ip }} {{ text | is_ipv4 }} {{ text | is_ipv6 }}
          {% endfor %}
          END
        expect:
          stdout: |
            True True False
            True False True
            False False False
            False False False
  is_ip_options:
    title: Each option of is_ip accepts its kind of address and no other
    steps:
      - run: |
          render <<'END'
          {% for option, good, bad in [
            ('global', '11.0.0.1', '10.0.0.1'), ('public', '11.0.0.1', '10.0.0.1'), ('private', '10.0.0.1', '11.0.0.1'),
            ('link-local', 'fe80::1', 'fec0::1'), ('site-local', 'fec0::1', 'fe80::1'), ('loopback', '127.0.0.1', '10.0.0.1'),
            ('multicast', '224.0.0.1', '10.0.0.1'), ('reserved', '240.0.0.1', '10.0.0.1'), ('unspecified', '0.0.0.0', '10.0.0.1'),
          ] if good | is_ip(options=option) and not bad | is_ip(options=option) %}{{ option }} {% endfor %}
          END
        expect: {stdout: "global public private link-local site-local loopback multicast reserved unspecified"}
  family_options:
    title: is_ipv4 and is_ipv6 take the same options
    steps:
      - run: render <<<"{% for option in ['loopback', 'multicast'] %}{{ '127.0.0.1' | is_ipv4(options=option) }} {{ '::1' | is_ipv6(options=option) }} {% endfor %}"
        expect: {stdout: "True True False False"}
  ipaddr:
    title: ipaddr, ipv4 and ipv6 keep the valid addresses and networks of a list, narrowed by options
    steps:
      - run: |
          render <<'END'
          {% set all = ['10.0.0.1', 'web', '127.0.0.1', '10.1.0.0/16', 'fe80::1', '::1'] -%}
          {% for option in [none, 'loopback'] -%}
          {{ all | ipaddr(options=option) | join(' ') }}, {{ all | ipv4(options=option) | join(' ') }}, {{ all | ipv6(options=option) | join(' ') }}
          {% endfor %}
          END
        expect:
          stdout: |
            10.0.0.1 127.0.0.1 10.1.0.0/16 fe80::1 ::1, 10.0.0.1 127.0.0.1 10.1.0.0/16, fe80::1 ::1
            127.0.0.1 ::1, 127.0.0.1, ::1
  ipwrap:
    title: ipwrap puts brackets around IPv6 addresses only
    steps:
      - run: render <<<"{{ ['10.0.0.1', 'web', 'fe80::1'] | ipwrap | join(' ') }} {{ '::1' | ipwrap }} {{ 'web' | ipwrap }}"
        expect: {stdout: "10.0.0.1 web [fe80::1] [::1] web"}
  ipwrap_prefix:
    title: ipwrap leaves a prefix length outside the brackets
    steps:
      - run: render <<<"{{ ['2001:db8::1/64'] | ipwrap | first }}"
        expect: {stdout: "[2001:db8::1]/64"}
  networks:
    title: network_hosts and network_size work for both families
    steps:
      - run: |
          render <<'END'
          {{ '10.0.0.5/30' | network_hosts }} {{ '10.0.0.5/24' | network_size }}
          {{ '2001:db8::/126' | network_hosts | first }} {{ '2001:db8::/112' | network_size }}
          END
        expect:
          stdout: |
            ['10.0.0.5', '10.0.0.6'] 256
            2001:db8::1 65536
  mac:
    title: gen_mac adds three random bytes to a prefix, and mac_str_to_bytes converts an address
    steps:
      - run: render <<<"{{ '52:54:00' | gen_mac }} {{ '00:01:10:a0:FE:ff' | mac_str_to_bytes | list }}"
        expect: {matches: '\A52:54:00(:[0-9A-F]{2}){3} \[0, 1, 16, 160, 254, 255\]$'}
  dns_check:
    title: dns_check resolves a name to the address that answers on the port
    steps:
      - run: render <<<"{{ 'localhost' | dns_check(port=8000) }}"
        expect: {stdout: "127.0.0.1"}
  http_query:
    title: http_query gives the reply of a web server
    steps:
      - run: render <<<"{{ ('http://127.0.0.1:8000/text' | http_query).body }}"
        expect: {stdout: "text"}
  is_text_file:
    title: is_text_file tells text from binary data
    steps:
      - run: render <<<"{{ '/data/text' | is_text_file }} {{ '/data/binary' | is_text_file }}"
        expect: {stdout: "True False"}
  is_binary_file:
    title: is_binary_file tells binary data from text
    steps:
      - run: render <<<"{{ '/data/text' | is_binary_file }} {{ '/data/binary' | is_binary_file }}"
        expect: {stdout: "False True"}
  is_empty_file:
    title: is_empty_file tells whether a file is empty
    steps:
      - run: render <<<"{{ '/data/text' | is_empty_file }} {{ '/data/sub/empty' | is_empty_file }}"
        expect: {stdout: "False True"}
  file_hashsum:
    title: file_hashsum gives a file's SHA-256
    steps:
      - run: render <<<"{{ '/data/text' | file_hashsum }}  /data/text" | sha256sum -c
        expect: {stdout: "/data/text: OK"}
  list_files:
    title: list_files lists the files at every depth
    steps:
      - run: render <<<"{{ '/data' | list_files | reject('in', ['/data', '/data/sub']) | sort | join(' ') }}"
        expect: {stdout: "/data/binary /data/sub/empty /data/text"}
  path_join:
    title: path_join joins parts with single slashes
    steps:
      - run: render <<<"{{ '/etc/salt/' | path_join('a', 'b.sls') }} {{ '/etc' | path_join('/a') }}"
        expect: {stdout: "/etc/salt/a/b.sls /etc/a"}
  which:
    title: which finds a program on the path, or gives None
    steps:
      - run: render <<<"{{ 'render' | which }} {{ 'no-such-program' | which }}"
        expect: {stdout: "/usr/local/bin/render None"}
