import { accountHandlers } from './accounts/accounts.ts';
import { recoveryHandlers } from './accounts/recovery.ts';
import { signInHandlers } from './accounts/sign-in.ts';
import { assayFileHandlers } from './assays/assay-files.ts';
import { cohortHandlers } from './assays/cohorts.ts';
import { diagnosisHandlers } from './assays/diagnoses.ts';
import { jobHandlers } from './assays/jobs.ts';
import { recipeHandlers } from './assays/recipes.ts';
import { benchHandlers } from './bench/bench.ts';
import { worklistHandlers } from './bench/worklist.ts';
import type { Handlers } from './calls/handler.ts';
import { inboxHandlers } from './intake/inbox.ts';
import { backupHandlers } from './backups/backups.ts';
import { exportHandlers } from './reports/exports.ts';
import { outboxHandlers } from './outbox/outbox.ts';
import { wordingHandlers } from './reports/wording.ts';
import { controlHandlers } from './quality/controls.ts';
import { monitoringHandlers } from './quality/monitoring.ts';
import { batchHandlers } from './review/batch.ts';
import { decisionHandlers } from './review/decisions.ts';
import { patientDetailHandlers } from './review/patient-details.ts';
import { rescreenHandlers } from './review/rescreen.ts';
import { scanHandlers } from './samples/correct-scans.ts';
import { sampleHandlers } from './samples/samples.ts';
import { folderHandlers } from './settings/folders.ts';
import { modelHandlers } from './settings/models.ts';
import { settingsHandlers } from './settings/settings.ts';
import { statusHandlers } from './status/status.ts';

export const handlers: Handlers = {
  ...statusHandlers,
  ...signInHandlers,
  ...accountHandlers,
  ...recoveryHandlers,
  ...settingsHandlers,
  ...folderHandlers,
  ...modelHandlers,
  ...assayFileHandlers,
  ...cohortHandlers,
  ...diagnosisHandlers,
  ...recipeHandlers,
  ...jobHandlers,
  ...benchHandlers,
  ...worklistHandlers,
  ...inboxHandlers,
  ...sampleHandlers,
  ...scanHandlers,
  ...exportHandlers,
  ...wordingHandlers,
  ...outboxHandlers,
  ...backupHandlers,
  ...batchHandlers,
  ...decisionHandlers,
  ...rescreenHandlers,
  ...patientDetailHandlers,
  ...controlHandlers,
  ...monitoringHandlers,
};
