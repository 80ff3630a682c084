// How long one file of simulated Raman map spectra takes, from import to result: npx node test/bench/map.ts 300 3000
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { openStation, setUpBench } from '../support/station.ts';
import { mapText, ramanPoints } from '../support/maps.ts';

for (const count of process.argv.slice(2).map(Number)) {
  const { call, station, close } = openStation();
  const { folderId } = await setUpBench(call, { preset: 'raman-serum' });
  const files = [{ path: 'P1_1.txt', modifiedAt: Date.now(), bytes: Buffer.from(mapText(ramanPoints(count))) }];
  const delay = monitorEventLoopDelay();
  delay.enable();
  const start = performance.now();
  const seconds = () => ((performance.now() - start) / 1000).toFixed(1);
  const { filed } = await call('files.import', { folderId, files });
  const taken = seconds();
  await station.screening.screened();
  console.log(
    `${count} spectra: ${filed} filed in ${taken} s, screened at ${seconds()} s; longest stall ${Math.round(delay.max / 1e6)} ms`,
  );
  close();
}
