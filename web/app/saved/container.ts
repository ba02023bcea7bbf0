// The bytes of a saved analysis:
//
//   Coppice analysis 1\n                      as plain text, so that any version can be told
//   gzip(length\n  JSON  data  second file)   whose checksum shows damage
//
// The JSON is the record, with each file's size in place of the file.
import { limits } from "../../model/limits.js";
import { type AnalysisRecord, checkVersion, damaged } from "./analysis-file.js";

const heading = /^Coppice analysis (\d+)\n/;
/** The browser packs each piece on the main thread, so pieces are kept short. */
const pieceBytes = 1 << 17;
/** Two tables and the JSON. */
const mostBytes: number = 2.5 * limits.bytes;

function piecesOf(blob: Blob): ReadableStream<BufferSource> {
  let at = 0;
  return new ReadableStream({
    async pull(controller): Promise<void> {
      if (at >= blob.size) return controller.close();
      const piece = blob.slice(at, at + pieceBytes);
      at += pieceBytes;
      controller.enqueue(new Uint8Array(await piece.arrayBuffer()));
    },
  });
}

function gathered(blob: Blob, through: CompressionStream | DecompressionStream): Promise<Blob> {
  let bytes = 0;
  const capped = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, controller): void {
      bytes += piece.length;
      if (bytes > mostBytes) throw damaged();
      controller.enqueue(piece);
    },
  });
  return new Response(piecesOf(blob).pipeThrough(through).pipeThrough(capped)).blob();
}

export async function pack(record: AnalysisRecord): Promise<Blob> {
  const { data, join } = record;
  const json = new Blob([
    JSON.stringify({ ...record, data: data.size, join: join && { ...join, data: join.data.size } }),
  ]);
  const body = new Blob([`${json.size}\n`, json, data, join?.data ?? ""]);
  const packed = await gathered(body, new CompressionStream("gzip"));
  return new Blob([`Coppice analysis ${record.version}\n`, packed]);
}

/** The record within `file`, unchecked; undefined for a file of another kind. */
export async function unpack(file: Blob): Promise<Record<string, unknown> | undefined> {
  const found = heading.exec(await file.slice(0, 32).text());
  if (!found) return undefined;
  checkVersion(Number(found[1]));
  try {
    const body = await gathered(file.slice(found[0].length), new DecompressionStream("gzip"));
    const [line] = /^\d+\n/.exec(await body.slice(0, 16).text())!;
    let at = line.length;
    const next = (size: number): Blob => {
      at += size;
      return body.slice(at - size, at);
    };
    const record = JSON.parse(await next(Number(line)).text());
    record.data = next(record.data);
    if (record.join) record.join.data = next(record.join.data);
    if (at !== body.size) throw damaged();
    return record;
  } catch {
    throw damaged();
  }
}
