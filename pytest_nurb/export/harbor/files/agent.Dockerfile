FROM python:3.13-slim-bookworm

RUN apt-get update \
    && apt-get install -y --no-install-recommends libgl1 libx11-6 fontconfig-config fonts-dejavu-core \
    && rm -rf /var/lib/apt/lists/*
COPY requirements.lock /opt/requirements.lock
RUN pip install --no-cache-dir --require-hashes --no-deps -r /opt/requirements.lock \
    && python -c "import nurb"
RUN useradd --create-home --shell /bin/bash agent

COPY project /app
RUN mkdir -p /app/parts && chown -R agent:agent /app
WORKDIR /app
