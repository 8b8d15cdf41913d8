title: logrotate.set keeps both scripts of a stanza that has prerotate and postrotate
issue: 68293
nodes:
  box:
    files:
      /etc/logrotate.conf: |
        include /etc/logrotate.d
      /etc/logrotate.d/app: |
        /var/log/app.log {
            rotate 4
            prerotate
                appctl pause
            endscript
            postrotate
                appctl resume
            endscript
        }
setup:
  - run: salt-call --local logrotate.set /var/log/app.log rotate 9
steps:
  # On one line, since indentation means nothing to logrotate.
  - run: xargs </etc/logrotate.d/app
    expect:
      stdout: /var/log/app.log { rotate 9 prerotate appctl pause endscript postrotate appctl resume endscript }
