import {
  type CompiledQuery,
  type DatabaseConnection,
  DummyDriver,
  expressionBuilder,
  Kysely,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type QueryResult,
  type SelectQueryBuilder,
  sql,
} from "kysely";
import type { DB } from "#generated/tables/types";
import type { Transaction } from "./connect.ts";

export type Tables = DB;

// Checked expressions outside a query, on the alias that each table has in every statement.
export const onExecutions = expressionBuilder<Tables & { x: Tables["executions"] }, "x">();
export const onEvaluations = expressionBuilder<Tables & { e: Tables["evaluations"] }, "e">();
export const onLabels = expressionBuilder<Tables & { l: Tables["labels"] }, "l">();

export const COUNT = sql<number>`count(*)::int`.as("count");

/** Runs statements in Prisma's transaction, which Prisma begins and ends. */
class PrismaDriver extends DummyDriver implements DatabaseConnection {
  readonly #db: Transaction;

  constructor(db: Transaction) {
    super();
    this.#db = db;
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    return this;
  }

  async executeQuery<Row>({ sql, parameters, query }: CompiledQuery): Promise<QueryResult<Row>> {
    const givesRows =
      query.kind === "RawNode" || query.kind === "SelectQueryNode" || ("returning" in query && query.returning);
    if (givesRows) return { rows: await this.#db.$queryRawUnsafe<Row[]>(sql, ...parameters) };
    return { rows: [], numAffectedRows: BigInt(await this.#db.$executeRawUnsafe(sql, ...parameters)) };
  }

  streamQuery(): never {
    throw new Error("Prisma gives no stream of rows");
  }
}

/** The typed query builder, on this database or transaction. */
export function kysely(db: Transaction): Kysely<Tables> {
  return new Kysely({
    dialect: {
      createAdapter: () => new PostgresAdapter(),
      createDriver: () => new PrismaDriver(db),
      createIntrospector: (builder) => new PostgresIntrospector(builder),
      createQueryCompiler: () => new PostgresQueryCompiler(),
    },
  });
}

/** How many rows a query without groups or a limit gives. */
export async function countOf<From, Alias extends keyof From, Row>(
  query: SelectQueryBuilder<From, Alias, Row>,
): Promise<number> {
  const counting = query.clearSelect().clearOrderBy().select(COUNT).$castTo<{ count: number }>();
  return (await counting.executeTakeFirstOrThrow()).count;
}
