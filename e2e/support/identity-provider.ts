import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

/**
 * A real OpenID Connect provider on loopback, which demands PKCE. Whoever types NAME on its page is NAME@example.com,
 * verified unless the name is "unverified". It answers once `admit` has told it where its client is.
 */
export async function startIdentityProvider() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const client = { client_id: "crivo", client_secret: randomUUID() };

  function admit(crivoUrl: string) {
    const provider = new Provider(issuer, {
      clients: [{ ...client, redirect_uris: [`${crivoUrl}/sign-in/sso`] }],
      jwks: { keys: [generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" })] },
      cookies: { keys: [randomUUID()] },
      pkce: { required: () => true },
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
      claims: { email: ["email", "email_verified"], profile: ["name"] },
      // Its own pages load a font from the internet.
      features: { devInteractions: { enabled: false } },
      findAccount: (_, sub) => ({
        accountId: sub,
        claims: () => ({ sub, name: `Test ${sub}`, email: `${sub}@example.com`, email_verified: sub !== "unverified" }),
      }),
    });
    const serve = provider.callback();
    server.on("request", async (request, response) => {
      if (!request.url.startsWith("/interaction/")) return serve(request, response);
      if (request.method === "GET") {
        response.setHeader("content-type", "text/html");
        return response.end('<form method="post"><label>Login <input name="login"></label></form>');
      }
      const accountId = new URLSearchParams(await text(request)).get("login");
      const grant = new provider.Grant({ accountId, clientId: client.client_id });
      grant.addOIDCScope("openid email profile");
      await provider.interactionFinished(request, response, {
        login: { accountId },
        consent: { grantId: await grant.save() },
      });
    });
  }

  return {
    admit,
    env: {
      CRIVO_OIDC_ISSUER: issuer,
      CRIVO_OIDC_CLIENT_ID: client.client_id,
      CRIVO_OIDC_CLIENT_SECRET: client.client_secret,
      CRIVO_OIDC_NAME: "Test provider",
    },
    stop() {
      server.close().closeAllConnections();
    },
  };
}
