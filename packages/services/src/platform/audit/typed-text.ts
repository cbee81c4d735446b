import { digestOf } from "@crivo/core/values/digest";

/**
 * What a person types about an execution may quote it, and the chain can't be edited. So an entry holds only this
 * digest, and the text stays on the record that it explains, where an erasure reaches it.
 */
export function digestOfTyped(text: string | null | undefined): string | null {
  return text ? digestOf(text) : null;
}
