# Two bot processes, a shard each, on one PostgreSQL. Set POSTGRES_PASSWORD in .env, then:
#   docker compose -f docker-compose.yml -f docker-compose.postgres.yml up -d --build

x-shared: &shared
  DATABASE_URL: postgresql://pyramid:${POSTGRES_PASSWORD:?set it in .env}@postgres/pyramid
  SHARD_COUNT: "2"

services:
  bot:
    environment:
      <<: *shared
      SHARD_IDS: "0"
    depends_on: &database
      postgres:
        condition: service_healthy

  bot-1:
    extends:
      file: docker-compose.yml
      service: bot
    environment:
      <<: *shared
      SHARD_IDS: "1"
    depends_on: *database

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: pyramid
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      # Over TCP, because the server that sets up a new database listens on its socket alone.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "pyramid"]
      interval: 5s
      start_period: 60s

volumes:
  postgres:
