/** An analysis is beyond one of the limits on a whole run. The message completes "The review could not finish because ...". */
export class Unfinished extends Error {
  readonly limit: "time" | "memory" | "size";

  constructor(limit: Unfinished["limit"], message: string) {
    super(message);
    this.limit = limit;
  }
}
