import { formatDate, formatDateTime } from './format.ts';
import { nameInWords, type OrderFacts, type Priority, SEX_NAMES } from './order-facts.ts';

const PRIORITY_NAMES: Record<Priority, string> = { routine: 'Routine', urgent: 'Urgent', stat: 'Stat' };

/** What an order says, as the screen and the report both tell it. What it does not say is empty. */
export function orderInWords(facts: OrderFacts): [label: string, text: string][] {
  const { number, sex, requester, collectedAt, priority } = facts;
  return [
    ['Order number', number],
    ['Sex', sex && SEX_NAMES[sex]],
    ['Requested by', requester ? `${requester.prefix} ${nameInWords(requester)}`.trim() || requester.id : ''],
    ['Collected', collectedInWords(collectedAt)],
    ['Priority', priority && PRIORITY_NAMES[priority]],
  ];
}

function collectedInWords(time: string): string {
  if (time.includes('T')) return formatDateTime(time);
  return time.length === 10 ? formatDate(`${time}T12:00`) : time;
}
