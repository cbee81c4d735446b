import { hash, randomBytes } from "node:crypto";

export function generateToken(): string {
  return randomBytes(32).toString("base64url");
}

/** Tokens are too long to guess, so a fast hash protects them as well as a slow one would. */
export function hashToken(token: string): string {
  return hash("sha256", token);
}
