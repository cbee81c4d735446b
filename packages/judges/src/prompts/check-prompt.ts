import { explainTemplateError, parseTemplate } from "./template.ts";

/** The prompt's first syntax issue, with its line, or undefined if it has none. */
export function checkPrompt(prompt: string): string | undefined {
  try {
    parseTemplate(prompt);
    return undefined;
  } catch (error) {
    return explainTemplateError(error).message;
  }
}
