import { createReadStream, createWriteStream, fstatSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { getSystemErrorMap } from "node:util";
import { CoppiceError } from "../model/errors.js";
import { checkFileSize } from "../model/limits.js";

export type Chunks = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

function fileError(verb: "read" | "write", path: string, thrown: unknown): unknown {
  const { errno } = thrown as NodeJS.ErrnoException;
  const reason = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  return reason ? new CoppiceError(`cannot-${verb}`, `Cannot ${verb} ${path}: ${reason}.`) : thrown;
}

async function readStream(stream: AsyncIterable<Buffer<ArrayBuffer>>): Promise<Blob> {
  const chunks: Buffer<ArrayBuffer>[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    checkFileSize(size);
    chunks.push(chunk);
  }
  return new Blob(chunks);
}

/** The content of a file or a pipe; `-` is standard input. */
export async function readInput(path: string): Promise<Blob | Uint8Array> {
  try {
    if (path === "-") return await readStream(process.stdin);
    const stats = statSync(path);
    if (!stats.isFile()) return await readStream(createReadStream(path));
    checkFileSize(stats.size);
    return await readFile(path);
  } catch (thrown) {
    throw fileError("read", path, thrown);
  }
}

/** Refuses, before any work is done, a path in no folder and one that would replace an input. */
export function checkOutput(path: string, inputs: readonly string[]): void {
  try {
    statSync(dirname(path));
    const target = statSync(path, { throwIfNoEntry: false });
    const isTarget = (input: string): boolean => {
      const source = input === "-" ? fstatSync(0) : statSync(input, { throwIfNoEntry: false });
      return !!target?.isFile() && source?.ino === target.ino && source.dev === target.dev;
    };
    if (inputs.some(isTarget)) {
      throw new CoppiceError("cannot-write", `${path} is also an input. Choose another output.`);
    }
  } catch (thrown) {
    throw fileError("write", path, thrown);
  }
}

export async function writeOutput(chunks: Chunks, path?: string): Promise<void> {
  try {
    await pipeline(chunks, path === undefined ? process.stdout : createWriteStream(path));
  } catch (thrown) {
    // A reader such as `head` has had all that it wants.
    if ((thrown as NodeJS.ErrnoException).code === "EPIPE") return;
    throw fileError("write", path ?? "to standard output", thrown);
  }
}
