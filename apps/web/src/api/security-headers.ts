type HeaderSet = Record<string, string>;

/** For pages and the API alike. */
export function securityHeaders(publicUrl: string): HeaderSet {
  return {
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
    // The addresses of invitations and recovery links hold their tokens.
    "referrer-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    ...(/^https:/i.test(publicUrl) && { "strict-transport-security": "max-age=31536000" }),
  };
}

export const API_HEADERS: HeaderSet = {
  "cache-control": "no-store",
  "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
};

/** Only scripts with this answer's nonce run, and those that they load. Menus, dialogs and charts set styles inline. */
export function pagePolicy(nonce: string): string {
  return [
    "default-src 'self'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}
