import type { Range } from '../spectrum/spectrum.ts';
import { within } from './band-shape.ts';
import { CHECK_DEFINITIONS, type CheckDefinition } from './check-definitions.ts';
import type { Check } from './evidence.ts';
import { LIMIT_DESCRIPTIONS, type LimitId } from './limits.ts';
import type { Protocol } from './protocol.ts';
import type { Scan } from './scan.ts';

type Finding = Pick<Check, 'outcome' | 'cause' | 'remedy'>;

export const PASSED: Finding = { outcome: 'passed', cause: '', remedy: '' };
const NOT_ASSESSED: Finding = { ...PASSED, outcome: 'not-assessed' };

export const hasFailed = ({ outcome }: Check): boolean => outcome === 'failed';

export function surfaceOf({ samplingMode }: Protocol): string {
  return samplingMode === 'atr' ? 'crystal' : samplingMode === 'transflection' ? 'slide' : 'holder';
}

export function rounded(value: number): number | null {
  return Number.isFinite(value) ? Number(value.toPrecision(3)) : null;
}

export function describeLimit(protocol: Protocol, id: LimitId): Pick<Check, 'name' | 'limit'> {
  const { label, bound, unit } = LIMIT_DESCRIPTIONS[id];
  const signalUnit = protocol.technique === 'ftir' ? 'absorbance' : 'counts';
  return { name: label, limit: `${bound} ${protocol.limits[id]} ${unit === 'signal' ? signalUnit : unit}`.trim() };
}

function unanswered([low, high]: Range): Finding {
  return {
    outcome: 'failed',
    cause: `The file does not cover ${Math.round(low)} to ${Math.round(high)} cm⁻¹, which the checks need`,
    remedy: 'Export the whole range, or correct the assay’s range in Settings',
  };
}

function presenceCheck(protocol: Protocol, scan: Scan): Check {
  const surface = surfaceOf(protocol);
  const empty: Finding = {
    outcome: 'failed',
    cause: `Too little signal: this looks like a background or an empty ${surface}`,
    remedy: 'Load the sample and repeat',
  };
  const finding = Number.isNaN(scan.signal) ? unanswered(scan.signalRegion) : scan.isEmpty ? empty : PASSED;
  return { id: 'sample', name: 'Sample present', value: rounded(scan.signal), limit: 'a specimen’s bands', ...finding };
}

/** Water hides the film at first, so faults are sized against a strong film: what fails then would fail when dry. */
function wetScale({ limits }: Protocol, { signal }: Scan): number {
  return Math.max(3 * signal, (limits.maxSignal ?? 0) / 2);
}

function isBeyondLimit(id: LimitId, value: number, limit: number): boolean {
  if (id === 'detectorCeiling') return value >= limit;
  return LIMIT_DESCRIPTIONS[id].bound === 'at least' ? value < limit : value > limit;
}

function runCheck(definition: CheckDefinition, protocol: Protocol, scan: Scan, scale: number | null): Check[] {
  const limit = protocol.limits[definition.limit];
  const region = definition.region(protocol, scan);
  if (limit === null || region === null) return [];
  const check = { id: definition.id, ...describeLimit(protocol, definition.limit), value: null };
  if (scale === null || !(region === scan.signalRegion || within(region, scan.range))) {
    return [{ ...check, ...NOT_ASSESSED }];
  }
  const value = definition.value(scan, protocol, scale);
  if (value === null) return [{ ...check, ...NOT_ASSESSED }];
  if (Number.isNaN(value))
    return [{ ...check, ...(within(region, protocol.range) ? unanswered(region) : NOT_ASSESSED) }];
  const fill = (text: string): string =>
    text.replace('{surface}', surfaceOf(protocol)).replace('{marker}', String(protocol.bands.marker));
  const failure: Finding = { outcome: 'failed', cause: fill(definition.cause), remedy: fill(definition.remedy) };
  return [{ ...check, value: rounded(value), ...(isBeyondLimit(definition.limit, value, limit) ? failure : PASSED) }];
}

const SATURATION = ['saturation', 'ceiling'];

/** Every check that the protocol sets. Of a wet drop, only those that can already be told are assessed. */
export function checkScan(protocol: Protocol, scan: Scan, { wet }: { wet: boolean }): Check[] {
  const presence = presenceCheck(protocol, scan);
  const scaleFor = ({ early, id }: CheckDefinition): number | null => {
    // A wholly saturated scan is as flat as an empty one.
    if (hasFailed(presence)) return SATURATION.includes(id) && scan.isEmpty ? scan.signal : null;
    if (!wet) return scan.signal;
    return early ? wetScale(protocol, scan) : null;
  };
  const results = [
    { check: presence, spoiltBy: [] as string[] },
    ...CHECK_DEFINITIONS.flatMap((definition) =>
      runCheck(definition, protocol, scan, scaleFor(definition)).map((check) => ({
        check,
        spoiltBy: definition.spoiltBy ?? [],
      })),
    ),
  ];
  const failed = results.filter(({ check }) => hasFailed(check) && check.value !== null).map(({ check }) => check.id);
  return results.map(({ check, spoiltBy }) => {
    const causes = SATURATION.includes(check.id) ? [] : [...SATURATION, ...spoiltBy];
    return hasFailed(check) && causes.some((id) => failed.includes(id)) ? { ...check, ...NOT_ASSESSED } : check;
  });
}
