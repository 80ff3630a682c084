import { identifierKey } from '../../identifiers.ts';
import { NO_FACTS, NO_NAME, type OrderFacts, type Priority, type Sex } from '../../order-facts.ts';
import { listed, quoted } from '../refusals.ts';
import { collectionTimeReader } from './birth-dates.ts';
import { type Role, ROLE_NAMES } from './headings.ts';
import type { Import } from './preview.ts';
import type { SheetRow } from './table-rows.ts';

export const ORDER_ROLES: Role[] = ['orderNumber', 'test', 'priority', 'sex', 'requester', 'collected', 'orderStatus'];

const PRIORITY_WORDS: [Priority, RegExp][] = [
  ['stat', /^(s|stat|emergency|cito)$/i],
  ['urgent', /^(a|asap|u|urgent|high|yes|y|true|x)$/i],
  ['routine', /^(r|routine|normal|standard|low|no|n|false)$/i],
];

const SEX_WORDS: [Sex, RegExp][] = [
  ['F', /^(f|female|w|woman)$/i],
  ['M', /^(m|male|man)$/i],
  ['O', /^(o|other|x|d|diverse)$/i],
  ['U', /^(u|unknown)$/i],
];

const CANCELLED = /^(ca|oc|dc|cancel(l?ed)?|discontinued)$/i;

/** What a row says of its order. */
export interface RowOrder {
  /** One for each test that the row lists. */
  facts: OrderFacts[];
  isCancelled: boolean;
}

/** Null for a row that says only whose sample it is. A word that is not understood is left out, with a warning. */
export function ordersInRows(rows: SheetRow[], pass: Import): (RowOrder | null)[] {
  const unread: string[] = [];
  const readTime = collectionTimeReader(
    rows.flatMap(({ cell }) => cell('collected') ?? []),
    pass,
  );
  const orders = rows.map(({ cell, required, source, extras }) => {
    const read = <T>(role: Role, meaningOf: (text: string) => T | undefined): T | '' => {
      const text = cell(role);
      const meaning = text === null ? '' : meaningOf(text);
      if (meaning === undefined) unread.push(`the ${ROLE_NAMES[role]} ${quoted(text ?? '')} in ${source}`);
      return meaning ?? '';
    };
    const among =
      <T>(words: [T, RegExp][]) =>
      (text: string): T | undefined =>
        words.find(([, pattern]) => pattern.test(text))?.[0];
    const [family, given, requester] = [cell('familyName'), cell('givenName'), cell('requester')];
    // Its column may have gone to a model that has it as a predictor.
    const [, sexAsValue = ''] =
      Object.entries(extras).find(([heading]) => /^(SEX|GENDER)$/.test(identifierKey(heading))) ?? [];
    const said = {
      number: cell('orderNumber') ?? '',
      sex: read('sex', among(SEX_WORDS)) || (among(SEX_WORDS)(sexAsValue) ?? ''),
      requester: requester === null ? null : { ...NO_NAME, id: '', family: requester },
      collectedAt: read('collected', readTime),
      priority: read('priority', among(PRIORITY_WORDS)),
      personName: family && given ? { ...NO_NAME, family, given } : null,
    } satisfies Partial<OrderFacts>;
    const codes = (cell('test') ?? '')
      .split(/[,;|]/)
      .map((code) => code.trim())
      .filter(Boolean);
    const isCancelled = CANCELLED.test(cell('orderStatus') ?? '');
    if (codes.length === 0 && !isCancelled && !Object.values(said).some(Boolean)) return null;
    const shared = { ...NO_FACTS, ...said, patientId: { ...NO_FACTS.patientId, id: required('patient') } };
    const facts = (codes.length > 0 ? codes : ['']).map((code) => ({
      ...shared,
      service: { ...NO_FACTS.service, code },
    }));
    return { facts, isCancelled };
  });
  if (unread.length > 0) pass.preview.warnings.push(`Not understood, and left out: ${listed(unread)}.`);
  return orders;
}
