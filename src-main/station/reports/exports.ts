import type { Change } from '../../store/audit.ts';
import type { Handlers } from '../calls/handler.ts';
import type { Station } from '../station.ts';
import { verifyRecords } from '../verify/verify.ts';

/** Reading changes nothing, but who took a copy of what is worth knowing. A backup under review keeps no such note. */
function note(station: Station, change: Change): void {
  if (!station.options.reviewing) station.change(() => station.audit(change));
}

export const exportHandlers = {
  'audit.search': ({ records }, { offset, limit, ...filter }) =>
    records.reader.calls.searchAudit(records.file, filter, offset, limit),

  'audit.export': async (station, filter) => {
    const { records } = station;
    const csv = await records.inOwnProcess((calls) => calls.exportAudit(records.file, filter));
    note(station, { action: 'export.made', subject: 'audit trail', after: filter });
    return csv;
  },

  'results.export': async (station, { sampleIds }) => {
    const csv = await station.records.reader.calls.exportResults(station.records.file, sampleIds);
    note(station, { action: 'export.made', subject: 'results', after: { sampleIds } });
    return csv;
  },

  'reports.make': async (station, { request }) => {
    const { records, options, actor } = station;
    const document = await records.reader.calls.composeReport(records.file, request, actor);
    const report = options.printToPdf ? { name: document.name, pdf: await options.printToPdf(document) } : document;
    note(station, { action: 'export.made', subject: `${request.kind} report`, after: request });
    return report;
  },

  'records.verify': async (station) => {
    const verification = await verifyRecords(station.records);
    const { ok, problems, checked } = verification;
    const after = { ok, problems: problems.length, checked };
    // A database too damaged to take the note is the one whose findings matter most.
    const record = async (): Promise<void> => note(station, { action: 'records.verified', subject: 'station', after });
    station.faults.watchInBackground('verification', record());
    return verification;
  },
} satisfies Partial<Handlers>;
