title: A minion with a list of masters serves them all at once
doc: topics/tutorials/multimaster.rst
defaults: package
nodes:
  alpha:
    master: {}
    files:
      /srv/salt/whose: alpha
  beta:
    master: {}
    files:
      /srv/salt/whose: beta
  web:
    minion:
      master: [alpha, beta]
checks:
  first_master:
    title: The first master's job is answered, with that master's files
    steps:
      - {run: "salt -t 30 web cp.get_file_str salt://whose --out=json", within: 40, expect: {json: {web: alpha}}}
  second_master:
    title: The second master's job is answered, with that master's files
    steps:
      - {run: "salt -t 30 web cp.get_file_str salt://whose --out=json", node: beta, within: 40, expect: {json: {web: beta}}}
