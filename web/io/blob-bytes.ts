import { CoppiceError } from "../model/errors.js";
import { checkFileSize } from "../model/limits.js";
import type { Report } from "../model/progress.js";

const sliceBytes = 2 ** 21;

function unreadable(): never {
  throw new CoppiceError(
    "cannot-read",
    "The file could not be read. It may be a folder, or have been changed or moved since it was chosen. Choose it again.",
  );
}

/** In slices, for progress, and because Node makes a second copy of whatever is read at once. */
export async function blobBytes(blob: Blob, report?: Report): Promise<Uint8Array> {
  checkFileSize(blob.size);
  const bytes = new Uint8Array(blob.size);
  for (let at = 0; at < blob.size; at += sliceBytes) {
    report?.("Opening the file", at / blob.size);
    const slice = await blob
      .slice(at, at + sliceBytes)
      .arrayBuffer()
      .catch(unreadable);
    bytes.set(new Uint8Array(slice), at);
  }
  return bytes;
}
