import { type NextRequest, NextResponse } from "next/server";
import { pagePolicy, securityHeaders } from "./api/security-headers.ts";

/** Pages only. Next.js buffers the body of a request that passes through here, and cuts it at 10 MB. */
export const config = { matcher: "/((?!api/|v1/|_next/static/).*)" };

export function proxy(request: NextRequest): NextResponse {
  const policy = pagePolicy(btoa(crypto.randomUUID()));
  // Next.js reads the nonce from the request, and puts it on its scripts.
  const headers = new Headers(request.headers);
  headers.set("content-security-policy", policy);
  return NextResponse.next({
    request: { headers },
    headers: { ...securityHeaders(process.env.CRIVO_PUBLIC_URL ?? ""), "content-security-policy": policy },
  });
}
