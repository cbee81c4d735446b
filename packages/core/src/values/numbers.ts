import { Decimal } from "decimal.js";
import { z } from "zod";
import { exactToDigits, exactToNumber } from "./json.ts";
import { hint } from "./word-issue.ts";

export { formatChance, formatShare } from "../wording/english.ts";

/** Any JSON number, to a double's precision. */
export const numberSchema = z.preprocess(exactToNumber, z.number());

const MONEY_HINT = hint("issue.money");

/** US dollars: a string or a number on the way in, a plain decimal string from then on. */
export const moneySchema = z.preprocess(
  exactToDigits,
  z
    .union([z.string(), z.number()], MONEY_HINT)
    .refine(
      (value) => /^(\d{1,40}(\.\d{0,40})?|\.\d{1,40})(e[+-]?\d{1,2})?$/i.test(`${value}`) && +value < 1e12,
      MONEY_HINT,
    )
    .transform((value) => new Decimal(value).toFixed()),
);

const SHARE_HINT = hint("issue.share");

/** A share written as `0.05` or `5%`, read as a fraction. */
export const shareSchema = z.preprocess(
  exactToNumber,
  z
    .union([z.number(), z.string().regex(/^\d+(\.\d+)? ?%$/, SHARE_HINT)], SHARE_HINT)
    .transform((value) =>
      typeof value === "number" ? value : new Decimal(Number.parseFloat(value)).div(100).toNumber(),
    )
    .refine((share) => share >= 0 && share <= 1, SHARE_HINT),
);
