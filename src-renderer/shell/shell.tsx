import { type ReactNode, useEffect } from 'react';
import { ManagersOnly } from '../accounts/rail-account.tsx';
import { useIsManager } from '../accounts/session.ts';
import { SimulatedData } from '../charts/simulated-data.ts';
import { useStatus } from '../station/queries.ts';
import { useRoute } from '../ui/route.ts';
import { Toasts } from '../ui/toasts.tsx';
import { Banners } from './banners.tsx';
import { ErrorBoundary } from './error-boundary.tsx';
import { FileImport } from './file-import.tsx';
import { Navigation } from './navigation.tsx';
import { loadScreensWhenIdle, SCREENS } from './screens.ts';
import './shell.css';

export function Shell(): ReactNode {
  const simulated = useStatus('simulated');
  const [screenId] = useRoute();
  const screen = SCREENS.find(({ id }) => id === screenId) ?? SCREENS[0];
  const isBarred = !useIsManager() && screen.forManagers;
  useEffect(() => void loadScreensWhenIdle(), []);
  return (
    <SimulatedData value={simulated ?? false}>
      <FileImport>
        <div className="shell">
          <Navigation current={screen} />
          <main className="shell-main">
            <Banners />
            <ErrorBoundary key={screen.id}>
              {isBarred ? <ManagersOnly what={screen.label} /> : simulated !== undefined && <screen.View />}
            </ErrorBoundary>
          </main>
        </div>
      </FileImport>
      <Toasts />
    </SimulatedData>
  );
}
