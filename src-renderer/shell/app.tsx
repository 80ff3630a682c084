import { QueryClientProvider } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Gate } from '../accounts/gate.tsx';
import { BenchDeskProvider } from '../bench/bench-desk.tsx';
import { useStationEvents } from '../station/client.ts';
import { queryClient, refreshAnswers } from '../station/queries.ts';
import { Strip } from '../strip/strip.tsx';
import { navigate } from '../ui/route.ts';
import { ErrorBoundary } from './error-boundary.tsx';
import { SCREENS } from './screens.ts';
import { Shell } from './shell.tsx';

const IS_STRIP = location.hash === '#strip';

// The Bench loads while the station is starting and the user is signing in.
if (!IS_STRIP) void SCREENS[0].load();

export function App(): ReactNode {
  // The real station and the simulated one share their IDs, so nothing that one showed may outlive a switch.
  const [switches, setSwitches] = useState(0);
  useStationEvents(({ type }) => {
    if (type === 'changed') refreshAnswers();
    if (type !== 'switched') return;
    queryClient.clear();
    if (!IS_STRIP) navigate('bench');
    setSwitches((count) => count + 1);
  });
  return (
    <QueryClientProvider key={switches} client={queryClient}>
      <ErrorBoundary>
        <BenchDeskProvider>
          {IS_STRIP ? (
            <Strip />
          ) : (
            <Gate>
              <Shell />
            </Gate>
          )}
        </BenchDeskProvider>
      </ErrorBoundary>
    </QueryClientProvider>
  );
}
