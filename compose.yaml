# Put your tokens in .env, as `make setup` does, and then run: docker compose up -d
services:
  gabfest:
    build: .
    env_file: .env
    restart: unless-stopped
    volumes:
      - data:/data

volumes:
  data:
