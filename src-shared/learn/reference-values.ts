import { listed, quoted } from '../formats/refusals.ts';
import type { Quantity } from '../quantity.ts';
import { Refusal } from '../refusal.ts';
import { checkOneLabelEach, type Cohort, listSome } from './cohort.ts';

interface Labelled {
  label: string;
  source: string;
}

const NUMBER = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i;
const CENSORED = /^([<>≤≥]|(below|above|under|over|less than|more than)\b|[bl]?lo[dq]$)/i;
/** Sums of squares of larger values would overflow. */
const LARGEST = 1e15;

/** A number with a decimal point or a decimal comma. NaN for any other text. */
export function referenceValue(text: string): number {
  const plain = text.normalize('NFKC').trim().replaceAll('−', '-');
  const value = plain.length < 60 && NUMBER.test(plain) ? Number(plain.replace(',', '.')) : NaN;
  return Math.abs(value) < LARGEST ? value : NaN;
}

export const isReferenceValue = (text: string): boolean => !Number.isNaN(referenceValue(text));

/** A typed number, as a label. */
export function asReferenceValue(text: string): string {
  if (!isReferenceValue(text)) throw new Refusal(`${quoted(text)} is not a number. Enter the value that was measured.`);
  return String(referenceValue(text));
}

/** Names the rows that hold no number, and says why a limit cannot stand for one. Null where all do. */
export function whyNotNumbers(rows: Labelled[], { name }: Quantity): string | null {
  const others = rows.filter(({ label }) => !isReferenceValue(label));
  if (others.length === 0) return null;
  const named = others.map(({ label, source }) => `${source} (${label ? quoted(label) : 'empty'})`);
  const limit = others.find(({ label }) => CENSORED.test(label));
  const why = limit ? ` A limit such as ${quoted(limit.label)} does not say what the value was.` : '';
  return `The value of ${name} is not a number in ${listSome(named)}.${why} Enter the measured values, or leave these out.`;
}

/** The cohort with its labels read as values of the quantity. */
export function asQuantityCohort<Given extends Cohort>(cohort: Given, quantity: Quantity): Given {
  const problem = whyNotNumbers(cohort.rows, quantity);
  if (problem) throw new Refusal(problem);
  const rows = cohort.rows.map((row) => ({ ...row, label: asReferenceValue(row.label) }));
  checkOneLabelEach(rows);
  if (rows.length > 0 && rows.every(({ label }) => label === rows[0].label)) {
    const sources = rows.map(({ source }) => source);
    throw new Refusal(
      `The value of ${quantity.name} is ${rows[0].label} for every spectrum (${listed(sources)}). A model needs samples whose values differ.`,
    );
  }
  return { ...cohort, rows, quantity };
}
