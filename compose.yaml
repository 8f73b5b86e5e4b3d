# Outpost on PostgreSQL. Put POSTGRES_PASSWORD, of letters and digits, in a file named .env beside this one.
services:
  outpost:
    build: .
    restart: unless-stopped
    ports:
      - 127.0.0.1:8080:8080
    environment:
      OUTPOST_DATABASE: postgres://outpost:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/outpost
      # A proxy on the host arrives from the gateway of the network below.
      OUTPOST_TRUST_PROXY: 172.28.80.1
    volumes:
      - backups:/data
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: outpost
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the image's first, temporary server does not listen on.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=outpost]
      interval: 3s
      retries: 20

networks:
  default:
    ipam:
      config:
        - subnet: 172.28.80.0/24
          gateway: 172.28.80.1

volumes:
  backups:
  postgres:
