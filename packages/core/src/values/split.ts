import { z } from "zod";

export const SPLITS = ["dev", "holdout", "regression", "challenge"] as const;
export type Split = (typeof SPLITS)[number];
export const splitSchema = z.string().trim().toLowerCase().pipe(z.enum(SPLITS));
