import { randomUUID } from "node:crypto";
import { expect, type Page } from "@playwright/test";
import type { Crivo } from "./start-crivo.ts";

export type Account = { name: string; email: string; password: string };
type Role = "viewer" | "reviewer" | "editor" | "admin";

export function makeAccount(role: Role): Account {
  return { name: `Test ${role}`, email: `${role}-${randomUUID().slice(0, 8)}@example.com`, password: randomUUID() };
}

/** The link with which this person joins. */
export async function invite(crivo: Crivo, email: string, role: Role): Promise<string> {
  const { token } = await crivo.api("POST", "invitations", { email, role });
  return `${crivo.url}/join/${token}`;
}

/** Makes a new member with this role, and leaves the page signed in as them. */
export async function signInAs(page: Page, crivo: Crivo, role: Role): Promise<Account> {
  const account = makeAccount(role);
  await page.goto(await invite(crivo, account.email, role));
  await page.getByLabel("Your name").fill(account.name);
  await page.getByLabel("Password").fill(account.password);
  await page.getByRole("button", { name: "Join" }).click();
  await expect(page.getByRole("navigation", { name: "Main" })).toBeVisible();
  return account;
}
