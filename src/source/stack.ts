/** Where an error arose, for a log. Its message and its fields are left out, since they may quote a file. */
export function stackOf(error: unknown): string {
  if (!(error instanceof Error)) return typeof error;
  const frames = (error.stack ?? "").replace(error.message, "").match(/^ {4}at .*/gm) ?? [];
  return [error.name, ...frames].join("\n");
}
