import { quoted } from '../formats/refusals.ts';
import type { OrderFacts } from '../order-facts.ts';
import type { OrderRequest } from '../order-request.ts';
import { Rejection } from './rejection.ts';

const LONGEST_TEXT = 200;

const textsIn = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(textsIn);

const isIllegible = (text: string): boolean => text.includes('\ufffd');

/** What Amide keeps must be whole. The rest of a message, such as an address, may be anything. */
export function checkTexts(request: OrderRequest): void {
  for (const text of textsIn({ ...request, labels: null })) {
    if (isIllegible(text)) {
      throw new Rejection(
        102,
        `${quoted(text)} has letters that cannot be read. Name the character set in MSH-18, or in Amide’s settings for orders.`,
      );
    }
    if (text.length > LONGEST_TEXT || /\p{Cc}/u.test(text)) {
      throw new Rejection(102, `${quoted(text)} is not one line of at most ${LONGEST_TEXT} characters.`);
    }
  }
}

/** Without the names and descriptions that have letters which cannot be read. IDs and codes are left as they are. */
export function legiblePartOf(request: OrderRequest & { facts: OrderFacts }): OrderRequest {
  const { personName, requester, service, sender } = request.facts;
  const or = <T>(value: T, blank: T): T => (textsIn(value).some(isIllegible) ? blank : value);
  const facts = {
    ...request.facts,
    personName: or(personName, null),
    requester: or(requester, null),
    service: { ...service, text: or(service.text, '') },
    sender: { ...sender, facility: or(sender.facility, '') },
  };
  return { ...request, name: or(request.name, ''), facts };
}
