import { group, max, sort } from 'd3-array';
import { isReturnToWet } from './drying.ts';
import type { ScanInput } from './evidence.ts';
import type { Inspection } from './inspector.ts';
import type { Protocol } from './protocol.ts';

export interface InspectedScan extends ScanInput {
  inspection: Inspection;
}

/** The scans of one replicate, in the order in which they were taken. */
export interface Deposit {
  number: number;
  inferred: boolean;
  scans: InspectedScan[];
  /** The last of those scans, from the latest drop on: an earlier drop under the same number was given up. */
  series: InspectedScan[];
}

const byTime = (a: ScanInput, b: ScanInput): number => a.time - b.time || a.member - b.member;
const bySequence = (a: ScanInput, b: ScanInput): number => (a.sequence ?? 0) - (b.sequence ?? 0);

function inOrder(scans: InspectedScan[]): InspectedScan[] {
  const isNamed = scans[0].replicate !== null;
  const places = new Set(scans.map(({ sequence, member }) => `${sequence} ${member}`));
  // With no replicate number, scan numbers that recur have started again for each drop, and only time can order them.
  const numbersRule = scans.every(({ sequence }) => sequence !== null) && (isNamed || places.size === scans.length);
  const wettestFirst = (a: InspectedScan, b: InspectedScan): number =>
    isNamed ? b.inspection.water.index - a.inspection.water.index : 0;
  return scans.toSorted(
    (a, b) =>
      (numbersRule && bySequence(a, b)) || byTime(a, b) || bySequence(a, b) || wettestFirst(a, b) || a.id - b.id,
  );
}

function splitIntoDrops(scans: InspectedScan[], protocol: Protocol): InspectedScan[][] {
  const drops: InspectedScan[][] = [];
  let driest = Infinity;
  scans.forEach((scan, i) => {
    const { water, isEmpty } = scan.inspection;
    const previous = scans[i - 1];
    const isNew =
      i === 0 ||
      isEmpty !== previous.inspection.isEmpty ||
      bySequence(scan, previous) < 0 ||
      (!isEmpty && isReturnToWet(water.index, driest, protocol));
    if (isNew) drops.push([]);
    drops[drops.length - 1].push(scan);
    driest = isNew ? water.index : Math.min(driest, water.index);
  });
  return drops;
}

function splitByCount(scans: InspectedScan[], count: number): InspectedScan[][] {
  return [...group(scans, (_, i) => Math.floor(i / count)).values()];
}

/** Groups a sample's scans into replicates, whatever the order in which they arrived. */
export function groupDeposits(scans: InspectedScan[], protocol: Protocol): Deposit[] {
  const dries = protocol.drying.mode !== 'none';
  const byNumber = group(scans, ({ replicate }) => replicate);
  const named = [...byNumber].flatMap(([number, members]): Deposit[] => {
    if (number === null) return [];
    const ordered = inOrder(members);
    const drops = dries ? splitIntoDrops(ordered, protocol) : [];
    const series = drops.findLast(([first]) => !first.inspection.isEmpty) ?? ordered;
    return [{ number, inferred: false, scans: ordered, series }];
  });
  const unnamed = byNumber.has(null) ? inOrder(byNumber.get(null) ?? []) : [];
  const firstFree = (max(named, ({ number }) => number) ?? 0) + 1;
  const groups = dries ? splitIntoDrops(unnamed, protocol) : splitByCount(unnamed, protocol.scansPerReplicate);
  return [
    ...sort(named, ({ number }) => number),
    ...groups.map((series, i) => ({ number: firstFree + i, inferred: dries && i > 0, scans: series, series })),
  ];
}
