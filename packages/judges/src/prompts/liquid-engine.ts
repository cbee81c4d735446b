import { exactToNumber, toText } from "@crivo/core/values/json";
import { defaultOperators, type FilterImplOptions, filters, Liquid, toValue } from "liquidjs";

// What is left out reads files, prints past the fence, runs a string as an expression, or depends on time or chance.
const TAGS = ["assign", "break", "capture", "case", "comment", "continue", "for", "if", "raw", "unless", "#"];
const LIST_FILTERS = "compact concat find first json last map reject reverse size slice sort sum uniq where".split(" ");
const TEXT_FILTERS = "append downcase prepend remove replace split strip truncate truncatewords upcase".split(" ");
const NUMBER_FILTERS = "divided_by minus plus round times".split(" ");

type FilterHandler = Extract<FilterImplOptions, (...args: never[]) => unknown>;

/** Liquid would make "[object Object]" of an object. */
const objectToText = (value: unknown): unknown => (typeof value === "object" && value ? toText(value) : value);

function adaptFilter(name: string, adapt: (value: unknown) => unknown): FilterHandler {
  const filter = filters[name] as FilterImplOptions;
  const handler = typeof filter === "function" ? filter : filter.handler;
  return function (value: unknown, ...args: unknown[]): unknown {
    return handler.call(this, adapt(value), ...args.map(adapt));
  };
}

function createEngine(): Liquid {
  const operators = Object.entries(defaultOperators).map(([name, operator]) => [
    name,
    (...operands: unknown[]) => Reflect.apply(operator, undefined, operands.map(exactToNumber)),
  ]);
  const engine = new Liquid({
    templates: {},
    ownPropertyOnly: true,
    strictFilters: true,
    strictVariables: true,
    lenientIf: true,
    operators: Object.fromEntries(operators),
    renderLimit: 5000,
    memoryLimit: 100_000_000,
  });

  for (const name of Object.keys(engine.tags)) if (!TAGS.includes(name)) delete engine.tags[name];
  for (const name of Object.keys(engine.filters)) if (!LIST_FILTERS.includes(name)) engine.unregisterFilter(name);
  for (const name of TEXT_FILTERS) engine.registerFilter(name, adaptFilter(name, objectToText));
  for (const name of NUMBER_FILTERS) engine.registerFilter(name, adaptFilter(name, exactToNumber));
  engine.registerFilter(
    "join",
    adaptFilter("join", (value) => (Array.isArray(value) ? value.map(objectToText) : objectToText(value))),
  );
  // Liquid's own also replaces false, "" and [], which would show "made no calls" as "not recorded".
  engine.registerFilter("default", (value: unknown, fallback: unknown) => toValue(value) ?? fallback);
  return engine;
}

export const engine = createEngine();
