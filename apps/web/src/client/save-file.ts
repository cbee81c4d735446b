/** Has the browser stream an address to disk. Without a `name`, the answer names the file. */
export function saveFrom(href: string, name = ""): void {
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/** Hands text that is already in the browser to the user as a download. */
export function saveFile(name: string, text: string, type: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  saveFrom(href, name);
  URL.revokeObjectURL(href);
}
