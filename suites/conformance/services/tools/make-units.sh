#!/bin/bash
# Usage: make-units NAME... Installs services that do nothing, and note each start and reload in /run/NAME.history.
for name; do
    cat >"/lib/systemd/system/$name.service" <<UNIT
[Service]
ExecStartPre=/bin/sh -c 'echo start >>/run/%N.history'
ExecStart=/bin/sleep infinity
ExecReload=/bin/sh -c 'echo reload >>/run/%N.history'

[Install]
WantedBy=multi-user.target
UNIT
done
systemctl daemon-reload
