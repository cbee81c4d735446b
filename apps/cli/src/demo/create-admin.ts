import { randomBytes } from "node:crypto";
import { z } from "zod";
import { type Client, createClient, readReply } from "../client/client.ts";

/** The account that the visitor will use, with a client that is signed in to it. */
export async function createAdmin(
  url: string,
  client: Client,
  signal: AbortSignal,
): Promise<{ person: Client; email: string; password: string }> {
  const [email, password] = ["admin@example.com", randomBytes(10).toString("hex")];
  const { token } = await client.post("invitations", { email, role: "admin" }, z.object({ token: z.string() }));
  const account = { token, name: "Demo admin", password };
  const joined = await createClient(url, {}, signal).send("POST", "auth/join", account);
  readReply(joined, z.object({}));
  const cookies = [joined.headers["set-cookie"]].flat().map((cookie) => String(cookie).split(";")[0]);
  return { person: createClient(url, { cookie: cookies.join("; ") }, signal), email, password };
}
