/** As `Promise.all`, but a failure is thrown only once the others have ended, so that nothing goes on writing after it. */
export async function sideBySide(lanes: Promise<void>[]): Promise<void> {
  await Promise.allSettled(lanes);
  await Promise.all(lanes);
}
