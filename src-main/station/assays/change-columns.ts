import type { ParsedInput } from '../../../src-shared/api/contract.ts';
import { quoted } from '../../../src-shared/formats/refusals.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { appendAudit } from '../../store/audit.ts';
import { eraseColumns, getCohort, setRoles } from '../../store/cohorts.ts';
import type { Database } from '../../store/database.ts';
import type { Writer } from '../transactions/writer.ts';
import type { Training } from './training.ts';

/** Gives a cohort's further columns other roles, and removes some with their values. */
export async function changeColumns(
  db: Database,
  writer: Writer,
  training: Training,
  actor: string,
  { id, revision, roles: chosen, remove }: ParsedInput<'cohorts.changeColumns'>,
): Promise<void> {
  const { partsKey, columns, roles: before = [] } = getCohort(db, id);
  const named = [...chosen.map(({ name }) => name), ...remove];
  const unknown = named.find((name) => !columns.includes(name));
  if (unknown !== undefined) throw new Refusal(`This cohort has no column ${quoted(unknown)}.`);
  const heading = remove.length > 0 && (await training.use((calls) => calls.headingWithout(partsKey, remove)));
  writer.change(() => {
    if (getCohort(db, id).revision !== revision) {
      throw new Refusal('The cohort has just been changed by someone else. Look at its columns again.');
    }
    const subject = `cohort ${id}`;
    const roles = [...before, ...chosen].filter(
      ({ name }, place, all) => !remove.includes(name) && all.findLastIndex((each) => each.name === name) === place,
    );
    setRoles(db, id, roles);
    if (chosen.length > 0) appendAudit(db, actor, { action: 'cohort.roles-changed', subject, before, after: roles });
    if (!heading) return;
    eraseColumns(db, id, remove, heading);
    appendAudit(db, actor, { action: 'cohort.columns-removed', subject, before: remove });
  });
  if (heading) await training.use((calls) => calls.forgetCohort(partsKey));
}
