import { openServices } from "@crivo/services/operate/install/open-services";
import { prepareDatabase } from "@crivo/services/operate/install/prepare-database";
import { runSweep } from "@crivo/services/operate/jobs/run-sweep";
import { readWorkerHealth } from "@crivo/services/pipeline/sweeps/heartbeat";
import { getSweep, requestSweep } from "@crivo/services/pipeline/sweeps/request-sweep";
import { evaluator, GOVERNED, policy, runs } from "@crivo/services/testing/fixtures";
import { createEmptyDatabase, MIGRATIONS_DIR, runSql } from "@crivo/services/testing/test-database";
import { createTestOrg, testSettings } from "@crivo/services/testing/test-install";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { startWorker } from "./start-worker.ts";

const eventually = (check) => vi.waitFor(check, { timeout: 120_000, interval: 100 });

describe.each([
  ["PostgreSQL", undefined],
  // A numbered database of its own, so that no other file's worker takes these jobs.
  ["Redis", new URL("/7", process.env.CRIVO_TEST_REDIS_URL).href],
])("with the queues on %s", async (_, redisUrl) => {
  const database = await createEmptyDatabase();
  const settings = testSettings(database.url, { REDIS_URL: redisUrl });
  await prepareDatabase({ ...settings, migrationsDir: MIGRATIONS_DIR });
  const web = openServices(settings, "web");
  afterAll(async () => {
    await web.close();
    await database.drop();
  });

  async function runWorker() {
    const services = openServices(settings, "worker");
    const worker = await startWorker(services);
    onTestFinished(() => worker.stop().then(services.close));
  }

  test("workers that start together share one schedule, at minutes 0, 15, 30 and 45, and one sweep a tick", async () => {
    const org = await createTestOrg(web);
    await org.apply(GOVERNED);
    expect(await readWorkerHealth(web.db)).toMatchObject({ stalled: true });
    await Promise.all([runWorker(), runWorker(), runWorker()]);
    await eventually(async () => expect(await readWorkerHealth(web.db)).toMatchObject({ stalled: false }));
    const queue = web.queueBackend.openQueue("sampling");
    onTestFinished(() => queue.close());
    const schedulers = await queue.getJobSchedulers();
    expect(schedulers).toMatchObject([{ pattern: "0,15,30,45 * * * *" }]);
    await eventually(async () => expect(await queue.getDelayed()).toMatchObject([{ data: { name: "tick" } }]));

    await org.send(runs(3, "v1"));
    const [{ name, template }] = schedulers;
    await Promise.all([queue.add(name, template.data), queue.add(name, template.data)]);
    await eventually(async () => expect(await org.evaluations({ status: "scored" })).toHaveLength(3));
    const ticks = (await web.db.sweep.findMany({ where: { org_id: org.orgId } })).map(({ tick }) => tick.getTime());
    expect(ticks).toEqual([...new Set(ticks)]);
    expect(org.judge.requests).toHaveLength(3);
  });

  test("a sweep on demand goes through the queue, delayed retries included, past a job that makes no sense", async () => {
    const org = await createTestOrg(web);
    await org.apply(GOVERNED);
    await runWorker();
    await org.send([...runs(2, "v1"), ...runs(1, "v1", "status:503")]);
    await web.queue.add({ name: "from-another-release" });
    const { id } = await requestSweep({ ...org.admin, queue: web.queue }, {});

    await eventually(async () => {
      expect(await getSweep(org.admin, { id })).toMatchObject({ status: "done" });
      expect((await org.evaluations()).map(({ status }) => status).sort()).toEqual(["error", "scored", "scored"]);
    });
  });

  test("a worker that starts while its database is away stays, and works once it is back", async () => {
    const org = await createTestOrg(web);
    await org.apply(GOVERNED);
    await org.send(runs(2, "v1"));
    const allowConnections = (allow) =>
      runSql(process.env.CRIVO_TEST_DATABASE_URL, `ALTER DATABASE ${database.name} ALLOW_CONNECTIONS ${allow}`);
    const services = openServices(settings, "worker");
    const warn = vi.spyOn(services.log, "warn");

    await allowConnections(false);
    const starting = startWorker(services);
    try {
      const failure = redisUrl ? /could not be queued again/ : /could not be opened/;
      await eventually(() => expect(warn).toHaveBeenCalledWith(expect.anything(), expect.stringMatching(failure)));
    } finally {
      await allowConnections(true);
    }
    const worker = await starting;
    onTestFinished(() => worker.stop().then(services.close));

    await requestSweep({ ...org.admin, queue: web.queue }, {});
    await eventually(async () => expect(await org.evaluations({ status: "scored" })).toHaveLength(2));
    await eventually(async () => expect(await worker.takesJobs()).toBe(true));
  });

  // A test organization keeps its jobs in a list, so to BullMQ they are all lost.
  test("sweeps, judgments and policies whose jobs were lost are taken up when a worker starts", async () => {
    const orgs = [await createTestOrg(web), await createTestOrg(web), await createTestOrg(web)];
    const [unswept, unjudged, unenforced] = orgs;
    for (const org of orgs) {
      await org.apply({ evaluators: [evaluator()] });
      await org.work();
      await org.send(runs(2, "v1", "score:1"));
    }
    await requestSweep(unswept.admin, {});
    await runSweep(unjudged.services, (await requestSweep(unjudged.admin, {})).id);
    await unenforced.sweep();
    await unenforced.apply({ policies: [policy()] });

    await runWorker();
    await eventually(async () => {
      expect(await unswept.evaluations({ status: "scored" })).toHaveLength(2);
      expect(await unjudged.evaluations({ status: "scored" })).toHaveLength(2);
      expect(await unenforced.evaluations({ action: "block" })).toHaveLength(2);
    });
  });
});
