import { sliceParts } from "../values/strings.ts";
import type { Part } from "../values/value.ts";

/** Cuts a string into consecutive stretches in one pass, however many parts and stretches there are. */
export class PartReader {
  readonly #parts: readonly Part[];
  #index = 0;
  /** Where the part at `#index` starts, and how far the string has been read. */
  #partStart = 0;
  #offset = 0;

  constructor(parts: readonly Part[]) {
    this.#parts = parts;
  }

  /** What lies between the end of the last stretch and `end`. */
  readTo(end = Infinity): Part[] {
    const stretch: Part[] = [];
    for (let part = this.#parts[this.#index]; part; part = this.#parts[++this.#index]) {
      const partEnd = this.#partStart + ("hole" in part ? 1 : part.text.length);
      const isWhole = this.#offset <= this.#partStart && this.#partStart < partEnd && partEnd <= end;
      if (isWhole) stretch.push(part);
      else stretch.push(...sliceParts([part], this.#offset - this.#partStart, end - this.#partStart));
      if (partEnd > end) break;
      this.#partStart = partEnd;
    }
    this.#offset = end;
    return stretch;
  }
}
