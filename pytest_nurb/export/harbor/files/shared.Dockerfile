# One image for every task's agent and verifier. It holds the grader's libraries, but not the
# grader or any task's checks: a loader uploads those once the agent has finished.
FROM python:3.13-slim-bookworm AS base

# Harbor's terminus-2 needs tmux, and would have no network to install it.
RUN apt-get update \
    && apt-get install -y --no-install-recommends libgl1 libx11-6 fontconfig-config fonts-dejavu-core tmux \
    && rm -rf /var/lib/apt/lists/*

FROM base AS verifier
COPY requirements.txt constraints.txt /build/
RUN python -m venv /opt/pytest-nurb/libraries \
    && /opt/pytest-nurb/libraries/bin/pip install --no-cache-dir -r /build/requirements.txt -c /build/constraints.txt \
    && /opt/pytest-nurb/libraries/bin/python -c "import cadquery"
COPY grader /build/grader
RUN PYTHONPATH=/build/grader PYTEST_NURB_CACHE=/opt/pytest-nurb/runtime UV_NO_CACHE=1 \
    /opt/pytest-nurb/libraries/bin/python -c \
    "from pytest_nurb.runtime.environment import ensure_runtime; ensure_runtime()"

FROM base
COPY requirements.lock /opt/requirements.lock
RUN pip install --no-cache-dir --require-hashes --no-deps -r /opt/requirements.lock \
    && python -c "import nurb"
RUN useradd --create-home --shell /bin/bash agent
COPY --from=verifier /opt/pytest-nurb /opt/pytest-nurb

# Only these differ between exports, so every layer above is built once.
COPY start.sh projects.tar.gz /opt/pytest-nurb/
RUN chmod 700 /opt/pytest-nurb
WORKDIR /app
