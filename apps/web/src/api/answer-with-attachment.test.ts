import { fileOf, picture } from "@crivo/core/testing/pictures";
import { createApiKey } from "@crivo/services/governance/access/api-keys";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { expect, test } from "vitest";
import { createApi } from "./create-api.ts";

const { newOrg } = await useTestInstall();

test("a plain image is shown, and whatever could run a script is a download, whatever it claims to be", async () => {
  const org = await newOrg();
  const page = (tag, type) => fileOf(Buffer.from(`<${tag}><script>document.title = "ran"</script></${tag}>`), type);
  const files = [picture(), page("svg", "image/svg+xml"), page("html", "text/html"), page("body", "image/png")];
  await org.send([{ id: "a/b", agent: "support", artifacts: files.map(({ url }) => url) }]);
  const headers = { authorization: `Bearer ${(await createApiKey(org.admin, { name: "a", scopes: ["read"] })).key}` };
  const api = createApi(() => org.services);

  for (const [index, { digest, content }] of files.entries()) {
    const answer = await api.request(`/api/v1/executions/a%2Fb/attachments/${digest}`, { headers });
    expect(Buffer.from(await answer.arrayBuffer())).toEqual(content);
    expect(Object.fromEntries(answer.headers)).toMatchObject({
      "content-type": index === 0 ? "image/png" : "application/octet-stream",
      "content-disposition": expect.stringMatching(index === 0 ? /^inline; .*\.png"$/ : /^attachment; /),
      "content-security-policy": "default-src 'none'; frame-ancestors 'none'; sandbox",
      "x-content-type-options": "nosniff",
      "cache-control": "no-store",
    });
  }
});
