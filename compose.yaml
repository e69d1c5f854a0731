# Two Acervo servers on one PostgreSQL. docs/deployment.md says what goes in .env.
name: acervo

x-server: &server
  build: .
  init: true
  restart: unless-stopped
  command: [serve, --host, 0.0.0.0, --no-open, --allow-host, "${ACERVO_HOST:-localhost}"]
  environment:
    ACERVO_DATABASE_URL: postgres://acervo:${POSTGRES_PASSWORD:?set it in .env}@database/acervo
    ACERVO_SERVER_TOKEN: ${ACERVO_SERVER_TOKEN:?set it in .env}
  depends_on:
    database:
      condition: service_healthy

services:
  database:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    command: [postgres, -c, shared_buffers=1GB, -c, maintenance_work_mem=512MB]
    shm_size: 1gb
    environment:
      POSTGRES_USER: acervo
      POSTGRES_DB: acervo
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql
    healthcheck:
      # Over TCP, since the server that first sets up the data answers on its socket alone.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, acervo]
      interval: 5s
      retries: 12

  server-1:
    <<: *server
    ports: ["127.0.0.1:4747:4747"]
    volumes: ["models:/models", "server-1:/data"]

  server-2:
    <<: *server
    ports: ["127.0.0.1:4748:4747"]
    volumes: ["models:/models", "server-2:/data"]

volumes:
  database:
  models:
  server-1:
  server-2:
