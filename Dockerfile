# The whole kit, with confinement, for a Mac, Windows or Codespaces. See docs/containers.md.
ARG BASE=docker.io/library/debian:bookworm-slim
FROM ${BASE}

RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        ca-certificates git libseccomp2 make python3 python3-venv \
    && rm -rf /var/lib/apt/lists/*

# Python stays inside the image, because Landlock's rules may not hold on a shared folder.
RUN python3 -m venv /opt/venv
ENV PATH=/opt/venv/bin:$PATH LANG=C.UTF-8

# PyPI's torch is a CUDA build of several GB.
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
COPY constraints.txt /tmp/kit/
RUN pip install --no-cache-dir --index-url "$TORCH_INDEX" --constraint /tmp/kit/constraints.txt torch

COPY . /tmp/kit
RUN pip install --no-cache-dir --constraint /tmp/kit/constraints.txt /tmp/kit && rm -rf /tmp/kit

# Without Landlock, only permissions keep a worker out, and a folder shared from a Mac or Windows
# does not enforce them. So courses are mounted below a folder that only root can enter.
RUN install --directory --mode 700 /workspaces
WORKDIR /workspaces/course
CMD ["bash"]
