/** Something the user can put right. Its message names the cause in plain words and is shown as it is, with no stack. */
export class Refusal extends Error {
  override name = 'Refusal';
}

/** True also for a refusal that has crossed a thread or process boundary, which keeps its name but not its class. */
export function isRefusal(error: unknown): error is Refusal {
  return error instanceof Error && error.name === 'Refusal';
}
