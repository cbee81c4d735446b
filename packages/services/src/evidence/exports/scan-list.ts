import { z } from "zod";
import type { Context } from "#platform/use-cases/context";
import { MAX_PAGE_SIZE } from "#platform/use-cases/page";
import type { AnyUseCase } from "#platform/use-cases/use-case";

/** All the rows of a list under one filter and order. */
export type Scan = {
  total: number;
  /** It may be called more than once. */
  batches(): AsyncIterable<object[]>;
  /** The keys that occur in each map, such as `scores`, where they can be found without reading every row. */
  findKeys?(): Promise<Map<string, string[]>>;
};

/** The schema of a list's rows; undefined if the use case is not a paged list. */
export function rowSchemaOf({ input, output }: AnyUseCase): z.ZodType | undefined {
  const data: unknown = output instanceof z.ZodObject && "page" in input.shape && output.shape.data;
  return data instanceof z.ZodArray ? (data.element as z.ZodType) : undefined;
}

type Answer = { data: object[]; total: number; next_cursor?: string | null };

/** Works for any list. It follows `next_cursor` and turns `count` off where the list has them, and is then linear. */
export async function scanPages(ctx: Context, list: AnyUseCase, filters: object): Promise<Scan> {
  const read = async (place: object, count: boolean): Promise<Answer> => {
    const counting = "count" in list.input.shape && { count };
    return (await list(ctx, { ...filters, ...place, ...counting, page_size: MAX_PAGE_SIZE })) as Answer;
  };
  const first = await read({}, true);
  return {
    total: first.total,
    async *batches() {
      let answer = first;
      for (let page = 2; ; page++) {
        yield answer.data;
        if (answer.data.length < MAX_PAGE_SIZE || (page - 1) * MAX_PAGE_SIZE >= first.total) return;
        answer = await read(answer.next_cursor ? { cursor: answer.next_cursor } : { page }, false);
      }
    },
  };
}
