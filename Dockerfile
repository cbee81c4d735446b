FROM node:24-bookworm-slim AS build
WORKDIR /app
ENV NEXT_TELEMETRY_DISABLED=1 TURBO_TELEMETRY_DISABLED=1 CHECKPOINT_DISABLE=1
COPY . .
RUN node bin/lib/build.ts cli worker web

FROM node:24-bookworm-slim
WORKDIR /app
ENV NODE_ENV=production NEXT_TELEMETRY_DISABLED=1
# The CLI finds the other programs from the folder that holds pnpm-workspace.yaml.
COPY --from=build /app/LICENSE /app/pnpm-workspace.yaml ./
COPY --from=build /app/prisma/migrations prisma/migrations
COPY --from=build /app/prisma/triggers prisma/triggers
COPY --from=build /app/apps/cli/dist apps/cli/dist
COPY --from=build /app/apps/worker/dist apps/worker/dist
COPY --from=build /app/apps/web/.next/standalone apps/web/.next/standalone
USER node
EXPOSE 3000 4317
ENTRYPOINT ["node", "/app/apps/cli/dist/main.mjs"]
CMD ["web", "--host", "0.0.0.0"]
