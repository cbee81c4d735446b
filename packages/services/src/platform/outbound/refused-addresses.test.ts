// The guard's resolver and connector are both stand-ins here, so no address in this file can be dialled.
import { once } from "node:events";
import { createServer } from "node:http";
import { connect, isIP } from "node:net";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { createGuardedFetch } from "./create-guarded-fetch.ts";

/** Stands for an address that may be called. It is of a range kept for documentation, and so has to be allowed. */
const ALLOWED = "192.0.2.1";
const REFUSED = { code: "outbound_refused" };

/** `dialled` has each address that the guard let through. Whatever it was, the socket leads to this test's server. */
async function guarded(resolve, respond = (response) => response.end("ok")) {
  const server = createServer((request, response) => respond(response.setHeader("connection", "close"), request));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const dialled = [];
  const fetch = createGuardedFetch({
    allow: [ALLOWED],
    lookup: async (name) => resolve(name).map((address) => ({ address, family: isIP(address) })),
    openConnector:
      ({ lookup }) =>
      async ({ hostname }, callback) => {
        try {
          const found = isIP(hostname) ? [{ address: hostname }] : await promisify(lookup)(hostname, { all: true });
          dialled.push(...found.map(({ address }) => address));
          const socket = connect(server.address().port, "127.0.0.1", () => callback(null, socket));
        } catch (error) {
          callback(error, null);
        }
      },
  });
  return { fetch, dialled };
}

const PRIVATE_HOSTS = [
  ...["10.0.0.1", "169.254.1.1", "0.0.0.0", "0", "10.0.0.1."],
  // 10.0.0.1 as one number, in hex, in octal, shortened, percent-encoded and in wide digits.
  ...["167772161", "0xa000001", "0xA.0.0.1", "012.0.0.01", "10.1", "%31%30.0.0.1", "１０。０。０。１"],
  ...[
    "[::1]",
    "[::]",
    "[fe80::1]",
    "[FD00::1]",
    "[::ffff:10.0.0.1]",
    "[0:0:0:0:0:ffff:a00:1]",
    "[64:ff9b::a00:1]",
    "[2002:a00:1::]",
  ],
];

test.each(PRIVATE_HOSTS)("%s is refused, as a URL's host and as a redirect's", async (host) => {
  const { fetch, dialled } = await guarded(
    () => [ALLOWED],
    (response) => response.writeHead(302, { location: `//${Buffer.from(host).toString("latin1")}/` }).end(),
  );
  for (const scheme of ["http", "https"]) await expect(fetch(`${scheme}://${host}/`)).rejects.toMatchObject(REFUSED);
  await expect(fetch("http://models.test/")).rejects.toMatchObject(REFUSED);
  expect(dialled).toEqual([ALLOWED]);
});

test.each(["10.0.0.1", "169.254.1.1", "::1", "fd00::1", "::ffff:10.0.0.1", "fe80::1%lo"])(
  "a name that resolves to %s is refused, and that address is dropped from a mixed answer",
  async (address) => {
    const { fetch, dialled } = await guarded((name) => (name === "mixed.test" ? [address, ALLOWED] : [address]));
    await expect(fetch("http://private.test/")).rejects.toMatchObject(REFUSED);
    expect(await (await fetch("http://mixed.test/")).text()).toBe("ok");
    expect(dialled).toEqual([ALLOWED]);
  },
);

test.each(["/", "/moves"])("a name whose answer turns private is refused from then on, at %s", async (path) => {
  const answers = [ALLOWED];
  const { fetch, dialled } = await guarded(
    () => [answers.shift() ?? "10.0.0.1"],
    (response, { url }) => response.writeHead(url === "/" ? 200 : 307, { location: "/" }).end(),
  );
  if (path === "/") expect((await fetch("http://changing.test/")).status).toBe(200);
  await expect(fetch(`http://changing.test${path}`)).rejects.toMatchObject(REFUSED);
  expect(dialled).toEqual([ALLOWED]);
});
