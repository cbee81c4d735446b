import { expect, test } from "vitest";
import { buildEnvironment } from "./environment.ts";

const at = (host) => ({ host, port: 3000 });

test.each([
  ["127.0.0.1", "loopback", "http://127.0.0.1:3000"],
  ["localhost", "loopback", "http://localhost:3000"],
  ["::1", "loopback", "http://[::1]:3000"],
  ["0.0.0.0", "", "http://127.0.0.1:3000"],
  ["127.example.com", "", "http://127.example.com:3000"],
])("bound to %s, the private hosts allowed are '%s'", (host, allowed, publicUrl) => {
  expect(buildEnvironment({}, at(host))).toMatchObject({ CRIVO_OUTBOUND_ALLOW: allowed, CRIVO_PUBLIC_URL: publicUrl });
});

test("an empty variable is unset, but an empty allow list allows nothing", () => {
  const env = buildEnvironment({ REDIS_URL: "", CRIVO_OUTBOUND_ALLOW: "" }, at("127.0.0.1"));
  expect(env).not.toHaveProperty("REDIS_URL");
  expect(env.CRIVO_OUTBOUND_ALLOW).toBe("");
});

test.each([
  ["CRIVO_SECRET_KEY", "x".repeat(31)],
  ["CRIVO_BOOTSTRAP_API_KEY", "short"],
  ["DATABASE_URL", "mysql://crivo:secret@db/crivo"],
  ["REDIS_URL", "redis:6379"],
  ["CRIVO_HEAP_GROWTH_PERCENT", "50%"],
  ["CRIVO_PUBLIC_URL", "crivo.example.com"],
])("a bad %s is refused by name", (name, value) => {
  expect(() => buildEnvironment({ [name]: value }, null)).toThrow(name);
});
