import type { Segment } from './read-message.ts';

/** The segments that speak of one ordered test. */
export interface OrderGroup {
  orc: Segment;
  obr?: Segment;
  tq1?: Segment;
  spm?: Segment;
  sac?: Segment;
}

type Specimen = Pick<OrderGroup, 'spm' | 'sac'>;

/** An earlier result, which an order may bring along: it has a result's status, and no ORC that asks for anything. */
const PRIOR_CONTROLS = ['PR', 'RE'];

/** OML^O33 puts a specimen before its orders, and OML^O21 after each one. */
export function orderGroups(segments: Segment[]): OrderGroup[] {
  const isSpecimenFirst = segments.find(({ name }) => ['ORC', 'SPM', 'SAC'].includes(name))?.name !== 'ORC';
  const groups: OrderGroup[] = [];
  const specimens: Specimen[] = [];
  let current: OrderGroup | undefined;
  const begin = (group: OrderGroup): void => {
    current = { ...group, ...(isSpecimenFirst && specimens.at(-1)) };
    if (!PRIOR_CONTROLS.includes(group.orc.get(1))) groups.push(current);
  };
  for (const segment of segments) {
    if (segment.name === 'ORC') begin({ orc: segment });
    else if (segment.name === 'TQ1' && current) current.tq1 ??= segment;
    else if (segment.name === 'OBR' && current) {
      if (!current.obr) current.obr = segment;
      // Some senders list several tests under one ORC.
      else if (!/^[FCP]$/.test(segment.get(25))) begin({ orc: current.orc, tq1: current.tq1, obr: segment });
    } else if (segment.name === 'SPM' || segment.name === 'SAC') {
      const last = specimens.at(-1);
      if (segment.name === 'SAC' && last?.spm) last.sac ??= segment;
      else specimens.push(segment.name === 'SPM' ? { spm: segment } : { sac: segment });
      const isOwn = !current?.spm || current.spm === specimens.at(-1)?.spm;
      if (!isSpecimenFirst && current && isOwn) Object.assign(current, specimens.at(-1));
    }
  }
  // A message's only specimen is that of all its orders.
  return specimens.length === 1 ? groups.map((group) => ({ ...group, ...specimens[0] })) : groups;
}
