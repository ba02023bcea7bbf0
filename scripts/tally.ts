// Adds up the tests of every runner, for one closing line.
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { root } from "./shell.js";

interface GoogleTestReport {
  tests: number;
  failures: number;
  disabled: number;
}

interface VitestReport {
  numPassedTests: number;
  numFailedTests: number;
  numPendingTests: number;
  testResults: { status: string; assertionResults: { status: string }[] }[];
}

type Counts = [passed: number, failed: number, skipped: number];

const reports: string[] = [];

function countsIn(path: string): Counts {
  // A runner that crashed, as under a sanitizer, leaves no report.
  if (!existsSync(path)) return [0, 1, 0];
  const report = JSON.parse(readFileSync(path, "utf8")) as GoogleTestReport | VitestReport;
  if ("tests" in report) {
    return [report.tests - report.failures - report.disabled, report.failures, report.disabled];
  }
  const brokenFiles = report.testResults.filter(
    ({ status, assertionResults }): boolean =>
      status === "failed" && !assertionResults.some((test): boolean => test.status === "failed"),
  );
  return [
    report.numPassedTests,
    report.numFailedTests + brokenFiles.length,
    report.numPendingTests,
  ];
}

function printTotals(): void {
  const all = reports.map(countsIn);
  const total = (at: 0 | 1 | 2): number => all.reduce((sum, counts): number => sum + counts[at], 0);
  console.log(`\n${total(0)} passed, ${total(1)} failed, ${total(2)} skipped`);
}

/** Where a runner is to write its JSON report. The totals are printed when this process ends. */
export function reportPath(name: string): string {
  const path = join(root, "build/reports", `${name}.json`);
  mkdirSync(join(path, ".."), { recursive: true });
  rmSync(path, { force: true });
  if (reports.push(path) === 1) process.on("exit", printTotals);
  return path;
}
