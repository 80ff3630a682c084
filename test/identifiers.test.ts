import { expect, test } from 'vitest';
import { identifierKey } from '../src-shared/identifiers.ts';

test('case and outer spaces do not make another patient, but leading zeros do', () => {
  expect(identifierKey(' ab12 ')).toBe(identifierKey('AB12'));
  expect(identifierKey('007')).not.toBe(identifierKey('7'));
});
