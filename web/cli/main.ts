#!/usr/bin/env node
import { toCoppiceError } from "../model/errors.js";
import { withFlagNames } from "./arguments.js";
import { runCommand } from "./command.js";
import { say } from "./messages.js";

// With standard error closed there is nobody to tell, and the result is still wanted.
process.stderr.on("error", (): void => {});

try {
  await runCommand(process.argv.slice(2));
} catch (thrown) {
  const { code, message } = toCoppiceError(thrown);
  const isUsage = code === "invalid-option";
  say(`coppice: ${isUsage ? withFlagNames(message) : message}`);
  process.exitCode = isUsage ? 2 : 1;
}
