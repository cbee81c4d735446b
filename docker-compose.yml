# No secret has a default. docs/operations.md shows how to write them to .env.
name: crivo

x-crivo: &crivo
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    DATABASE_URL: postgresql://crivo:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/crivo
    REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis:6379
    CRIVO_SECRET_KEY: ${CRIVO_SECRET_KEY:?set it in .env}
    CRIVO_SECRET_KEY_FALLBACK: ${CRIVO_SECRET_KEY_FALLBACK:-}
    CRIVO_PUBLIC_URL: ${CRIVO_PUBLIC_URL:-http://127.0.0.1:3000}
    CRIVO_OUTBOUND_ALLOW: ${CRIVO_OUTBOUND_ALLOW:-}
    CRIVO_BOOTSTRAP_API_KEY: ${CRIVO_BOOTSTRAP_API_KEY:-}
    CRIVO_BOOTSTRAP_ORGANIZATION: ${CRIVO_BOOTSTRAP_ORGANIZATION:-}
    CRIVO_OIDC_ISSUER: ${CRIVO_OIDC_ISSUER:-}
    CRIVO_OIDC_CLIENT_ID: ${CRIVO_OIDC_CLIENT_ID:-}
    CRIVO_OIDC_CLIENT_SECRET: ${CRIVO_OIDC_CLIENT_SECRET:-}
    CRIVO_OIDC_NAME: ${CRIVO_OIDC_NAME:-}
    CRIVO_LOG_LEVEL: ${CRIVO_LOG_LEVEL:-}
    CRIVO_METRICS_TOKEN: ${CRIVO_METRICS_TOKEN:-}
    CRIVO_REQUESTS_PER_MINUTE: ${CRIVO_REQUESTS_PER_MINUTE:-}
    CRIVO_WORKER_LISTEN: 0.0.0.0:3000
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:3000/api/health').then((reply) => process.exit(reply.ok ? 0 : 1))"]
    interval: 10s
    timeout: 5s
    start_period: 60s

services:
  web:
    <<: *crivo
    command: [web, --host, 0.0.0.0, --port, "3000"]
    ports:
      - "${CRIVO_LISTEN:-127.0.0.1:3000}:3000"
      - "${CRIVO_GRPC_LISTEN:-127.0.0.1:4317}:4317"

  # Its port is not published: it serves only health checks and metrics.
  worker:
    <<: *crivo
    command: [worker]

  postgres:
    image: postgres:17-bookworm
    restart: unless-stopped
    shm_size: 256mb
    command: >-
      postgres -c jit=off -c random_page_cost=1.1 -c work_mem=16MB -c max_wal_size=2GB -c log_error_verbosity=terse
    environment:
      POSTGRES_USER: crivo
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C --lc-ctype=C.UTF-8 --data-checksums
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, because the server that the image runs while it initializes listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=crivo]
      interval: 5s
      timeout: 5s
      start_period: 30s

  # Redis keeps nothing on disk: pending work is in PostgreSQL, and the next sweep queues it again.
  redis:
    image: redis:7.4-bookworm
    restart: unless-stopped
    user: redis
    command:
      [redis-server, --save, "", --maxmemory-policy, noeviction, --requirepass, "${REDIS_PASSWORD:?set it in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s
      timeout: 5s

volumes:
  postgres:
