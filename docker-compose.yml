# Needs three passwords in .env, which `sh worker/make-passwords.sh` writes.
name: slovka

x-slovka: &slovka
  # No image name, so none can be pulled; and built on each start, so all run the same code.
  build: { context: ., dockerfile: worker/Dockerfile }
  pull_policy: build
  init: true
  environment: &environment
    SLOVKA_BROKER_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis:6379/0
    SLOVKA_DATABASE_URL: postgresql://slovka:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/slovka
    SLOVKA_LLM_MODEL: ${SLOVKA_LLM_MODEL:-}
    SLOVKA_LLM_URL: ${SLOVKA_LLM_URL:-}
    SLOVKA_NIGHTLY_TIME: ${SLOVKA_NIGHTLY_TIME:-}
    SLOVKA_NIGHTLY_TIMEZONE: ${SLOVKA_NIGHTLY_TIMEZONE:-}
    SLOVKA_NIGHTLY_PROMOTE: ${SLOVKA_NIGHTLY_PROMOTE:-}
    SLOVKA_SUSPECT_THRESHOLD: ${SLOVKA_SUSPECT_THRESHOLD:-}
    SLOVKA_WEBHOOK_URL: ${SLOVKA_WEBHOOK_URL:-}
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

services:
  redis:
    image: redis:7.2-alpine
    # No persistence: SQL knows the work.
    command: [redis-server, --save, "", --appendonly, "no", --requirepass, "${REDIS_PASSWORD:?set it in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
    restart: unless-stopped

  postgres:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: slovka
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    shm_size: 256mb
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=slovka]
      interval: 5s
      start_period: 30s
    restart: unless-stopped

  migrate:
    <<: *slovka
    command: [migrate]
    depends_on:
      postgres: { condition: service_healthy }

  worker:
    <<: *slovka
    command: [worker, --concurrency, "${WORKER_PROCESSES:-2}"]
    environment:
      <<: *environment
      SLOVKA_LLM_CONCURRENCY: ${SLOVKA_LLM_CONCURRENCY:-}
      SLOVKA_LLM_KEY: ${SLOVKA_LLM_KEY:-}
      SLOVKA_LLM_MAX_TOKENS: ${SLOVKA_LLM_MAX_TOKENS:-}
      SLOVKA_LLM_SECONDS: ${SLOVKA_LLM_SECONDS:-}
    healthcheck:
      test: [CMD, slovka, workers, --here]
      interval: 30s
      start_period: 30s
    restart: unless-stopped

  beat:
    <<: *slovka
    command: [beat]
    restart: unless-stopped

  flower:
    <<: *slovka
    command: [flower, --address, 0.0.0.0, --port, "5555"]
    environment:
      <<: *environment
      FLOWER_BASIC_AUTH: slovka:${FLOWER_PASSWORD:?set it in .env}
    ports:
      - 127.0.0.1:5555:5555
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:5555/healthcheck')"]
      interval: 10s
      start_period: 30s
    restart: unless-stopped

  # `docker compose logs web` shows its address, with the token.
  web:
    <<: *slovka
    command: [web, --no-browser, --address, 0.0.0.0, --port, "8765"]
    ports:
      - 127.0.0.1:8765:8765
    volumes:
      - web:/home/slovka  # the token and the uploaded banks
    healthcheck:
      test: [CMD, python, -c, "import socket; socket.create_connection(('127.0.0.1', 8765))"]
      interval: 10s
      start_period: 30s
    restart: unless-stopped

  # Runs any command and exits: docker compose run --rm producer grade bank.xlsx
  producer:
    <<: *slovka
    profiles: [producer]
    command: [grade, /opt/slovka/examples/bank.xlsx]
    working_dir: /banks
    volumes:
      - ${BANKS:-./examples}:/banks

volumes:
  database:
  web:
