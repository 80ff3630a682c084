import { hasFailed, PASSED, rounded, surfaceOf } from './checks.ts';
import type { Check, ReplicateEvidence, SampleEvidence, ScanInput } from './evidence.ts';
import { type Inspection, inspectorFor } from './inspector.ts';
import type { Protocol } from './protocol.ts';

function blankCheck(protocol: Protocol, { isEmpty, signal, checks }: Inspection): Check {
  const surface = surfaceOf(protocol);
  const check = { id: 'blank', name: 'Blank is clean', value: rounded(signal), limit: 'no bands' };
  // A saturated scan is as flat as a clean one, and a file that lacks the region shows nothing either way.
  const fault = checks().find((other) => hasFailed(other) && (other.id === 'sample' ? Number.isNaN(signal) : isEmpty));
  if (fault) return { ...fault, id: check.id };
  if (isEmpty) return { ...check, ...PASSED };
  const cause = `The blank has bands: something is left on the ${surface}`;
  return { ...check, outcome: 'failed', cause, remedy: `Clean the ${surface} and take a new background` };
}

/** A blank passes by having no bands. Nothing dries, so each scan is a replicate. */
export function assessBlank(protocol: Protocol, scans: ScanInput[], { closed }: { closed: boolean }): SampleEvidence {
  const inspect = inspectorFor(protocol);
  const replicates = scans.map(({ id, time, spectrum }, place): ReplicateEvidence => {
    const check = blankCheck(protocol, inspect(spectrum));
    return {
      number: place + 1,
      state: hasFailed(check) ? 'failed' : 'passed',
      inferred: false,
      scans: [{ id, time, waterIndex: null, drying: null, used: true }],
      checks: [check],
      forecast: null,
    };
  });
  const { target, minimum } = protocol.replicates;
  const fault = replicates.flatMap(({ checks }) => checks).find(hasFailed);
  const unfinished = { complete: false, replicates };
  if (fault) {
    const instruction = { tone: 'repeat', text: fault.remedy } as const;
    return { ...unfinished, verdict: 'invalid', reasons: [fault.cause], instruction };
  }
  if (scans.length >= (closed ? minimum : target)) {
    const instruction = { tone: 'done', text: 'The blank is clean' } as const;
    return { verdict: 'sound', complete: scans.length >= target, reasons: [], replicates, instruction };
  }
  return {
    ...unfinished,
    verdict: closed ? 'invalid' : 'waiting',
    reasons: [`${scans.length} of ${target} scans of the blank were made`],
    instruction: { tone: 'next', text: 'Scan the blank again' },
  };
}
