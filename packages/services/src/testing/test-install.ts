import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { permissionsOfRole, type Role, type Scope } from "@crivo/core/access/permissions";
import { startStandIn } from "@crivo/judges/stand-in/start-stand-in";
import { afterAll, onTestFinished } from "vitest";
import { createApiKey } from "#governance/access/api-keys";
import { authenticateKey } from "#governance/access/authenticate";
import { createOrganization } from "#governance/access/organizations";
import { applyGovernance } from "#governance/files/apply-governance";
import { openServices } from "#operate/install/open-services";
import { readSettings } from "#operate/install/settings";
import { runJob } from "#operate/jobs/run-job";
import { listEvaluations } from "#pipeline/evaluations/list-evaluations";
import { ingestExecutions } from "#pipeline/executions/ingest-executions";
import { requestSweep } from "#pipeline/sweeps/request-sweep";
import type { Job } from "#platform/queue/jobs";
import { SYSTEM } from "#platform/use-cases/actor";
import type { Context, Services } from "#platform/use-cases/context";
import { checkGate, promoteVersion } from "#release/gate/ask-gate";
import { answerByOutput, provider } from "./fixtures.ts";
import { createMigratedDatabase } from "./test-database.ts";

export function testSettings(databaseUrl: string, more: Record<string, string | undefined> = {}) {
  return readSettings({
    DATABASE_URL: databaseUrl,
    CRIVO_SECRET_KEY: "a-secret-for-tests-and-nothing-else",
    CRIVO_OUTBOUND_ALLOW: "loopback",
    CRIVO_LOG_LEVEL: process.env.CRIVO_LOG_LEVEL ?? "silent",
    ...more,
  });
}

/** Call it at the top of a test file: a migrated database for the file, in which each test makes its own organization. */
export async function useTestInstall() {
  const database = await createMigratedDatabase();
  const services = openServices(testSettings(database.url), "test");
  afterAll(async () => {
    await services.close();
    await database.drop();
  });
  return { databaseUrl: database.url, services, newOrg: (options?: OrgOptions) => createTestOrg(services, options) };
}

type OrgOptions = { answer?: Parameters<typeof startStandIn>[0]; provider?: object };

/**
 * An organization with an admin and the provider "main", a stand-in that answers by `answerByOutput`.
 * Jobs collect in `jobs` until `work()` runs them, so a test decides when the worker acts.
 */
export async function createTestOrg(shared: Services, options: OrgOptions = {}) {
  const jobs: { job: Job; dueAt: number }[] = [];
  const clock = { aheadMs: 0 };
  const services: Services = {
    ...shared,
    now: () => new Date(Date.now() + clock.aheadMs),
    queue: {
      add: async (job, delayMs = 0) => void jobs.push({ job, dueAt: Date.now() + delayMs }),
      close: async () => {},
    },
  };
  const orgId = await services.db.$transaction((tx) =>
    createOrganization(tx, { actor: SYSTEM, now: services.now }, "Test"),
  );

  async function member(role: Role): Promise<Context> {
    const { id, name } = await services.db.user.create({
      data: {
        email: `${role}-${randomUUID()}@example.com`,
        name: `Test ${role}`,
        memberships: { create: { org_id: orgId, role } },
      },
    });
    return {
      ...services,
      orgId,
      actor: { type: "user", id, name, user_id: id, permissions: permissionsOfRole(role), agents: null },
    };
  }
  const admin = await member("admin");

  const judge = await startStandIn(options.answer ?? answerByOutput);
  onTestFinished(() => judge.close());
  await applyGovernance(admin, { providers: [provider(judge.url, options.provider)] });

  /** Runs the jobs, and the jobs that they add, until none is left. */
  async function work() {
    while (jobs.length > 0) {
      const [next] = jobs.sort((a, b) => a.dueAt - b.dueAt).splice(0, 1);
      if (!next) break;
      await sleep(Math.max(0, next.dueAt - Date.now()));
      await runJob(services, next.job, new AbortController().signal);
    }
  }
  async function sweep(agent?: string) {
    const { id } = await requestSweep(admin, { agent });
    await work();
    return id;
  }
  const send = (executions: object[]) => ingestExecutions(admin, { executions });
  const withCodes = <Answer extends { reasons: { code: string }[] }>(answer: Answer) => ({
    ...answer,
    codes: answer.reasons.map(({ code }) => code),
  });

  return {
    orgId,
    services,
    admin,
    judge,
    jobs,
    member,
    work,
    sweep,
    send,
    key: async (scopes: Scope[], agents: string[] = []) =>
      authenticateKey(services, (await createApiKey(admin, { name: "test", scopes, agents })).key),
    advanceClock(ms: number) {
      clock.aheadMs += ms;
    },
    apply: (file: object) => applyGovernance(admin, { approve: true, ...file }),
    /** Sends executions and has them swept and judged. */
    judged: (executions: object[]) => send(executions).then(() => sweep()),
    evaluations: async (filters: object = {}) => (await listEvaluations(admin, { page_size: 500, ...filters })).data,
    gate: (version: string, more: object = {}) =>
      checkGate(admin, { agent: "support", version, to: "staging", ...more }).then(withCodes),
    /** One round of what `--wait` does. */
    async waitForGate(version: string, to = "staging") {
      const question = { agent: "support", version, to };
      const { id } = await requestSweep(admin, question);
      await work();
      return checkGate(admin, { ...question, sweep_id: id }).then(withCodes);
    },
    promote: (version: string, to = "staging") =>
      promoteVersion(admin, { agent: "support", version, to }).then(withCodes),
  };
}

export type TestOrg = Awaited<ReturnType<typeof createTestOrg>>;
