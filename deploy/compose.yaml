# Two replicas behind a TLS proxy, with Redis for snapshots. See docs/operations.md.
name: featroll

services:
  featroll:
    build: ..
    deploy:
      replicas: 2
      resources:
        limits: { cpus: "1", memory: 768M }
    environment:
      FEATROLL_REDIS_URL: redis://redis:6379
      # It does not start until it has keys, or is told that it is public.
      FEATROLL_API_KEYS: ${FEATROLL_API_KEYS:-}
      FEATROLL_PUBLIC: ${FEATROLL_PUBLIC:-false}
      FEATROLL_RATE_LIMIT: ${FEATROLL_RATE_LIMIT:-1200/minute}
      FEATROLL_CORS_ORIGINS: ${FEATROLL_CORS_ORIGINS:-*}
      FEATROLL_DISCORD_PUBLIC_KEY: ${FEATROLL_DISCORD_PUBLIC_KEY:-}
      FEATROLL_DISCORD_GAME: ${FEATROLL_DISCORD_GAME:-}
      FEATROLL_OWLBEAR_ORIGINS: ${FEATROLL_OWLBEAR_ORIGINS:-}
      FEATROLL_HOUSE_RULES: /etc/featroll/house-rules
      # No port is published, so only the proxy can connect, and it overwrites X-Forwarded-For.
      FEATROLL_TRUSTED_PROXIES: "*"
    volumes:
      - type: bind
        source: ${FEATROLL_HOUSE_RULES:-./house-rules}
        target: /etc/featroll/house-rules
        read_only: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 25s
    restart: unless-stopped
    logging: &rotated
      driver: local

  redis:
    image: redis:7.4-alpine
    # Only a cache: nothing is saved, and the least recently used keys make room.
    command: [redis-server, --maxmemory, 256mb, --maxmemory-policy, allkeys-lru, --save, "", --appendonly, "no"]
    deploy:
      resources:
        limits: { memory: 384M }
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 10s
    restart: unless-stopped
    logging: *rotated

  proxy:
    image: caddy:2-alpine
    environment:
      DOMAIN: ${DOMAIN:-localhost}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      featroll: { condition: service_healthy }
    restart: unless-stopped
    logging: *rotated

volumes:
  certificates:
