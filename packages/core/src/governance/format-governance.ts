import { Document, isPair, Scalar, visit } from "yaml";

const HEADING = " Crivo's configuration. Provider keys are left out: a provider keeps its key while its URL stays.";

/** A governance file as YAML that `crivo apply` reads back as the same data. */
export function formatGovernance(file: object): string {
  const document = new Document(file, { aliasDuplicateObjects: false });
  document.commentBefore = HEADING;
  const providers = document.get("providers");
  visit(document, {
    Scalar(key, scalar, ancestors) {
      if (typeof scalar.value !== "string") return;
      const text = scalar.value;
      // Bare, the first is YAML's merge key. The others would be lost or trimmed in a block of text.
      if (text === "<<" || /^\s|[^\S \n]/.test(text)) scalar.type = Scalar.QUOTE_DOUBLE;
      // In a provider's settings, and only there, `${` starts a variable.
      if (key !== "key" && ancestors.some((node) => isPair(node) && node.value === providers)) {
        scalar.value = text.replaceAll("${", () => "$${");
      }
    },
  });
  return document.toString({ lineWidth: 0, blockQuote: "literal", doubleQuotedAsJSON: true });
}
