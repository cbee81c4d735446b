import type { Permission } from "@crivo/core/access/permissions";
import { checkAgainst } from "@crivo/core/values/issues";
import type { z } from "zod";
import { onBehalfOf } from "#platform/database/share-connections";
import { invalidFields } from "#platform/errors";
import { authorize } from "./actor.ts";
import type { Context, Services } from "./context.ts";

/** `public` needs no credentials; `authenticated` takes any. */
export type Access = Permission | "public" | "authenticated";

type ContextFor<A extends Access> = A extends "public" ? Services : Context;

type Description<A extends Access, Input extends z.ZodObject, Output extends z.ZodType> = {
  summary: string;
  permission: A;
  input: Input;
  output: Output;
};

export type UseCase<A extends Access, Input extends z.ZodObject, Output extends z.ZodType> = Description<
  A,
  Input,
  Output
> &
  ((ctx: ContextFor<A>, raw: unknown) => Promise<z.output<Output>>);

export type AnyUseCase = Description<Access, z.ZodObject, z.ZodType> &
  ((ctx: Context, raw: unknown) => Promise<unknown>);

/**
 * A use case states its permission and its schemas once. Calling it checks the permission and parses the input,
 * and the API's routes and OpenAPI document are made from the same description.
 */
export function defineUseCase<const A extends Access, Input extends z.ZodObject, Output extends z.ZodType>({
  run,
  ...description
}: Description<A, Input, Output> & {
  run(ctx: ContextFor<A>, input: z.output<Input>): Promise<z.output<Output>>;
}): UseCase<A, Input, Output> {
  const call = async (ctx: ContextFor<A>, raw: unknown): Promise<z.output<Output>> => {
    const permission: Access = description.permission;
    if (permission !== "public" && permission !== "authenticated") authorize((ctx as Context).actor, permission);
    const input = checkAgainst(description.input, raw);
    if (!input.ok) throw invalidFields(input.issues);
    return onBehalfOf("orgId" in ctx ? ctx.orgId : null, () => run(ctx, input.value));
  };
  return Object.assign(call, description);
}
