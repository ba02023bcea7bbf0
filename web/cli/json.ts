// Output is made in pieces: that of millions of rows is longer than a string can be.
type Numbers = Int32Array | Float64Array | Uint8Array;

const pieceLength = 1 << 16;

export function* piecesOf(numbers: Numbers): Generator<Numbers> {
  for (let start = 0; start < numbers.length; start += pieceLength) {
    yield numbers.subarray(start, start + pieceLength);
  }
}

/** As `JSON.stringify`, with typed arrays as plain ones. */
export function* jsonPieces(value: unknown): Generator<string> {
  let separator = "";
  if (ArrayBuffer.isView(value)) {
    yield "[";
    for (const piece of piecesOf(value as Numbers)) {
      yield separator + JSON.stringify(Array.from(piece)).slice(1, -1);
      separator = ",";
    }
    yield "]";
  } else if (typeof value === "object" && value !== null && !Array.isArray(value)) {
    yield "{";
    for (const [key, part] of Object.entries(value)) {
      if (part === undefined) continue;
      yield `${separator}${JSON.stringify(key)}:`;
      yield* jsonPieces(part);
      separator = ",";
    }
    yield "}";
  } else {
    yield JSON.stringify(value);
  }
}
