import type { Services } from "@crivo/services/context";

/** Browsers share cookies across ports, so two installs on one host, such as the demo and the real one, need two names. */
export function sessionCookieName({ publicUrl }: Services): string {
  const { port } = new URL(publicUrl);
  return port ? `crivo_session_${port}` : "crivo_session";
}

export function sessionCookieOptions({ publicUrl }: Services): {
  path: string;
  httpOnly: true;
  sameSite: "Lax";
  secure: boolean;
} {
  return { path: "/", httpOnly: true, sameSite: "Lax", secure: publicUrl.startsWith("https:") };
}
