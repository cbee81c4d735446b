// Next leaves static files out of its standalone server, expecting a CDN to serve them.
import { cpSync, existsSync } from "node:fs";

for (const folder of [".next/static", "public"].filter((path) => existsSync(path))) {
  cpSync(folder, `.next/standalone/apps/web/${folder}`, { recursive: true });
}
