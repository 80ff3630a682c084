import { FileText, type LucideIcon, Table } from 'lucide-react';
import { type ComponentProps, type ReactNode, useState } from 'react';
import type { ReportRequest } from '../../src-shared/api/records.ts';
import { attempt, call } from '../station/client.ts';
import { Button } from '../ui/button.tsx';
import { formatDate } from '../ui/format.ts';
import { saveFile } from '../ui/save-file.ts';
import { printDocument } from './print-document.ts';

type ButtonProps = Omit<ComponentProps<typeof Button>, 'onClick'>;

function WorkingButton({ work, ...button }: ButtonProps & { icon: LucideIcon; work: () => Promise<void> }): ReactNode {
  const [isWorking, setIsWorking] = useState(false);
  function start(): void {
    if (isWorking) return;
    setIsWorking(true);
    attempt(work().finally(() => setIsWorking(false)));
  }
  return <Button {...button} aria-busy={isWorking} onClick={start} />;
}

/** Saves a PDF on the desktop, and prints in a browser. */
export function ReportButton({ request, ...button }: ButtonProps & { request: ReportRequest }): ReactNode {
  async function make(): Promise<void> {
    const report = await call('reports.make', { request });
    if ('pdf' in report) saveFile(`${report.name}.pdf`, report.pdf.slice(), 'application/pdf');
    else printDocument(report);
  }
  return <WorkingButton {...button} icon={FileText} work={make} />;
}

export function CsvButton({ name, fetch, ...button }: ButtonProps & { fetch: () => Promise<Uint8Array> }): ReactNode {
  const save = async (): Promise<void> =>
    saveFile(`${name} ${formatDate(Date.now())}.csv`, (await fetch()).slice(), 'text/csv');
  return <WorkingButton {...button} icon={Table} work={save} />;
}

export function ExportButtons({ sampleIds }: { sampleIds: number[] }): ReactNode {
  const shared = { size: 'small', disabled: sampleIds.length === 0 } as const;
  return (
    <>
      <ReportButton {...shared} request={{ kind: 'batch', sampleIds }}>
        Batch report
      </ReportButton>
      <ReportButton {...shared} request={{ kind: 'patient', sampleIds }}>
        Patient reports
      </ReportButton>
      <CsvButton {...shared} name="Results" fetch={() => call('results.export', { sampleIds })}>
        Export CSV
      </CsvButton>
    </>
  );
}
