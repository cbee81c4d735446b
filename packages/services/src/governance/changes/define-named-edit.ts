import { applyResultSchema } from "@crivo/core/governance/governance-file";
import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase, type UseCase } from "#platform/use-cases/use-case";
import { type Edit, editGovernance } from "./edit-governance.ts";

const input = z.strictObject({ name: nameSchema });

/** A use case that makes one change to one named part of the configuration. */
export function defineNamedEdit<const A extends "configure" | "providers:manage">(
  summary: string,
  permission: A,
  change: (edit: Edit, name: string) => Promise<void>,
): UseCase<A, typeof input, typeof applyResultSchema> {
  return defineUseCase({
    summary,
    permission,
    input,
    output: applyResultSchema,
    run: (ctx, { name }) => editGovernance(ctx as Context, (edit) => change(edit, name)),
  });
}
