# Everything is installed here, because the verifier runs with no network.
FROM python:3.13-slim-bookworm

RUN apt-get update \
    && apt-get install -y --no-install-recommends libgl1 libx11-6 fontconfig-config fonts-dejavu-core \
    && rm -rf /var/lib/apt/lists/*
COPY requirements.txt constraints.txt /tests/
RUN pip install --no-cache-dir -r /tests/requirements.txt -c /tests/constraints.txt \
    && python -c "import cadquery"

# nurb gets an environment of its own: its CAD kernel and cadquery's cannot share one.
ENV PYTEST_NURB_CACHE=/opt/runtime PYTEST_NURB_IMAGE=1
COPY grader /tests/grader
RUN PYTHONPATH=/tests/grader UV_NO_CACHE=1 python -c \
    "from pytest_nurb.runtime.environment import ensure_runtime; ensure_runtime()"

# Only these differ between tasks and seeds, so every layer above is built once.
COPY task /tests/task
COPY test.sh verifier.json /tests/
WORKDIR /tests
