import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Services } from "@crivo/services/platform/use-cases/context";
import { createApi } from "../create-api.ts";
import { API_PREFIX } from "../route.ts";

export const COMPATIBILITY_DIR = join(import.meta.dirname, "../../../../../compatibility");

/** What a format's `fixture.json` holds. Its credentials open nothing but the fixture. */
export type Fixture = {
  /** The time at which the answers were given. Tests set their clock to it. */
  now: string;
  credentials: { secret_key: string; api_key: string; email: string; password: string };
  /** Those that no list leads to. */
  paths: string[];
  gate: Record<string, GateGist>;
  records: Record<string, number>;
};

type GateGist = { verdict: string; reasons: string[] };

/** The folders that `pnpm freeze` has written. */
export function listFrozenFormats(): string[] {
  return readdirSync(COMPATIBILITY_DIR).filter((name) => /^format-\d+$/.test(name));
}

/** The API as the fixture's admin reaches it: reads with the password, and posts with the key. */
export async function openFixtureApi(services: Services, { api_key, email, password }: Fixture["credentials"]) {
  const api = createApi(() => services);
  const post = async (path: string, body: object = {}, headers: object = { authorization: `Bearer ${api_key}` }) =>
    api.request(API_PREFIX + path, { method: "POST", headers: { ...headers }, body: JSON.stringify(body) });
  const [cookie = ""] = (await post("/auth/sign-in", { email, password }, {})).headers.getSetCookie();

  /** The verdict and the reasons' codes, which are promised. Their wording is not. */
  async function askGate(versions: string[]): Promise<Record<string, GateGist>> {
    const answers: Record<string, GateGist> = {};
    for (const version of versions) {
      const { verdict, reasons } = await (
        await post("/gate/checks", { agent: "support", version, to: "staging" })
      ).json();
      answers[version] = { verdict, reasons: reasons.map(({ code }: { code: string }) => code) };
    }
    return answers;
  }

  const get = async (path: string) => api.request(API_PREFIX + path, { headers: { cookie: cookie.split(";")[0] } });
  return { get, post, askGate };
}
