import type { Verdict } from "@crivo/core/gate/answer";
import type { Style } from "./print.ts";

export const VERDICT_COLOURS: Record<Verdict, Style> = {
  pass: "green",
  inconclusive: "yellow",
  fail: "red",
  error: "red",
};
