import type { Database, Transaction } from "#platform/database/connect";

type Work = (tx: Transaction) => Promise<unknown>;
type Model = Record<string, (input: unknown) => Promise<unknown>>;

/** The same database, on which `last` ends every transaction. A model's write outside one gets its own. */
export function beforeCommit(db: Database, last: Work): Database {
  const transact = (work: Work, options?: { timeout?: number }): Promise<unknown> =>
    db.$transaction(async (tx) => {
      const result = await work(tx);
      await last(tx);
      return result;
    }, options);

  return new Proxy(db, {
    get(_, name) {
      if (name === "$transaction") return transact;
      const member = Reflect.get(db, name);
      if (!member?.createMany) return member;
      return new Proxy(member as Model, {
        get: (model, method: string) =>
          /^(?:create|update|upsert|delete)/.test(method)
            ? (input: unknown) => transact((tx) => Reflect.get(tx, name)[method](input))
            : model[method],
      });
    },
  });
}
