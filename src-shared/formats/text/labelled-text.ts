import { parseTime } from '../acquisition-time.ts';
import { refuseOtherKinds, techniqueOf } from '../units.ts';
import type { TextDialect } from './text-dialect.ts';

/** JASCO (`XUNITS,1/CM`) and Shimadzu (`##XUNITS=1/CM`) borrow JCAMP-DX's labels for a plain table. */
export const labelledText: TextDialect = (_table, field) => {
  if (!field('XUNITS')) return null;
  refuseOtherKinds(field('DATA TYPE'));
  return {
    format: 'other-text',
    title: field('TITLE'),
    ...parseTime(`${field('DATE')} ${field('TIME')}`),
    instrument: field('SPECTROMETER/DATA SYSTEM', 'ORIGIN'),
    technique: techniqueOf(field('DATA TYPE')),
    xUnit: field('XUNITS'),
    yUnit: field('YUNITS'),
    points: Number(field('NPOINTS')),
  };
};
