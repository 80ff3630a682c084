interface Approved {
  id: number;
  /** Where it gives results. */
  instruments: string[];
}

/**
 * The approved models that a newly approved one retires. A new model replaces the assay's own, wherever that ran. One that
 * was moved to an instrument takes that instrument only, so any other stays for as long as it has an instrument left.
 */
export function supersededBy<Model extends Approved>(
  incoming: { isMoved: boolean; instruments: string[] },
  approved: Model[],
  assaysOwnId: number | null,
): Model[] {
  return approved.filter(
    ({ id, instruments }) =>
      (id === assaysOwnId && !incoming.isMoved) || instruments.every((name) => incoming.instruments.includes(name)),
  );
}
