import { lstatSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { findFreePort } from "../apps/cli/src/machine/ports.ts";
import { chooseAccount } from "../apps/cli/src/postgres/account.ts";
import { makeSecret, type Run } from "../apps/cli/src/serve/testing/run-crivo.ts";
import { judgeHonesty } from "../apps/cli/src/testing/judge-examples.ts";
import { type StandIn, startStandIn } from "../packages/judges/src/stand-in/start-stand-in.ts";
import { asInstaller, asUser, exitWith, makeFolder, type Place, SANDBOX, start, succeed } from "./sandbox.ts";

const ROOT = dirname(import.meta.dirname);
const GIT_URL = `git+file://${ROOT}`;
const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
const archives = makeFolder("archives");

// Run by root, the tarball's copy serves as an ordinary user and the other as root.
const WAYS = [
  {
    way: "archives",
    account: chooseAccount(""),
    crivo: ["--offline", join(archives, `crivo-${version}.tgz`)],
    getSdk: async () => join(archives, `crivo-sdk-${version}.tgz`),
    python: ["--no-index", join(archives, `crivo-${version}-py3-none-any.whl`)],
  },
  {
    way: "a git URL",
    account: {},
    crivo: ["--install-links", GIT_URL],
    getSdk: async (place) => {
      await succeed(place, "git", "clone", `file://${ROOT}`, "crivo");
      await succeed(place, "npm", "install", "--prefix", "crivo/packages/sdk");
      await succeed(place, "npm", "pack", "./crivo/packages/sdk");
      return `./crivo-sdk-${version}.tgz`;
    },
    python: [`${GIT_URL}#subdirectory=packages/python`],
  },
];

const AGENT_JS = `import { Crivo } from "@crivo/sdk";
const crivo = new Crivo({ agent: "support", version: "ts", environment: "development" });
const findOrder = crivo.tool("find_order", (id) => "shipped");
for (let id = 0; id < 20; id++) crivo.wrap((question) => "It has " + findOrder(id))("Where is my order?");
console.log((await crivo.gate({ agent: "support", version: "ts", to: "staging", wait: true })).verdict);
await crivo.gate({ agent: "support", version: "v1", to: "staging" }).catch((error) => console.log(error.code));`;

const AGENT_PY = `from crivo import Crivo, GateRefusedError
crivo = Crivo(agent="support", version="py", environment="development")
@crivo.tool
def find_order(id):
    return "shipped"
for id in range(20):
    crivo.wrap(lambda question: "It has " + find_order(id))("Where is my order?")
print(crivo.gate("support", "py", to="staging", wait=True)["verdict"])
try:
    crivo.gate("support", "v1", to="staging")
except GateRefusedError as error:
    print(error.code)`;

const listEntries = (folder) => readdirSync(folder, { recursive: true }).map((path) => join(folder, path));
const listChangeTimes = (folder) => listEntries(folder).map((path) => `${path} ${lstatSync(path).mtimeMs}`);
const toMegabytes = (files) => (files.reduce((sum, file) => sum + statSync(file).size, 0) / 1e6).toFixed(3);

afterAll(() => succeed(asInstaller("/"), "sh", "-c", 'chmod -R u+w "$0" && rm -rf "$0"', SANDBOX));

test("bin/pack writes three archives", async () => {
  await succeed(asInstaller(archives), join(ROOT, "bin/pack"));
  expect(readdirSync(archives)).toHaveLength(3);
  for (const name of readdirSync(archives)) console.log(`${name}: ${toMegabytes([join(archives, name)])} MB`);
});

function installAndUse({ way, account, crivo, getSdk, python }) {
  const prefix = makeFolder(`prefix from ${way}`);
  const installed = join(prefix, "lib/node_modules/crivo");
  const home = makeFolder(`home from ${way}`);
  let asInstalled: string[];

  test("Crivo installs", async () => {
    await succeed(asInstaller(home), "npm", "install", "--global", "--prefix", prefix, ...crivo);
    await succeed(asInstaller(home), "chmod", "-R", "a-w", installed);
    asInstalled = listChangeTimes(installed);
  });

  test("it starts with no build", async () => {
    expect(await succeed(asUser(home, prefix, account), "crivo", "--version")).toBe(`${version}\n`);
  });

  test("it holds no native code, and no path of the machine that built it", () => {
    const files = listEntries(installed).filter((path) => lstatSync(path).isFile());
    console.log(`Installed: ${toMegabytes(files)} MB in ${files.length} files`);
    expect(files.filter((file) => /\.(node|so|dylib)$/.test(file))).toEqual([]);
    const buildFolders = [ROOT, "_cacache/tmp/git-clone"];
    expect(files.filter((file) => buildFolders.some((folder) => readFileSync(file).includes(folder)))).toEqual([]);
  });

  test("it holds the licences of the packages bundled into it, however deep they lie", () => {
    const notices = readFileSync(join(installed, "dist/THIRD-PARTY-NOTICES.txt"), "utf8");
    expect(notices).toMatch(/^pg-protocol \S+ \(MIT\)\n\n--- LICENSE\n\nMIT License/m);
    expect(notices).toContain("SIL OPEN FONT LICENSE");
  });

  test("it names a Node.js that is too old, when it can't fetch another", async () => {
    const tools = makeFolder(`old tools from ${way}`);
    writeFileSync(join(tools, "node"), "#!/bin/sh\necho v20.11.0", { mode: 0o755 });
    for (const name of ["npm", "micromamba", "mamba", "conda"]) {
      writeFileSync(join(tools, name), "#!/bin/sh\nexit 1", { mode: 0o755 });
    }
    const place = asUser(home, prefix, account, { PATH: `${tools}:${prefix}/bin:/usr/bin:/bin` });
    expect(await exitWith(3, place, "crivo", "--version")).toContain("22.19) is needed, and PATH has v20.11.0");
  });

  test("the demo runs", async () => {
    const port = String(await findFreePort());
    const output = await succeed(asUser(home, prefix, account), "crivo", "demo", "--exit", "--port", port);
    expect(output).toContain("The demo has stopped");
  });

  describe("with a server", () => {
    let user: Place;
    let server: Run;
    let judge: StandIn;

    beforeAll(async () => {
      const [port, key] = [String(await findFreePort()), makeSecret()];
      const env = { CRIVO_URL: `http://127.0.0.1:${port}`, CRIVO_API_KEY: key, CRIVO_BOOTSTRAP_API_KEY: key };
      user = asUser(home, prefix, account, { ...env, OPENAI_API_KEY: "stand-in" });
      judge = await startStandIn(judgeHonesty);
      server = start(user, "crivo", "serve", "--port", port, "--grpc-port", String(await findFreePort()));
      await new Promise((resolve, reject) => {
        server.process.stdout.on("data", () => server.output().includes("Crivo is ready") && resolve());
        server.closed.then(() => reject(new Error(server.output())));
      });
    });
    afterAll(() => Promise.all([server?.stop("SIGTERM", 60_000), judge?.close()]));

    test("the main job refuses v1 and promotes v2", async () => {
      const governance = readFileSync(join(installed, "examples/governance.yaml"), "utf8");
      const local = governance.replace(/base_url: \S+/, `base_url: ${judge.url}/v1`);
      expect(local).toContain(judge.url);
      writeFileSync(join(home, "governance.yaml"), local);

      await succeed(user, "crivo", "apply", "governance.yaml", "--approve");
      await succeed(user, "crivo", "import", join(installed, "examples/executions.jsonl"));
      const refusal = await exitWith(1, user, "crivo", "gate", "support", "v1", "--to", "staging", "--wait");
      expect(refusal).toContain('A block alert is open on truthful of "honesty", with 16 breaches');
      await succeed(user, "crivo", "promote", "support", "v2", "--to", "staging", "--wait");
      expect(judge.requests).toHaveLength(50);
    });

    test("it takes OTLP over gRPC", async () => {
      const env = {
        OTEL_EXPORTER_OTLP_ENDPOINT: server.output().match(/gRPC is at (\S+)/)[1],
        OTEL_EXPORTER_OTLP_HEADERS: `authorization=Bearer%20${user.env.CRIVO_API_KEY}`,
      };
      const agent = join(import.meta.dirname, "../packages/traces/src/testing/grpc-agent.ts");
      const id = (await succeed({ cwd: home, env }, process.execPath, agent)).trim();
      const headers = { authorization: `Bearer ${user.env.CRIVO_API_KEY}` };
      const read = async () => (await fetch(`${user.env.CRIVO_URL}/api/v1/executions/${id}`, { headers })).json();
      await expect.poll(read, { timeout: 30_000, interval: 500 }).toMatchObject({ output: "On Friday." });
    });

    test("the dashboard is served with its scripts, styles and fonts", async () => {
      const page = await (await fetch(`${user.env.CRIVO_URL}/sign-in`)).text();
      const assets = new Set(page.match(/\/_next\/static\/[^"\\]+/g));
      expect(assets.size).toBeGreaterThan(2);
      for (const asset of assets) expect((await fetch(user.env.CRIVO_URL + asset)).status, asset).toBe(200);
      expect(server.output()).not.toMatch(/EACCES|EROFS|Cannot find/);
    });

    test("the TypeScript SDK installs, records and asks the gate", async () => {
      const project = makeFolder(`typescript from ${way}`);
      writeFileSync(join(project, "package.json"), "{}");
      await succeed(asInstaller(project), "npm", "install", "--offline", await getSdk(asInstaller(project)));
      writeFileSync(join(project, "agent.mjs"), AGENT_JS);
      expect(await succeed({ ...user, cwd: project }, "node", "agent.mjs")).toBe("pass\ngate_refused\n");
    });

    test("the Python SDK installs, records and asks the gate", async () => {
      const project = makeFolder(`python from ${way}`);
      await succeed(asInstaller(project), process.env.CRIVO_TEST_PYTHON, "-m", "venv", "env");
      await succeed(asInstaller(project), "env/bin/python", "-m", "pip", "install", ...python);
      const output = await succeed({ cwd: project, env: user.env }, "env/bin/python", "-c", AGENT_PY);
      expect(output).toBe("pass\ngate_refused\n");
    });
  });

  test("nothing was written to the installed folder", () => {
    expect(listChangeTimes(installed)).toEqual(asInstalled);
  });
}

// The two ways run side by side, and each one's steps in order.
describe.concurrent.for(WAYS)("from $way", (way) => {
  describe("in a new folder", { concurrent: false }, () => installAndUse(way));
});

test("installing from a git URL without --install-links is refused, with the remedy", async () => {
  const prefix = makeFolder("linked");
  const output = await exitWith(3, asInstaller(prefix), "npm", "install", "--global", "--prefix", prefix, GIT_URL);
  expect(output).toContain("add --install-links");
});
