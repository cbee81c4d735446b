import { hash } from "node:crypto";

const PSEUDONYM = /^masked-[\da-f]{32}$/;

/** Stands for a conversation's id, which may be a phone number or an address, and still tells conversations apart. */
export function pseudonymOf(conversationId: string): string {
  return PSEUDONYM.test(conversationId) ? conversationId : `masked-${hash("sha256", conversationId).slice(0, 32)}`;
}
