import { type ReactNode, Suspense } from 'react';
import { ManagersOnly } from '../accounts/rail-account.tsx';
import { useIsManager } from '../accounts/session.ts';
import { SimulatedData } from '../charts/simulated-data.ts';
import { useCall } from '../station/queries.ts';
import { useRoute } from '../ui/route.ts';
import { ErrorNotice } from '../ui/status.tsx';
import { Toasts } from '../ui/toasts.tsx';
import { Banners } from './banners.tsx';
import { ErrorBoundary } from './error-boundary.tsx';
import { FileImport } from './file-import.tsx';
import { Navigation } from './navigation.tsx';
import { SCREENS } from './screens.ts';
import './shell.css';

export function Shell(): ReactNode {
  const { data: status, error } = useCall('station.status', {});
  const [screenId] = useRoute();
  const screen = SCREENS.find(({ id }) => id === screenId) ?? SCREENS[0];
  const isBarred = !useIsManager() && screen.forManagers;
  return (
    <SimulatedData value={status?.simulated ?? false}>
      <FileImport>
        <div className="shell">
          <Navigation current={screen} inboxCount={status?.inboxCount ?? 0} />
          <main className="shell-main">
            <div className="banners">
              <ErrorNotice error={error} />
              {status && <Banners status={status} />}
            </div>
            <ErrorBoundary key={screen.id}>
              <Suspense>{isBarred ? <ManagersOnly what={screen.label} /> : status && <screen.View />}</Suspense>
            </ErrorBoundary>
          </main>
        </div>
      </FileImport>
      <Toasts />
    </SimulatedData>
  );
}
