import type { Reporter, TestCase, TestResult } from "@playwright/test/reporter";

/** Passes on what a benchmark prints, and adds only its failures. */
export default class Quiet implements Reporter {
  onStdOut(text: string | Buffer) {
    process.stdout.write(text);
  }

  onTestEnd(_test: TestCase, { errors }: TestResult) {
    for (const { stack } of errors) console.error(stack);
  }
}
