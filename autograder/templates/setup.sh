#!/usr/bin/env bash
# Gradescope runs this once, as root, to build its image. Grading itself needs no network.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive
source_folder=$(dirname "$(readlink -f "$0")")
python=@PYTHON@
venv=/opt/autograder-venv

# Gradescope's harness runs on the system's python3, so ours goes beside it.
apt-get update
if [ "$(. /etc/os-release && echo "$ID")" = ubuntu ]; then
    # Ubuntu 22.04 has Python 3.10, and of 3.11 only a release candidate.
    apt-get install -y software-properties-common gnupg
    add-apt-repository -y ppa:deadsnakes/ppa
fi
apt-get install -y --no-install-recommends "$python" "$python-venv" libseccomp2 ca-certificates
"$python" -m venv "$venv"

# The default build of torch is for CUDA, and takes several GB.
"$venv/bin/pip" install --no-cache-dir --no-deps \
    --index-url "${TORCH_INDEX:-https://download.pytorch.org/whl/cpu}" "torch==@TORCH@"
"$venv/bin/pip" install --no-cache-dir --requirement "$source_folder/requirements.txt"
"$venv/bin/python" -m compileall -q "$source_folder/kit"
