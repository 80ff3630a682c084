import type { ReactNode } from 'react';
import { useBenchDesk } from '../bench/bench-desk.tsx';
import { InstructionDisplay, ScannerState } from '../bench/instruction.tsx';
import { Banners } from '../shell/banners.tsx';
import { Toasts } from '../ui/toasts.tsx';
import './accounts.css';

/** Around whatever is shown while nobody is signed in: the operator still sees what to do next. */
export function LockedFrame({ children }: { children: ReactNode }): ReactNode {
  const { bench } = useBenchDesk();
  return (
    <main className="locked">
      <Banners />
      {bench && (
        <section className="panel locked-bench" aria-label="Bench">
          <header className="panel-header">
            <strong className="truncate">{bench.instrument}</strong>
            <span className="muted truncate">Scans are still filed, and a barcode still puts its sample on.</span>
            <span className="push">
              <ScannerState />
            </span>
          </header>
          <InstructionDisplay bench={bench} />
        </section>
      )}
      <div className="locked-body scroll fill">{children}</div>
      <Toasts />
    </main>
  );
}
