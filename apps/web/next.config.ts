import { join } from "node:path";
import type { NextConfig } from "next";

const config: NextConfig = {
  output: "standalone",
  outputFileTracingRoot: join(import.meta.dirname, "../.."),
  poweredByHeader: false,
  images: { unoptimized: true },
  // Next.js decodes a catch-all's segments itself, and answers a bare 500 if it can't. The API still gets the path.
  rewrites: async () => ({
    beforeFiles: ["/api", "/v1"].map((root) => ({ source: `${root}/(.*%.*)`, destination: root })),
  }),
  // `pnpm typecheck` does this; a user's first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  experimental: {
    // Nor for source maps, which the server does not load.
    turbopackSourceMaps: false,
    // Each screen is loaded when someone first opens it, so a server that only takes in executions holds none.
    preloadEntriesOnStart: false,
  },
};

export default config;
