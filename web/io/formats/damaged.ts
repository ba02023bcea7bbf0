import { CoppiceError, toCoppiceError } from "../../model/errors.js";

/** Runs a library on a user's file. What it throws is about the file, and no fault of ours. */
export async function unlessDamaged<T>(what: string, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (thrown) {
    const error = toCoppiceError(thrown);
    if (error.code !== "internal") throw error;
    throw new CoppiceError(
      "damaged-file",
      `The ${what} could not be read. It may be damaged or cut short: save or fetch it again.`,
    );
  }
}
