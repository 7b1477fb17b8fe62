# Untested: this image has not been built with Docker. docs/hosting.md shows how to run it.
FROM node:24-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
# Node 24 needs no install script, and so no compiler.
RUN npm ci --omit=dev --ignore-scripts
COPY . .
RUN npm run build

FROM node:24-slim
COPY --from=build /app/package.json /app/.env.example /app/
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/dist /app/dist
COPY --from=build /app/locales /app/locales
COPY --from=build /app/docs /app/docs
RUN ln -s /app/dist/src/cli.js /usr/local/bin/snarkas-bot && install -d -o node -g node /srv/snarkas/data

USER node
WORKDIR /srv/snarkas
VOLUME /srv/snarkas/data
ENV METRICS_PORT=9464
# These keep the bot's memory small. Leave them out for many hundreds of tables.
ENV NODE_OPTIONS="--max-semi-space-size=2 --max-old-space-size=512"
HEALTHCHECK --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.METRICS_PORT}/healthz`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["snarkas-bot"]
