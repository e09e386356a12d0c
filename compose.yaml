services:
  chaplain:
    build: .
    env_file: .env
    restart: unless-stopped
    volumes:
      - data:/home/chaplain/data

volumes:
  data:
