// The types of lzma1, as "#lzma". Its own are its sources, which our stricter settings refuse.
export function compress(data: Uint8Array, level: number): Uint8Array<ArrayBuffer>;
export function decompress(data: Uint8Array): Uint8Array<ArrayBuffer>;
