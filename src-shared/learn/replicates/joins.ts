import { range } from 'd3-array';

/** Groups of numbered things, each alone at first. */
export interface Joins {
  /** One array for all the members of a group. */
  groupOf(member: number): number[];
  join(a: number, b: number): void;
}

export function startJoins(count: number): Joins {
  const groups = range(count).map((member) => [member]);
  return {
    groupOf: (member) => groups[member],
    join(a, b) {
      if (groups[a] === groups[b]) return;
      const [small, large] = [groups[a], groups[b]].sort((one, other) => one.length - other.length);
      for (const member of small) (groups[member] = large).push(member);
    },
  };
}
