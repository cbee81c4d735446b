import { nameSchema } from "@crivo/core/values/text";
import { type Phrase, phrase, verbatim, word } from "@crivo/core/wording/phrase";
import * as oidc from "openid-client";
import { serviceError } from "#platform/errors";
import { limitAnswer } from "#platform/outbound/limit-answer";
import type { Services } from "#platform/use-cases/context";
import type { SsoSettings } from "#platform/use-cases/sso-settings";
import { emailSchema } from "./sessions.ts";

const TIMEOUT_SECONDS = 10;
/** Anyone can make Crivo ask, and a real answer has a few kilobytes. */
const MAX_ANSWER_MIB = 1;

/** What ties the provider's answer to the request that asked for it. */
export type Challenge = { state: string; nonce: string; verifier: string };

/** `verifiedEmail` is null unless the provider vouches for the address. */
export type ProvenIdentity = { issuer: string; subject: string; verifiedEmail: string | null; name: string | null };

const redirectUri = ({ publicUrl }: Services): string => `${publicUrl}/sign-in/sso`;

export function requestIdentity(services: Services): Promise<{ url: string; challenge: Challenge }> {
  return withProvider(services, async (client) => {
    const challenge = { state: oidc.randomState(), nonce: oidc.randomNonce(), verifier: oidc.randomPKCECodeVerifier() };
    const url = oidc.buildAuthorizationUrl(client, {
      redirect_uri: redirectUri(services),
      scope: "openid email profile",
      state: challenge.state,
      nonce: challenge.nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(challenge.verifier),
      code_challenge_method: "S256",
    });
    return { url: url.href, challenge };
  });
}

/** `query` is the one with which the provider sent the browser back. */
export function proveIdentity(services: Services, challenge: Challenge, query: string): Promise<ProvenIdentity> {
  return withProvider(services, async (client) => {
    const callback = new URL(redirectUri(services));
    callback.search = query;
    const tokens = await oidc.authorizationCodeGrant(client, callback, {
      expectedState: challenge.state,
      expectedNonce: challenge.nonce,
      pkceCodeVerifier: challenge.verifier,
    });
    const idToken = tokens.claims();
    if (!idToken) throw new Error("it sent no ID token");
    // In the code flow, a provider may keep the address out of the ID token.
    const profile =
      idToken.email_verified === undefined && client.serverMetadata().userinfo_endpoint
        ? await oidc.fetchUserInfo(client, tokens.access_token, idToken.sub)
        : idToken;
    // Amazon Cognito sends the flag as text.
    const isVerified = String(profile.email_verified) === "true";
    return {
      issuer: idToken.iss,
      subject: idToken.sub,
      verifiedEmail: (isVerified && emailSchema.safeParse(profile.email).data) || null,
      name: nameSchema.safeParse(profile.name).data ?? null,
    };
  });
}

async function withProvider<T>(services: Services, work: (client: oidc.Configuration) => Promise<T>): Promise<T> {
  const { sso, log } = services;
  if (!sso) throw serviceError("sso_not_set_up");
  try {
    return await work(await discover(services, sso));
  } catch (error) {
    const cause = describeFailure(error);
    // Not the error itself, which can carry the provider's tokens.
    log.warn({ cause: word(cause) }, "single sign-on failed");
    throw serviceError("sso_failed", { name: sso.name, cause });
  }
}

function discover({ fetch }: Services, { issuer, clientId, clientSecret }: SsoSettings): Promise<oidc.Configuration> {
  const authenticate: oidc.ClientAuth = (server, ...request) => {
    // Where both are taken, the body is safer: providers disagree on how a secret is escaped in the header.
    const inBody = server.token_endpoint_auth_methods_supported?.includes("client_secret_post");
    const withSecret = inBody ? oidc.ClientSecretPost : oidc.ClientSecretBasic;
    (clientSecret ? withSecret(clientSecret) : oidc.None())(server, ...request);
  };
  return oidc.discovery(issuer, clientId, undefined, authenticate, {
    [oidc.customFetch]: async (url, options) => limitAnswer(await fetch(url, options as RequestInit), MAX_ANSWER_MIB),
    timeout: TIMEOUT_SECONDS,
    execute: [oidc.enableNonRepudiationChecks, ...(issuer.protocol === "http:" ? [oidc.allowInsecureRequests] : [])],
  });
}

function describeFailure(error: unknown): Phrase {
  if (error instanceof oidc.AuthorizationResponseError || error instanceof oidc.ResponseBodyError) {
    return phrase("sso.answered", { error: error.error, description: error.error_description ?? null });
  }
  if (!(error instanceof Error)) return verbatim(String(error));
  return verbatim(error.cause instanceof Error ? `${error.message} (${error.cause.message})` : error.message);
}
