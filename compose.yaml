# Hosted Fronteira, for an HTTPS proxy on this machine. docs/hosting.md says what goes in the .env file beside it.
name: fronteira

x-fronteira: &fronteira
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 15s
  env_file: .env
  environment:
    DATABASE_URL: postgres://fronteira:${POSTGRES_PASSWORD:?Set it in .env}@postgres/fronteira
    REDIS_URL: redis://redis/0
    FRONTEIRA_SECRET_KEY: ${FRONTEIRA_SECRET_KEY:?Set it in .env}
    # The proxy's connections come in by the network's gateway.
    FRONTEIRA_PROXIES: 172.29.80.1
  volumes:
    - data:/data

services:
  web:
    <<: *fronteira
    command: [fronteira, serve, --host, 0.0.0.0, --workers, "${WEB_WORKERS:-2}"]
    ports:
      - 127.0.0.1:8000:8000
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }

  worker:
    <<: *fronteira
    command: [fronteira, worker]
    healthcheck:
      disable: true # It listens on no port, and is started again if it ends.
    depends_on:
      web: { condition: service_healthy } # which has migrated the database

  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: fronteira
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # By TCP, since the first start runs a server on the socket alone for a moment.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, fronteira]
      interval: 5s
      retries: 12

  redis:
    image: redis:7-bookworm
    restart: unless-stopped
    command: [redis-server, --save, ""] # Nothing in it is worth saving.
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

networks:
  default:
    ipam:
      config:
        - { subnet: 172.29.80.0/24, gateway: 172.29.80.1 }

volumes:
  data:
  postgres:
