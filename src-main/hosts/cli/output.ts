export interface OutputOptions {
  json?: boolean;
}

/** Standard output holds one JSON value with --json, and otherwise a summary for people. */
export function print<T>(options: OutputOptions, value: T, summarise: (value: T) => string): void {
  console.log(options.json ? JSON.stringify(value) : summarise(value));
}
