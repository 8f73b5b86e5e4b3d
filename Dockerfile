FROM node:22-bookworm AS build
WORKDIR /app
COPY package.json package-lock.json ./
COPY scripts scripts
RUN npm ci
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN chmod +x dist/server/main.js \
  && ln -s /app/dist/server/main.js /usr/local/bin/outpost \
  && install -d -o node -g node -m 700 /data
USER node
ENV OUTPOST_HOST=0.0.0.0 OUTPOST_DATA=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.OUTPOST_PORT ?? 8080}/prod-api/health`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["outpost"]
CMD ["serve"]
