/** A cookie, so that the server sends the page in the right colours and nothing flashes. */
export const THEME_COOKIE = "crivo_theme";

const YEAR_SECONDS = 365 * 24 * 3600;

export function currentTheme(): string {
  return document.documentElement.dataset.theme ?? "system";
}

export function setTheme(theme: string): void {
  document.documentElement.dataset.theme = theme;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `${THEME_COOKIE}=${theme}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
}
