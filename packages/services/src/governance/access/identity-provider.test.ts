import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { createGuardedFetch } from "#platform/outbound/create-guarded-fetch";
import { proveIdentity, requestIdentity } from "./identity-provider.ts";

const ENCODERS = { identity: (body) => body, gzip: gzipSync, deflate: deflateSync, br: brotliCompressSync };
const DISCOVERY = "/.well-known/openid-configuration";
const TOO_LARGE = { code: "sso_failed", message: expect.stringContaining("larger than 1 MiB") };
const CHALLENGE = { state: "s", nonce: "n", verifier: "v".repeat(43) };

/** A provider whose answer at `path` is padded by `padding` bytes. */
async function withProvider(path, padding, encoding = "gzip") {
  const server = createServer(async (request, response) => {
    const code = new URLSearchParams(await text(request)).get("code");
    const metadata = { issuer, authorization_endpoint: `${issuer}/authorize`, token_endpoint: `${issuer}/token` };
    const [status, answer] = request.url === DISCOVERY ? [200, metadata] : [400, { error: `unknown code ${code}` }];
    response.writeHead(status, { "content-type": "application/json", "content-encoding": encoding });
    response.end(ENCODERS[encoding](JSON.stringify(answer) + " ".repeat(request.url === path ? padding : 0)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const issuer = `http://127.0.0.1:${server.address().port}`;
  return {
    sso: { issuer: new URL(issuer), clientId: "crivo", name: "Acme" },
    fetch: createGuardedFetch({ allow: ["loopback"] }),
    log: pino({ level: "silent" }),
    publicUrl: "http://crivo.test",
  };
}

test.each(Object.keys(ENCODERS))("an answer in %s is read up to 1 MiB, counted once decompressed", async (encoding) => {
  expect((await requestIdentity(await withProvider(DISCOVERY, 1_000_000, encoding))).url).toContain("/authorize");
  await expect(requestIdentity(await withProvider(DISCOVERY, 2 ** 20, encoding))).rejects.toMatchObject(TOO_LARGE);
});

test("so is a later answer, and an error", async () => {
  const prove = async (padding) => proveIdentity(await withProvider("/token", padding), CHALLENGE, "code=c&state=s");
  await expect(prove(0)).rejects.toThrow('it answered "unknown code c"');
  await expect(prove(2 ** 20)).rejects.toMatchObject(TOO_LARGE);
});
