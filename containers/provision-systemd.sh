#!/bin/bash
# Adds systemd to a node image, set up to boot in a container with no privileges.
# It follows apt-install.sh.
set -euo pipefail

apt_install dbus systemd systemd-sysv

# These need hardware or privileges, or would start work of their own in the middle of a scenario.
systemctl mask console-getty.service getty.target systemd-logind.service systemd-firstboot.service \
    systemd-modules-load.service systemd-remount-fs.service systemd-pstore.service \
    dev-hugepages.mount sys-fs-fuse-connections.mount sys-kernel-{config,debug,tracing}.mount \
    proc-sys-fs-binfmt_misc.automount e2scrub_reap.service \
    {apt-daily,apt-daily-upgrade,dpkg-db-backup,e2scrub_all,fstrim,systemd-tmpfiles-clean}.timer
# A node's files are in place before it boots, and the boot would empty /tmp.
echo 'd /tmp 1777 root root -' >/etc/tmpfiles.d/tmp.conf

# Every node has sshd, but it runs only where a scenario or a state starts it.
systemctl disable ssh.service
ssh-keygen -A

# Container images forbid a package to start its service. A real host does not.
rm -f /usr/sbin/policy-rc.d
