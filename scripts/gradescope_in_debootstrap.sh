#!/usr/bin/env bash
# Runs a zip's real setup.sh and run_autograder as root in a clean Debian 12, without Landlock,
# and with no network while it grades. Prints results.json. Needs root and debootstrap.
#
#   scripts/gradescope_in_debootstrap.sh hw1.zip SUBMISSION_FOLDER NEW_ROOT [TORCH_WHEEL]
#
# TORCH_WHEEL stands in for PyTorch's index, on a machine that cannot reach it.
set -euo pipefail
zip=$1 submission=$2 root=$3 wheel=${4:-}

[ -x "$root/bin/bash" ] || debootstrap --variant=minbase bookworm "$root" >&2
mkdir -p "$root/autograder"
rm -rf "$root"/autograder/{source,submission,results}
python3 -m zipfile --extract "$zip" "$root/autograder/source"
cp -r "$submission" "$root/autograder/submission"
install -m 755 "$root/autograder/source/run_autograder" "$root/autograder/"

# This machine's certificates, in case pip goes through a proxy.
install -D /etc/ssl/certs/ca-certificates.crt "$root/opt/host-certificates.crt"
settings=(PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/root PIP_CERT=/opt/host-certificates.crt)
if [ -n "$wheel" ]; then
    install -D -t "$root/opt/index/torch" "$wheel"
    name=$(basename "$wheel")
    echo "<a href=\"${name//+/%2B}\">$name</a>" >"$root/opt/index/torch/index.html"
    settings+=(TORCH_INDEX=file:///opt/index)
fi
cp /etc/hosts "$root/etc/hosts"

inside() { # unshare's options, then a command
    unshare --mount --pid --fork --mount-proc="$root/proc" "$1" \
        env -i "${settings[@]}" chroot "$root" "${@:2}"
}
inside --ipc bash /autograder/source/setup.sh >&2
inside --net /opt/autograder-venv/bin/python -c '
import errno, os, pyseccomp
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), 444)  # landlock_create_ruleset
rules.load()
os.chdir("/autograder")
os.execv("run_autograder", ["run_autograder"])' >&2
cat "$root/autograder/results/results.json"
