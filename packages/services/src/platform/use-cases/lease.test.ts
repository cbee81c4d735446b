import { once } from "node:events";
import { expect, test } from "vitest";
import { useTestInstall } from "#testing/test-install";
import { withLease } from "./lease.ts";

const { services } = await useTestInstall();
const hold = (work) => withLease(services, "work", new AbortController().signal, work);

test("one holds a lease at a time, and work that fails gives it up", async () => {
  const failing = hold(async () => {
    expect(await hold(async () => "second")).toBeUndefined();
    throw new Error("the work failed");
  });
  await expect(failing).rejects.toThrow("the work failed");
  expect(await hold(async () => "next")).toBe("next");
});

test("work whose lease was taken over is told to stop, and leaves the new holder's lease alone", async () => {
  const holder = crypto.randomUUID();
  await hold(async (stop) => {
    await services.db.lease.updateMany({ data: { holder } });
    await once(stop, "abort");
  });
  expect(await services.db.lease.findMany()).toMatchObject([{ name: "work", holder }]);
});
