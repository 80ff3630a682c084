import type { ImportPreview } from '../../api/tables.ts';
import type { Cohort } from '../../learn/cohort.ts';
import { likelySamePatients } from '../../learn/validation/study.ts';
import type { Previewed } from '../tables/preview.ts';

/** With more, the search would slow every change of a choice. Training still makes it. */
const MOST_SPECTRA = 3000;

/** The preview, with the warning that training would give of IDs whose spectra look like one person's. */
export function withLookAlikes({ preview, value: cohort }: Previewed<Cohort>): ImportPreview {
  if (!cohort || cohort.rows.length > MOST_SPECTRA) return preview;
  return { ...preview, warnings: [...preview.warnings, ...likelySamePatients(cohort).warnings] };
}
