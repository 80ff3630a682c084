import { withoutCellMarks } from './header-fields.ts';
import type { TextDialect } from './text-dialect.ts';

/** The first line is the last operation on the spectrum, then a description whose commas are not quoted. */
export const perkinElmerCsv: TextDialect = ({ header, headings }) => {
  const titleLine = header.find((line) => /^"?Created as New Dataset/i.test(line));
  if (titleLine === undefined && !(/^cm-1$/i.test(headings[0]) && /^(%[TR]|A)$/i.test(headings[1]))) return null;
  return { format: 'pe-csv', title: withoutCellMarks(titleLine?.replace(/^[^,;\t]*.?/, '') ?? '') };
};
