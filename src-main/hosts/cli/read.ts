import type { Command } from 'commander';
import type { FileSpectrum } from '../../../src-shared/formats/file-spectrum.ts';
import { type OutputOptions, print } from './output.ts';

type Printed = Omit<FileSpectrum, 'x' | 'y' | 'yFactor' | 'timeIsExact'> & { x: number[]; y: number[] };

function summarise({ title, acquiredAt, instrument, xUnit, yUnit, x }: Printed): string {
  const [first, last] = [x[0], x[x.length - 1]].map((value) => Number(value.toFixed(2)));
  const details = [`${x.length} points from ${first} to ${last}`, `x: ${xUnit}`, `y: ${yUnit}`, acquiredAt, instrument];
  return `${title ?? 'Untitled'}: ${details.filter(Boolean).join(', ')}`;
}

export function addReadCommand(program: Command): void {
  program
    .command('read')
    .description("show the spectra in an instrument file, in the file's own units")
    .argument('<file>')
    .option('--json', 'print every point as JSON; a blanked value is null')
    .action(async (path: string, options: OutputOptions) => {
      const [{ readSpectra }, { readInput }] = await Promise.all([
        import('../../../src-shared/formats/registry.ts'),
        import('./read-input.ts'),
      ]);
      const file = readSpectra(readInput(path));
      const spectra = file.spectra.map(({ title, acquiredAt, instrument, technique, xUnit, yUnit, x, y }) => {
        return { title, acquiredAt, instrument, technique, xUnit, yUnit, x: Array.from(x), y: Array.from(y) };
      });
      print(options, { format: file.format, spectra }, () =>
        [`Format: ${file.format}`, ...spectra.map(summarise)].join('\n'),
      );
    });
}
