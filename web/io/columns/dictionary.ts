import { cellText } from "../text/cell-cursor.js";

export function doubled(array: Uint32Array): Uint32Array {
  const longer = new Uint32Array(array.length * 2);
  longer.set(array);
  return longer;
}

/** A column's distinct cells, held as places in the file so that none needs to become a string. */
export class Dictionary {
  size = 0;
  readonly #bytes: Uint8Array;
  /** Four numbers an entry: start, end, hash and how many rows hold it. */
  #entries: Uint32Array = new Uint32Array(16);
  /** Open addressing; each slot holds an entry's index plus one. */
  #slots: Int32Array = new Int32Array(16);

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  /** Counts one more row with this content, and returns the content's index. */
  add(start: number, end: number): number {
    const bytes = this.#bytes;
    const entries = this.#entries;
    let hash = 0x811c9dc5;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at]!, 0x01000193);
    hash = (hash ^ (hash >>> 15)) & 0x3fffffff;

    const mask = this.#slots.length - 1;
    let slot = hash & mask;
    for (; this.#slots[slot] !== 0; slot = (slot + 1) & mask) {
      const index = this.#slots[slot]! - 1;
      let other = entries[4 * index]!;
      if (entries[4 * index + 2] !== hash || entries[4 * index + 1]! - other !== end - start) {
        continue;
      }
      let at = start;
      while (at < end && bytes[at] === bytes[other++]) at++;
      if (at < end) continue;
      entries[4 * index + 3]!++;
      return index;
    }
    return this.#insert(slot, start, end, hash);
  }

  text(index: number): string {
    return cellText(this.#bytes, this.#entries[4 * index]!, this.#entries[4 * index + 1]!).trim();
  }

  /** All of the texts in order, or `most` of them, spread evenly. */
  sample(most: number = this.size): string[] {
    const length = Math.min(most, this.size);
    return Array.from({ length }, (_, i): string =>
      this.text(Math.floor((i * this.size) / length)),
    );
  }

  span(index: number): [start: number, end: number] {
    return [this.#entries[4 * index]!, this.#entries[4 * index + 1]!];
  }

  count(index: number): number {
    return this.#entries[4 * index + 3]!;
  }

  #insert(slot: number, start: number, end: number, hash: number): number {
    const index = this.size++;
    if (4 * index === this.#entries.length) this.#entries = doubled(this.#entries);
    this.#entries[4 * index] = start;
    this.#entries[4 * index + 1] = end;
    this.#entries[4 * index + 2] = hash;
    this.#entries[4 * index + 3] = 1;
    this.#slots[slot] = this.size;
    if (2 * this.size > this.#slots.length) this.#grow();
    return index;
  }

  #grow(): void {
    const slots = new Int32Array(2 * this.#slots.length);
    const mask = slots.length - 1;
    for (let index = 0; index < this.size; index++) {
      let slot = this.#entries[4 * index + 2]! & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = index + 1;
    }
    this.#slots = slots;
  }
}
