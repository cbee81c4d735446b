import { countOf, formatShare, type Words } from "./english.ts";

type Slot<Name extends string, Value> = (params: Record<Name, Value>) => string;
type Needs<Slots> = Slots extends readonly [infer First, ...infer Rest]
  ? (First extends (params: infer P) => string ? P : Record<First & string, string>) & Needs<Rest>
  : unknown;

/** An entry whose parameters follow from its slots. A slot is the name of a text, or any function of parameters. */
export function t<const Slots extends readonly (string | ((params: never) => string))[]>(
  parts: TemplateStringsArray,
  ...slots: Slots
): (params: Needs<Slots>) => string {
  return (params) => {
    const values = slots.map((slot) => (typeof slot === "string" ? (params as never)[slot] : slot(params as never)));
    return String.raw({ raw: parts }, ...values);
  };
}

function slot<Name extends string, Value>(name: Name, format: (value: Value) => string): Slot<Name, Value> {
  return (params) => format(params[name]);
}

export const words = <N extends string>(name: N): Slot<N, Words> => slot(name, String);
export const number = <N extends string>(name: N): Slot<N, number> => slot(name, String);
export const share = <N extends string>(name: N): Slot<N, number> => slot(name, formatShare);
export const list = <N extends string>(name: N, separator: string = ", "): Slot<N, readonly string[]> =>
  slot(name, (items) => items.join(separator));
export const count = <N extends string>(name: N, singular: string, plural?: string): Slot<N, number> =>
  slot(name, (value) => countOf(value, singular, plural));
export const when = <N extends string>(name: N, yes: string, no: string = ""): Slot<N, boolean> =>
  slot(name, (isSo) => (isSo ? yes : no));
export const oneOf = <N extends string, Code extends string>(name: N, texts: Record<Code, string>): Slot<N, Code> =>
  slot(name, (code) => texts[code]);
