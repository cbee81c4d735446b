import { isExactNumber, toText } from "@crivo/core/values/json";
import {
  Context,
  Filter,
  LiquidError,
  Output,
  ParseError,
  type Template,
  Tokenizer,
  TypeGuards,
  toValue,
  toValueSync,
} from "liquidjs";
import { remember } from "../remember.ts";
import { engine } from "./liquid-engine.ts";

/** Text that a `{{ }}` printed, kept apart from the author's own words until it is fenced. */
export class Quotation {
  readonly variable: string;
  readonly text: string;

  constructor(variable: string, text: string) {
    this.variable = variable;
    this.text = text;
  }

  /** For `{% capture %}`, whose result is fenced as a whole when it is printed. */
  toString(): string {
    return this.text;
  }
}

export type PromptPart = string | Quotation;

/** The words to print for a variable that is missing. */
export type StandIn = (variable: string) => string;

/** Liquid's strict mode lets null through. Here it is as missing as a field left out. */
class NullIsMissingContext extends Context {
  standIn: StandIn | undefined;

  override readProperty(...args: Parameters<Context["readProperty"]>): unknown {
    return super.readProperty(...args) ?? undefined;
  }

  /** `where` and its kin look into each item through this, and an item may lack the property. */
  override spawn(scope: object = {}): Context {
    return new Context(scope, this.opts, { sync: true, strictVariables: false }, this);
  }
}

const MISSING = "undefined variable: ";

export const parseTemplate = remember(500, (source: string): Template[] => {
  const templates = engine.parse(source);
  quoteOutputs(templates);
  return templates;
});

/** The top-level variables that a prompt reads, less those that it sets itself. Its syntax must be sound. */
export const listPromptVariables = remember(500, (prompt: string): string[] =>
  engine.globalVariablesSync(prompt, { partials: false }),
);

const QUOTE = new Tokenizer("| quote").readFilter() as Filter["token"];

/**
 * Ends each `{{ }}` with a filter of its own. Liquid's `outputEscape` is not told which variable it prints, and a filter
 * added to the source would be lost after a stray word, where Liquid stops reading, leaving the text unfenced.
 */
function quoteOutputs(templates: Template[]): void {
  for (const template of templates) {
    if (template.children) quoteOutputs(toValueSync(template.children(false, true)));
    if (!(template instanceof Output)) continue;
    const { postfix } = template.value.initial;
    const variable = postfix.map((token) => token.getText()).join(" ");
    const expression = template.token.content;
    // Liquid would print the first word's value and drop the rest.
    if (postfix.length > 1 && !postfix.some(TypeGuards.isOperatorToken)) {
      throw new ParseError(new Error(`expected one variable in {{ ${expression} }}`), template.token);
    }

    function quote(this: { context: Context }, printed: unknown): PromptPart {
      const value = toValue(printed);
      if (value === undefined || value === null) {
        const { standIn } = this.context as NullIsMissingContext;
        if (standIn) return standIn(variable);
        throw new Error(MISSING + expression);
      }
      const text = toText(value);
      this.context.memoryLimit.use(text.length);
      const canHoldWords = typeof value === "string" || (typeof value === "object" && !isExactNumber(value));
      return canHoldWords ? new Quotation(variable, text) : text;
    }
    template.value.filters.push(new Filter(QUOTE, quote, engine));
  }
}

export function fillTemplate(source: string, variables: object, standIn?: StandIn): PromptPart[] {
  const parts: PromptPart[] = [];
  const options = { sync: true, strictVariables: !standIn };
  const context = new NullIsMissingContext(variables, engine.options, options, { liquid: engine });
  context.standIn = standIn;
  const emitter = {
    buffer: "",
    write(part: PromptPart): void {
      if (typeof part === "string") context.memoryLimit.use(part.length + 1);
      parts.push(part);
    },
  };
  toValueSync(engine.renderer.renderTemplates(parseTemplate(source), context, emitter));
  return parts;
}

export type TemplateIssue = { message: string; missingVariable: string | undefined };

export function explainTemplateError(error: unknown): TemplateIssue {
  const cause = (error instanceof Error ? error.message : String(error)).replace(/, line:\d+, col:\d+$/, "");
  const line = LiquidError.is(error) ? `line ${error.token.getPosition()[0]}: ` : "";
  return {
    message: line + cause,
    missingVariable: cause.startsWith(MISSING) ? cause.slice(MISSING.length) : undefined,
  };
}
