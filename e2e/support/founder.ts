import { makeAccount } from "./accounts.ts";
import { type Crivo, callApi } from "./start-crivo.ts";

/** Only a signed-in person can create an organization. This makes one, and gives the function with which they do it. */
export async function signInFounder({ url, api }: Crivo): Promise<() => Promise<Crivo>> {
  const { email, name, password } = { ...makeAccount("admin"), name: "Test founder" };
  const { token } = await api("POST", "invitations", { email, role: "admin" });
  const joined = await fetch(`${url}/api/v1/auth/join`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ token, name, password }),
  });
  const cookies = joined.headers.getSetCookie().map((cookie) => cookie.split(";")[0]);
  const asFounder = callApi(url, { cookie: cookies.join("; "), origin: url });

  return async () => {
    const { id } = await asFounder("POST", "organizations", { name: "Default" });
    await asFounder("POST", "auth/switch", { organization_id: id });
    const { key } = await asFounder("POST", "api-keys", { name: "tests", scopes: ["admin"] });
    return { url, apiKey: key, api: callApi(url, { authorization: `Bearer ${key}` }) };
  };
}
