import { type Command, InvalidArgumentError, Option } from 'commander';
import { PRESET_IDS, type PresetId } from '../../../src-shared/quality/protocols.ts';
import { type Fault, FAULTS } from '../../../src-shared/simulator/faults.ts';
import type { PlayOptions } from '../../watch/simulated-instrument.ts';
import { type OutputOptions, print } from './output.ts';

interface SimulateOptions extends OutputOptions, Omit<PlayOptions, 'secondsPerScan' | 'faults'> {
  protocol: PresetId;
  seed: number;
  pace: number;
  faults?: Fault[];
  cohort?: boolean;
}

const COHORT_FILE = 'cohort.csv';
const COHORT_PATIENTS = 60;

function numberFrom(low: number, high: number, kind: 'number' | 'whole number'): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (value >= low && value <= high && (kind === 'number' || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`Give a ${kind} from ${low} to ${high}.`);
  };
}

async function writeCohort(folder: string, options: SimulateOptions): Promise<void> {
  const [{ simulateCohort }, { writeNewFile }] = await Promise.all([
    import('../../../src-shared/simulator/cohort.ts'),
    import('../../watch/simulated-instrument.ts'),
  ]);
  const { patients = COHORT_PATIENTS } = options;
  const { axis, rows, spectra } = simulateCohort({ ...options, patients });
  const lines = rows.map(({ patient, replicate, label, extras }, i) =>
    [
      patient,
      replicate,
      label,
      ...Object.values(extras),
      ...Array.from(spectra[i], (value) => value.toPrecision(6)),
    ].join(),
  );
  const headings = ['patient', 'replicate', 'label', ...Object.keys(rows[0].extras), ...axis];
  await writeNewFile(folder, COHORT_FILE, [headings.join(), ...lines, ''].join('\n'));
  print(
    options,
    { file: COHORT_FILE, patients, spectra: rows.length },
    () => `Wrote ${rows.length} simulated spectra of ${patients} patients to ${COHORT_FILE} in ${folder}.`,
  );
}

async function play(folder: string, options: SimulateOptions): Promise<void> {
  const [{ playInstrument }, { simulatedPattern }] = await Promise.all([
    import('../../watch/simulated-instrument.ts'),
    import('../../../src-shared/simulator/session.ts'),
  ]);
  const stop = new AbortController();
  process.once('SIGINT', () => stop.abort());
  const played = await playInstrument(folder, {
    ...options,
    secondsPerScan: options.pace,
    signal: stop.signal,
    onFile: (name) => console.error(name),
  });
  print(
    options,
    { ...played, pattern: simulatedPattern(options.protocol) },
    ({ files, samples, pattern }) =>
      `Wrote ${files} simulated scans of ${samples.length} samples to ${folder}, named ${pattern}.`,
  );
}

export function addSimulateCommand(program: Command): void {
  const whole = (low: number, high: number): ((text: string) => number) => numberFrom(low, high, 'whole number');
  program
    .command('simulate')
    .description('play a simulated instrument into a folder')
    .argument('<folder>')
    .addOption(new Option('--protocol <id>', 'what is measured').choices(PRESET_IDS).default('atr-serum'))
    .addOption(
      new Option('--format <format>', 'by default omnic-csv, or jcamp for Raman').choices([
        'omnic-csv',
        'pe-csv',
        'jcamp',
      ]),
    )
    .option('--pace <seconds>', 'seconds between files; 0 writes them all at once', numberFrom(0, 3600, 'number'), 0.25)
    .option('--patients <n>', `by default 6, or ${COHORT_PATIENTS} for a cohort`, whole(1, 2000))
    .option('--first-patient <n>', 'the number in the first ID', whole(1, 7000))
    .option('--scans <n>', 'scans in each drying series; by default until it is dry', whole(1, 200))
    .addOption(new Option('--faults <fault...>', 'the faults to draw from').choices(FAULTS))
    .option('--fault-rate <share>', 'the share of faulty deposits; 0.25 with --faults', numberFrom(0, 1, 'number'))
    .option(
      '--separation <sd>',
      'between the classes, in standard deviations; by default 5',
      numberFrom(0, 20, 'number'),
    )
    .option('--panel', 'vary each serum’s glucose (mmol/L) and total protein (g/L), and give their reference values')
    .option('--controls', 'begin with a positive, a negative and a blank control')
    .option('--standard', 'begin with a scan of polystyrene, as an instrument check')
    .option('--shift <cm-1>', 'how far the instrument’s axis reads high', numberFrom(-20, 20, 'number'))
    .option('--seed <n>', 'the same seed gives the same spectra', whole(0, 2 ** 30), 1)
    .option('--cohort', `write ${COHORT_FILE}, a labelled table for training, instead of scans`)
    .option('--json', 'print what was played, with each sample’s true class and faults')
    .action((folder: string, options: SimulateOptions) => (options.cohort ? writeCohort : play)(folder, options));
}
